package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"time"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

// whole paints against the clock on complete apps with their own interface, as a new user would.
func (b bench) whole(ctx context.Context) (failures error) {
	table := report.NewColumns(os.Stdout, fmt.Sprintf("%s on whole apps (target: within 2 dB of the forecast and 10%% of the time, 99%% held, no stray ink, no change unstated)", *budget),
		"App", "Strokes", "Held", "PSNR", "Forecast", "Stray", "Probes left", "Repainted", "Strokes in the app", "Unstated", "Time", "Target")
	picture, _, err := subject("mona-lisa")
	if err != nil {
		return err
	}
	for app := range strings.SplitSeq(*wholeApps, ",") {
		if err := b.open(ctx, app); err != nil {
			return err
		}
		before, err := b.settings(ctx)
		if err != nil {
			return err
		}
		began := time.Now()
		r, err := b.paintHere(ctx, app+"-whole", easel.Job{Subject: picture, Planning: artist.Options{Time: *budget}, Frame: "window"})
		took := time.Since(began).Seconds()
		strokes, unread := b.drawing(ctx)
		after, unknown := b.settings(ctx)
		if err = errors.Join(err, unread, unknown); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", app, err))
			continue
		}
		kept, held := "no list", 100*float64(r.Verified+r.Redundant)/float64(r.Planned)
		if strokes != nil {
			kept = fmt.Sprint(len(strokes))
		}
		changes := unstated(r, before, after, strokes)
		met := len(changes) == 0 && r.PSNR >= r.Forecast-2 && held >= 99 && len(r.Stray) == 0 && math.Abs(took/budget.Seconds()-1) <= 0.1
		table.Row(app, fmt.Sprint(r.Planned), fmt.Sprintf("%.1f%%", held), fmt.Sprintf("%.1f dB", r.PSNR), fmt.Sprintf("%.1f dB", r.Forecast),
			fmt.Sprint(len(r.Stray)), fmt.Sprint(r.Probes), fmt.Sprint(r.Repainted), kept, cmp.Or(strings.Join(changes, ", "), "none"), fmt.Sprintf("%.1f s", took), verdict(met))
	}
	return failures
}
