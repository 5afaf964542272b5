// Remote compares the stroke rate through a link with 50 ms of round trip to the rate without it.
package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log"
	"os"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/builtin/boardjob"
	"github.com/underpaint/underpaint/internal/builtin/picture"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/remote"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	server, err := fixture.Serve()
	if err != nil {
		return err
	}
	defer server.Close()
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
		{"act, 3,000 strokes", func(cdp string) (float64, error) { return actRate(ctx, cdp, server.URL) }},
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

func actRate(ctx context.Context, cdp, site string) (float64, error) {
	session, err := underpaint.Open(ctx, underpaint.Options{CDP: cdp, URL: site + "/executor/pad.html", Viewport: image.Pt(1280, 800)})
	if err != nil {
		return 0, err
	}
	defer func() { _ = session.Close() }()
	if err := fixture.Eval(ctx, session.Page(), "pad(c)", nil); err != nil {
		return 0, err
	}
	result, err := session.Act(ctx, remote.Strokes(3000, 1)...)
	return float64(result.Completed) / result.Seconds, err
}

func paintRate(ctx context.Context, cdp string) (float64, error) {
	board, job, err := boardjob.Serve(easel.Job{Subject: artist.Picture(picture.Lighthouse())})
	if err != nil {
		return 0, err
	}
	defer board.Close()
	session, err := underpaint.Open(ctx, underpaint.Options{CDP: cdp, URL: board.URL, Viewport: board.Viewport})
	if err != nil {
		return 0, err
	}
	defer func() { _ = session.Close() }()
	result, err := session.Paint(ctx, job)
	if err != nil {
		return 0, err
	}
	return float64(result.Verified+result.Redundant) / result.Seconds.Paint, nil
}
