// Remote compares the stroke rate through a link with 50 ms of round trip to the rate without it.
package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/builtin/picture"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/remote"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

func main() { harness.Main(run) }

func run(ctx context.Context) error {
	grid, address, err := remote.Listening(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = grid.Close() }()
	link, err := remote.NewLink(address, 50*time.Millisecond)
	if err != nil {
		return err
	}
	defer link.Cut()

	table := report.New(os.Stdout, "Through a link with 50 ms of round trip")
	for _, task := range []struct {
		name string
		rate func(cdp string) (float64, error)
	}{
		{"act, 3,000 strokes", func(cdp string) (float64, error) { return actRate(ctx, cdp) }},
		{"paint, 3,000 strokes with tool changes", func(cdp string) (float64, error) { return paintRate(ctx, cdp) }},
	} {
		local, localErr := task.rate(address)
		remote, remoteErr := task.rate(link.Address)
		if err := errors.Join(localErr, remoteErr); err != nil {
			return err
		}
		table.Check(task.name, fmt.Sprintf("%.0f/s, %.0f%%", remote, 100*remote/local), fmt.Sprintf("local %.0f/s", local), "50%", remote >= local/2)
	}
	return nil
}

func actRate(ctx context.Context, cdp string) (rate float64, err error) {
	err = harness.With(ctx, underpaint.Options{CDP: cdp, URL: "about:blank", Viewport: image.Pt(1280, 800)}, func(b harness.Bench) error {
		if err := errors.Join(b.Navigate(ctx, b.Server.URL+"/executor/pad.html"), b.Eval(ctx, nil, "pad(c)")); err != nil {
			return err
		}
		result, err := b.Act(ctx, remote.Strokes(3000, 1)...)
		rate = float64(result.Completed) / result.Seconds
		return err
	})
	return rate, err
}

func paintRate(ctx context.Context, cdp string) (float64, error) {
	result, err := harness.PaintOnBoard(ctx, cdp, easel.Job{Subject: artist.Picture(picture.Lighthouse())})
	if err != nil {
		return 0, err
	}
	return float64(result.Verified+result.Redundant) / result.Seconds.Paint, nil
}
