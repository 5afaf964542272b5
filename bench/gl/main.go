// Command gl measures clicks on 3D objects, judged by each app's own picking, and the cost of reading scenes.
package main

import (
	"context"
	"flag"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/page"
)

var (
	parts  = flag.String("parts", "clicks,models,robot,cost,frames", "the parts to run")
	clicks = flag.Int("clicks", 500, "clicks in cluttered Three.js scenes; each other engine gets a fifth as many")
	clips  = flag.String("clips", "Walking,Dance,Wave,Running,Idle", "the robot's animations")
	seed   = flag.Int("seed", 100, "the first scene's seed")
	rounds = flag.Int("rounds", 9, "repeats of each timing")
)

// patience allows for large scenes drawn in software.
const patience = 2 * time.Minute

// bench is a browser and the server of the pages that it opens.
type bench struct {
	session *underpaint.Session
	server  *fixture.Server
}

func main() {
	flag.Parse()
	if err := run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "bench/gl:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	server, err := fixture.Serve()
	if err != nil {
		return err
	}
	defer server.Close()
	session, err := underpaint.Open(ctx, underpaint.Options{Viewport: image.Pt(1280, 720), Timeout: patience})
	if err != nil {
		return err
	}
	defer func() { _ = session.Close() }()
	b := bench{session, server}
	for _, part := range []struct {
		name string
		run  func(context.Context) error
	}{{"clicks", b.clutter}, {"models", b.models}, {"robot", b.robots}, {"cost", b.cost}, {"frames", b.frames}} {
		if !slices.Contains(strings.Split(*parts, ","), part.name) {
			continue
		}
		if err := part.run(ctx); err != nil {
			return fmt.Errorf("%s: %w", part.name, err)
		}
	}
	return nil
}

// open loads a page of fixtures/gl and waits for its app.
func (b bench) open(ctx context.Context, tab *page.Page, query string) error {
	if err := tab.Navigate(ctx, b.server.URL+"/gl/?"+query); err != nil {
		return err
	}
	return fixture.Eval(ctx, tab, "started", nil)
}

func (b bench) eval(ctx context.Context, out any, format string, args ...any) error {
	return fixture.Eval(ctx, b.session.Page(), fmt.Sprintf(format, args...), out)
}
