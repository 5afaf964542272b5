// Command observe measures what a small change costs to report, and whether a ref that has changed its meaning is ever clicked.
package main

import (
	"context"
	"flag"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/testkit/harness"
)

var (
	runs  = flag.Int("runs", 100, `runs of the button that turns into "Delete all"`)
	parts = flag.String("parts", "changes,archive", "the parts to run")
)

type bench struct{ harness.Bench }

func main() { harness.Main(run) }

func run(ctx context.Context) error {
	return harness.With(ctx, underpaint.Options{}, func(h harness.Bench) error {
		b := bench{h}
		return harness.Parts{"changes": b.changes, "archive": b.archive}.Run(ctx, *parts)
	})
}

func (b bench) open(ctx context.Context, path string) error {
	return b.Navigate(ctx, b.Server.URL+"/observe/"+path)
}
