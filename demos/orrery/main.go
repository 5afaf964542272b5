// Command orrery clicks objects by name in a minified Three.js app that exposes nothing.
// Run it with `make demo-3d`.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/page"
)

func main() {
	headed := flag.Bool("headed", false, "show the browser's window")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, *headed)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "orrery:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, headed bool) error {
	server, err := fixture.Serve()
	if err != nil {
		return err
	}
	defer server.Close()
	session, err := underpaint.Open(ctx, underpaint.Options{URL: server.URL + "/gl/orrery.html", Headed: headed})
	if err != nil {
		return err
	}
	defer func() { _ = session.Close() }()

	first, err := session.Scenes(ctx)
	if err != nil {
		return err
	}
	fmt.Print(gl.Text(first, 0), "\n")

	// The ring's centre is in the globe, the moon is moving, and the probe is behind the sun.
	for _, name := range []string{"ring", "moon", "probe"} {
		click(ctx, session, name)
	}

	fmt.Println("\nDrag to orbit, and look again:")
	orbit := executor.Action{Act: "drag", Selector: "canvas", Path: []page.Point{{X: 360, Y: 330}, {X: 360, Y: 400}}}
	if _, err := session.Act(ctx, orbit); err != nil {
		return err
	}
	second, err := session.Scenes(ctx)
	if err != nil {
		return err
	}
	fmt.Print(gl.Changes(first, second, 0), "\n")
	click(ctx, session, "probe")

	var picked string
	if err := fixture.Eval(ctx, session.Page(), "picked.value", &picked); err != nil {
		return err
	}
	fmt.Println("\nThe app's own raycaster picked:", picked)
	return nil
}

func click(ctx context.Context, session *underpaint.Session, name string) {
	if _, err := session.Act(ctx, executor.Action{Act: "click", Object: name}); err != nil {
		fmt.Printf("click %s: no press was sent: %v\n", name, err)
		return
	}
	fmt.Printf("click %s: sent\n", name)
}
