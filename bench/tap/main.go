// Command tap measures what the Canvas 2D tap costs a page, in time and in memory.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/page"
)

var (
	rounds = flag.Int("rounds", 30, "alternating rounds of redraws with and without the tap")
	frames = flag.Int("frames", 1800, "frames of the animation that never clears")
	part   = flag.String("only", "", `run one part: "overhead", "reading" or "memory"`)
)

// A rig is a browser and the server of its pages.
type rig struct {
	browser *browser.Browser
	server  *fixture.Server
}

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	server, err := fixture.Serve()
	if err != nil {
		return err
	}
	defer server.Close()
	launched, err := browser.Launch(ctx, browser.Options{})
	if err != nil {
		return err
	}
	defer func() { _ = launched.Close() }()

	r := rig{launched, server}
	for _, p := range []struct {
		name    string
		measure func(context.Context) error
	}{{"overhead", r.overhead}, {"reading", r.reading}, {"memory", r.memory}} {
		if *part != "" && *part != p.name {
			continue
		}
		if err := p.measure(ctx); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	return nil
}

// open shows a fixture in a window of its own, and returns the function that closes it.
func (r rig) open(ctx context.Context, path string, scripts []page.Script) (*page.Page, func(), error) {
	id, err := r.browser.NewTab(ctx, true)
	if err != nil {
		return nil, nil, err
	}
	tab, err := page.Open(ctx, r.browser.Conn, id, page.Options{Scripts: scripts, Timeout: 10 * time.Minute})
	if err != nil {
		return nil, nil, err
	}
	if err = tab.SetViewport(ctx, 1000, 700, 1); err == nil {
		err = tab.Navigate(ctx, r.server.URL+path)
	}
	return tab, func() { tab.Close(); _ = r.browser.CloseTab(ctx, id) }, err
}
