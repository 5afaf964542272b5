// Command observe measures what a small change costs to report, and whether a ref that has changed its meaning is ever clicked.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
)

var (
	runs = flag.Int("runs", 100, `runs of the button that turns into "Delete all"`)
	part = flag.String("only", "", `run one part: "changes" or "archive"`)
)

// A rig is a session and the server of its pages.
type rig struct {
	session *underpaint.Session
	server  *fixture.Server
}

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	server, err := fixture.Serve()
	if err != nil {
		return err
	}
	defer server.Close()
	session, err := underpaint.Open(ctx, underpaint.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()

	r := rig{session, server}
	if *part != "archive" {
		err = r.changes(ctx)
	}
	if err == nil && *part != "changes" {
		err = r.archive(ctx)
	}
	return err
}

func (r rig) open(ctx context.Context, path string) error {
	return r.session.Navigate(ctx, r.server.URL+"/observe/"+path)
}

func (r rig) eval(ctx context.Context, out any, format string, args ...any) error {
	return fixture.Eval(ctx, r.session.Page(), fmt.Sprintf(format, args...), out)
}
