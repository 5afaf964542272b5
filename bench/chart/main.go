// Command chart measures how accurately, quickly and briefly charts are read.
package main

import (
	"context"
	"flag"
	"fmt"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/testkit/charttruth"
	"github.com/underpaint/underpaint/internal/testkit/harness"
)

var (
	count   = flag.Int("charts", 52, "charts for each library")
	fresh   = flag.Int("fresh", int(time.Now().Unix()%1e9), "first seed of the second run, which by default is new every time")
	rounds  = flag.Int("rounds", 30, "timed readings of each chart")
	parts   = flag.String("parts", "values,cost,others", "the parts to run")
	verbose = flag.Bool("v", false, "list every chart that is misread")
)

type bench struct{ harness.Bench }

func main() { harness.Main(run) }

func run(ctx context.Context) error {
	return harness.With(ctx, underpaint.Options{Timeout: 2 * time.Minute}, func(h harness.Bench) error {
		b := bench{h}
		cost := func(ctx context.Context) error { return b.cost(ctx, max(*rounds, 1)) }
		return harness.Parts{"values": b.values, "cost": cost, "others": b.others}.Run(ctx, *parts)
	})
}

func (b bench) values(ctx context.Context) error {
	if err := b.accuracy(ctx, "Chart values, seeds from 0", 0, *count, true); err != nil {
		return err
	}
	return b.accuracy(ctx, fmt.Sprintf("Chart values, fresh seeds from %d", *fresh), *fresh, *count, false)
}

func (b bench) open(ctx context.Context, library string, ratio int) error {
	if err := b.Page().SetViewport(ctx, 1000, 700, float64(ratio)); err != nil {
		return err
	}
	return b.Navigate(ctx, b.Server.URL+charttruth.Path(library))
}
