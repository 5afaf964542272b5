package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/pixels"
)

// count paints with no configuration, and holds the report against each app's own model.
func (b bench) count(ctx context.Context) (failures error) {
	table := report.NewColumns(os.Stdout, fmt.Sprintf("%d strokes with no configuration (target: 99.5%% held, and the counts agree)", *counted),
		"App", "Planned", "Held", "Probes left", "Strokes in the app", "PSNR", "Calibrate", "Paint", "Target")
	picture, _, err := subject("mona-lisa")
	if err != nil {
		return err
	}
	for app := range strings.SplitSeq(*apps, ",") {
		r, err := b.paint(ctx, app, "count", easel.Job{Subject: picture, Planning: artist.Options{Strokes: *counted}})
		strokes, unread := b.drawing(ctx)
		if err = errors.Join(err, unread); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", app, err))
			continue
		}
		held := 100 * float64(r.Verified+r.Redundant) / float64(r.Planned)
		table.Row(app, fmt.Sprint(r.Planned), fmt.Sprintf("%.1f%%", held), fmt.Sprint(r.Probes), fmt.Sprint(len(strokes)), fmt.Sprintf("%.1f dB", r.PSNR),
			fmt.Sprintf("%.1f s", r.Seconds.Calibrate), fmt.Sprintf("%.1f s", r.Seconds.Paint), verdict(held >= 99.5 && len(strokes) == r.Planned+r.Probes))
	}
	return failures
}

// paint carries out a job on a fresh copy of an app. With -keep it saves the canvas and the report.
func (b bench) paint(ctx context.Context, app, title string, job easel.Job) (*easel.Result, error) {
	if err := b.open(ctx, app); err != nil {
		return nil, err
	}
	return b.paintHere(ctx, app+"-"+title, job)
}

func (b bench) paintHere(ctx context.Context, name string, job easel.Job) (*easel.Result, error) {
	r, err := b.Paint(ctx, job)
	if *keep != "" && r != nil && r.Picture != nil {
		stem := filepath.Join(*keep, name)
		text := fmt.Sprintf("%s\n%s; %d passes, %d repainted\n", r.Found, r, r.Passes, r.Repainted)
		for _, failure := range r.Failures {
			text += fmt.Sprintf("%+v\n", failure)
		}
		err = errors.Join(err, pixels.SavePNG(stem+".png", r.Picture), os.WriteFile(stem+".txt", []byte(text), 0o600))
	}
	return r, err
}
