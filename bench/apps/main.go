// Apps measures painting on drawing apps that we did not write, one row for each.
package main

import (
	"context"
	"flag"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/internal/builtin/picture"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/pixels"
)

const allApps = "excalidraw,fabric,konva,signature-pad,atrament,svg,webgl"

var (
	apps      = flag.String("apps", allApps, "the apps to measure")
	parts     = flag.String("parts", "whole,count,speed,likeness", "the tables to print")
	counted   = flag.Int("count", 500, "strokes for the table of verdicts")
	timed     = flag.Int("speed", 300, "strokes for the table of speeds")
	painted   = flag.Int("likeness", 3000, "strokes for the table of likeness")
	pictures  = flag.String("pictures", "mona-lisa,astronaut", "the pictures for the table of likeness")
	wholeApps = flag.String("whole", "excalidraw,tldraw,js-draw,painterro", "the complete apps to paint on against the clock")
	budget    = flag.Duration("time", time.Minute, "the time for each complete app")
	keep      = flag.String("keep", "", "a folder for the paintings")
)

type bench struct{ harness.Bench }

// drawn is a stroke of an app's own model.
type drawn struct{ Points []page.Point }

func main() { harness.Main(run) }

func run(ctx context.Context) error {
	return harness.With(ctx, underpaint.Options{}, func(h harness.Bench) error {
		b := bench{h}
		return harness.Parts{"whole": b.whole, "count": b.count, "speed": b.speed, "likeness": b.likeness}.Run(ctx, *parts)
	})
}

func (b bench) url(app string) string { return b.Server.URL + fixture.App(app) }

// open shows an app with an empty document.
func (b bench) open(ctx context.Context, app string) error {
	if err := b.Navigate(ctx, b.url(app)); err != nil {
		return err
	}
	return b.Eval(ctx, nil, `new Promise((done) => { const poll = () => window.ready ? done() : setTimeout(poll, 20); poll(); })`)
}

func (b bench) drawing(ctx context.Context) (strokes []drawn, err error) {
	err = b.Eval(ctx, &strokes, "drawing()")
	return strokes, err
}

// subject returns a shared picture, or the built-in one where those are not at hand, with its name.
func subject(name string) (*artist.Subject, string, error) {
	path, ok := fixture.Data("images/" + name + ".png")
	if !ok {
		return artist.Picture(picture.Lighthouse()), "lighthouse", nil
	}
	loaded, err := pixels.Load(path)
	return artist.Picture(loaded), name, err
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "**missed**"
}
