// Input counts the clicks and keys that arrive in apps which look at their input once a frame, at high and low frame rates.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/page"
)

var (
	parts = flag.String("parts", "aframe,three,phaser", "the apps to run")
	rates = flag.String("rates", "60,10-busy,10-timer", "frames a second: with a busy page, or with a loop on a timer")
	count = flag.Int("count", 100, "clicks or keys for each app and rate")
)

// An input is one click or key, and what the app should take it for.
type input struct {
	action executor.Action
	want   string
	// raw is the same with no waits, as commands of the protocol.
	method string
	raw    []map[string]any
}

type app struct {
	name, title string
	pick        func(*rand.Rand) input
}

func main() { harness.Main(run) }

func run(ctx context.Context) error {
	return harness.With(ctx, underpaint.Options{Viewport: image.Pt(640, 240)}, func(b harness.Bench) error {
		table := report.New(os.Stdout, "Input to apps that poll")
		all := harness.Parts{}
		for _, a := range []app{{"aframe", "A-Frame, clicks", click}, {"three", "Three.js, clicks", click}, {"phaser", "Phaser, keys", key}} {
			all[a.name] = func(ctx context.Context) (err error) {
				for rate := range strings.SplitSeq(*rates, ",") {
					err = errors.Join(err, a.measure(ctx, b, table, rate))
				}
				return err
			}
		}
		return all.Run(ctx, *parts)
	})
}

// click picks one of the five boxes that both scenes show in a row.
func click(random *rand.Rand) input {
	box := random.IntN(5)
	at := page.Point{X: float64(240 + 88*(box-2)), Y: 80}
	in := input{action: executor.Action{Act: "click", Selector: "canvas", At: &at}, want: fmt.Sprint("box", box), method: "Input.dispatchMouseEvent"}
	in.raw = append(in.raw, map[string]any{"type": "mouseMoved", "x": at.X, "y": at.Y})
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		in.raw = append(in.raw, map[string]any{"type": kind, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1})
	}
	return in
}

func key(random *rand.Rand) input {
	arrow := random.IntN(4)
	name := []string{"ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"}[arrow]
	in := input{action: executor.Action{Act: "press", Key: name}, want: name, method: "Input.dispatchKeyEvent"}
	for _, kind := range []string{"rawKeyDown", "keyUp"} {
		in.raw = append(in.raw, map[string]any{"type": kind, "key": name, "code": name, "windowsVirtualKeyCode": 37 + arrow})
	}
	return in
}

func (a app) measure(ctx context.Context, b harness.Bench, table *report.Table, rate string) error {
	fps, slow, _ := strings.Cut(rate, "-")
	if err := b.Navigate(ctx, fmt.Sprintf("%s/input/index.html?app=%s&fps=%s&slow=%s", b.Server.URL, a.name, fps, slow)); err != nil {
		return err
	}
	if err := b.Eval(ctx, nil, "afterFrames(12)"); err != nil {
		return err
	}
	ours, err := a.tally(ctx, b, func(in input) error { _, err := b.Act(ctx, in.action); return err })
	if err != nil {
		return err
	}
	plain, err := a.tally(ctx, b, func(in input) (err error) {
		last := len(in.raw) - 1
		for _, event := range in.raw[:last] {
			b.Page().Send(in.method, event)
		}
		return b.Page().Command(ctx, in.method, in.raw[last], nil)
	})
	if err == nil {
		table.Check(fmt.Sprintf("%s, %s (%.0f a second seen)", a.title, rate, ours.fps), ours.String()+ours.first, "with no waits: "+plain.String(),
			"all, none wrong", ours.right == *count)
	}
	return err
}

type tally struct {
	right, wrong int
	fps          float64
	// first describes the first that was wrong.
	first string
}

func (t tally) String() string { return fmt.Sprintf("%d of %d, %d wrong", t.right, *count, t.wrong) }

// tally sends a seeded series of inputs, and after each asks the app what it got.
func (a app) tally(ctx context.Context, b harness.Bench, send func(input) error) (t tally, err error) {
	random := rand.New(rand.NewPCG(1, 2))
	start, drawn := time.Now(), 0
	err = b.Eval(ctx, nil, "drawn = 0")
	for i := 0; i < *count && err == nil; i++ {
		in := a.pick(random)
		var got []string
		switch err = errors.Join(send(in), b.Eval(ctx, &got, "afterFrames(1).then(() => got.splice(0))")); {
		case len(got) == 1 && got[0] == in.want:
			t.right++
		case len(got) > 0:
			t.wrong++
			t.first = cmp.Or(t.first, fmt.Sprintf(" (first: input %d, %s for %s)", i+1, got, in.want))
		}
	}
	err = errors.Join(err, b.Eval(ctx, &drawn, "drawn"))
	t.fps = float64(drawn) / time.Since(start).Seconds()
	return t, err
}
