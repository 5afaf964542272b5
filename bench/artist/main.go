// Artist measures the planner: its likeness on a real canvas, its time and memory, and the exactness of a plot.
package main

import (
	"context"
	"flag"
	"image"
	"math"
	"path/filepath"
	"strings"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/internal/builtin/picture"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/harness"
)

// greedy is the simulated PSNR of a plain greedy search with 3,000 strokes, on the same terms.
var greedy = map[string]float64{"mona-lisa": 28.3, "starry-night": 23.7, "pearl-earring": 29.4, "astronaut": 26.2, "coffee": 28.1}

// sample is a picture, with options for 32 colours and widths 2 to 32 at 512 pixels on its long side.
type sample struct {
	name, path string
	subject    *artist.Subject
	options    artist.Options
}

func main() {
	parts := flag.String("parts", "cost,likeness,plot", "the tables to print")
	quick := flag.Bool("quick", false, "paint only 3,000 strokes in the paint style, and skip the large plans")
	alone := flag.String("alone", "", "plan once at this `SIDE,STROKES` and print the cost; used by the cost table")
	harness.Main(func(ctx context.Context) error { return run(ctx, *parts, *alone, *quick) })
}

func run(ctx context.Context, parts, alone string, quick bool) error {
	samples, err := loadSamples(flag.Args(), alone != "")
	if err != nil {
		return err
	}
	if alone != "" {
		return planAlone(ctx, samples[0], alone)
	}
	return harness.With(ctx, underpaint.Options{}, func(b harness.Bench) error {
		return harness.Parts{
			"cost":     func(ctx context.Context) error { return measureCost(ctx, samples[0], quick) },
			"likeness": func(ctx context.Context) error { return measureLikeness(ctx, b.Session, samples, quick) },
			"plot":     func(ctx context.Context) error { return measurePlots(ctx, b.Session) },
		}.Run(ctx, parts)
	})
}

// loadSamples reads the pictures named, or else the shared ones, or else takes the built-in one.
func loadSamples(paths []string, firstOnly bool) (samples []sample, err error) {
	if len(paths) == 0 {
		for _, name := range []string{"mona-lisa.png", "starry-night.jpg", "pearl-earring.jpg", "astronaut.png", "coffee.png"} {
			if path, ok := fixture.Data("images/" + name); ok {
				paths = append(paths, path)
			}
		}
	}
	for _, path := range paths {
		subject, err := artist.Open(path)
		if err != nil {
			return nil, err
		}
		samples = append(samples, sample{name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), path: path, subject: subject})
		if firstOnly {
			break
		}
	}
	if samples == nil {
		samples = []sample{{name: "lighthouse", subject: artist.Picture(picture.Lighthouse())}}
	}
	for i := range samples {
		samples[i].options = sized(samples[i].subject, 512)
	}
	return samples, nil
}

func sized(subject *artist.Subject, side int) artist.Options {
	width, height, _ := subject.Size(artist.Options{}) // only a crop can fail
	scale := float64(side) / float64(max(width, height))
	size := image.Pt(int(math.Round(float64(width)*scale)), int(math.Round(float64(height)*scale)))
	return artist.Options{Width: max(size.X, 1), Height: max(size.Y, 1)}
}
