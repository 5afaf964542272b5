// Command gl measures clicks on 3D objects, judged by each app's own picking, and the cost of reading scenes.
package main

import (
	"context"
	"flag"
	"image"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/testkit/harness"
)

var (
	parts  = flag.String("parts", "clicks,models,robot,cost,frames,labels,reading", "the parts to run")
	clicks = flag.Int("clicks", 500, "clicks in cluttered Three.js scenes; each other engine gets a fifth as many")
	clips  = flag.String("clips", "Walking,Dance,Wave,Running,Idle", "the robot's animations")
	seed   = flag.Int("seed", 100, "the first scene's seed")
	rounds = flag.Int("rounds", 9, "repeats of each timing")
)

type bench struct{ harness.Bench }

func main() { harness.Main(run) }

// run allows for large scenes drawn in software.
func run(ctx context.Context) error {
	return harness.With(ctx, underpaint.Options{Viewport: image.Pt(1280, 720), Timeout: 2 * time.Minute}, func(h harness.Bench) error {
		b := bench{h}
		return harness.Parts{
			"clicks": b.clutter, "models": b.models, "robot": b.robots, "cost": b.cost, "frames": b.frames,
			"labels": b.labels, "reading": b.reading,
		}.Run(ctx, *parts)
	})
}

// open loads a page of fixtures/gl and waits for its app.
func (b bench) open(ctx context.Context, query string) error {
	if err := b.Navigate(ctx, b.Server.URL+"/gl/?"+query); err != nil {
		return err
	}
	return b.Eval(ctx, nil, "started")
}
