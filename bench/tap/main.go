// Command tap measures what the Canvas 2D tap costs a page, in time and in memory.
package main

import (
	"context"
	"flag"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/testkit/harness"
)

var (
	rounds = flag.Int("rounds", 30, "alternating rounds of redraws with and without the tap")
	frames = flag.Int("frames", 1800, "frames of the animation that never clears")
	parts  = flag.String("parts", "overhead,reading,memory", "the parts to run")
)

type bench struct{ harness.Bench }

func main() { harness.Main(run) }

func run(ctx context.Context) error {
	return harness.With(ctx, underpaint.Options{}, func(h harness.Bench) error {
		b := bench{h}
		return harness.Parts{"overhead": b.overhead, "reading": b.reading, "memory": b.memory}.Run(ctx, *parts)
	})
}
