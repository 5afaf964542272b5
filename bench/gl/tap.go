package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

// layouts is how many seeded layouts each engine draws. Each has 12 labels that show and 3 that are covered.
const layouts = 5

type labelCounts struct{ shown, hit, covered, listed int }

// labels reads and presses seeded labels with only the tap injected, so that no adapter helps.
func (b bench) labels(ctx context.Context) error {
	table := report.New(os.Stdout, "WebGL labels, with no adapter")
	var total labelCounts
	for _, engine := range []string{"phaser", "pixi", "three", "babylon", "playcanvas"} {
		before := total
		if err := b.pressLabels(ctx, engine, &total); err != nil {
			return fmt.Errorf("%s: %w", engine, err)
		}
		table.Info(engine, fmt.Sprintf("%d of %d read and hit", total.hit-before.hit, total.shown-before.shown), "")
	}
	table.Check("Read and hit", fmt.Sprintf("%d of %d", total.hit, total.shown), "", "98%", total.hit*100 >= total.shown*98)
	table.Check("Covered, yet listed", fmt.Sprintf("%d of %d", total.listed, total.covered), "", "none", total.listed == 0)
	return nil
}

func (b bench) pressLabels(ctx context.Context, engine string, total *labelCounts) error {
	tab, closeTab, err := b.OpenTab(ctx, "/labels/?engine="+engine, tap.Scripts())
	if err != nil {
		return err
	}
	defer closeTab()
	for layout := range layouts {
		var labels []struct {
			Text      string
			X, Y      float64
			IsCovered bool
		}
		if err := fixture.Eval(ctx, tab, fmt.Sprintf("started.then(() => app.show(%d))", *seed+layout), &labels); err != nil {
			return err
		}
		lists, err := tap.NewReader(tab).Read(ctx, tap.Options{Settle: -1})
		if err != nil || len(lists) != 1 {
			return errors.Join(err, fmt.Errorf("%d canvases were read", len(lists)))
		}
		texts := lists[0].Texts
		for _, label := range labels {
			if label.IsCovered {
				total.covered++
				if slices.ContainsFunc(texts, func(t tap.Text) bool {
					return t.Text == label.Text || t.Box.Contains(tap.Point{X: label.X, Y: label.Y})
				}) {
					total.listed++
				}
				continue
			}
			total.shown++
			at := slices.IndexFunc(texts, func(t tap.Text) bool { return t.Text == label.Text && t.Shown == "" })
			if at < 0 {
				fmt.Fprintf(os.Stderr, "%s, seed %d: %q was not read\n", engine, *seed+layout, label.Text)
				continue
			}
			pressed, err := press(ctx, tab, texts[at].Box.Center())
			if err != nil {
				return err
			}
			if pressed == label.Text {
				total.hit++
			}
		}
	}
	return nil
}

// press clicks a point of a canvas at the page's corner, and returns what the app says was there.
func press(ctx context.Context, tab *page.Page, at tap.Point) (name string, err error) {
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		event := map[string]any{"type": kind, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1}
		if err := tab.Command(ctx, "Input.dispatchMouseEvent", event, nil); err != nil {
			return "", err
		}
	}
	err = fixture.Eval(ctx, tab, `(async () => {
		for (let frame = 0; frame < 30 && !app.presses.length; frame++) await new Promise(requestAnimationFrame);
		return app.presses.splice(0).join();
	})()`, &name)
	return name, err
}

// reading times the tap on a new frame of 500 draw calls, one of them a label, beside a screenshot of a new frame.
func (b bench) reading(ctx context.Context) error {
	table := report.New(os.Stdout, "Reading 500 draw calls at 1280x720")
	for title, scripts := range map[string][]page.Script{
		"Texts and objects": tap.Scripts(), "Texts, beside an adapter": slices.Concat(tap.Scripts(), gl.Scripts()),
	} {
		if err := b.timeReading(ctx, table, title, scripts); err != nil {
			return err
		}
	}
	return nil
}

func (b bench) timeReading(ctx context.Context, table *report.Table, title string, scripts []page.Script) error {
	tab, closeTab, err := b.OpenTab(ctx, "/gl/?engine=three&size=1280x720", scripts)
	if err != nil {
		return err
	}
	defer closeTab()
	if err := errors.Join(tab.SetViewport(ctx, 1280, 720, 1), fixture.Eval(ctx, tab, `started.then(() => app.run((kit) => {
		kit.crowd(kit, 499);
		const pen = document.createElement("canvas").getContext("2d");
		Object.assign(pen, { font: "60px sans-serif", fillStyle: "#fff" }).fillText("Score", 20, 90);
		const map = new kit.THREE.CanvasTexture(pen.canvas);
		kit.add("", new kit.THREE.Sprite(new kit.THREE.SpriteMaterial({ map, depthTest: false }))).scale.set(4, 2, 1);
	}))`, nil)); err != nil {
		return err
	}
	afterDraw := func(work func() error) (time.Duration, time.Duration, error) {
		return timed(func() error { return errors.Join(fixture.Eval(ctx, tab, "app.draw()", nil), work()) })
	}
	_, shot, shotErr := afterDraw(func() error { _, err := tab.Screenshot(ctx); return err })
	first, read, readErr := afterDraw(func() error {
		lists, err := tap.NewReader(tab).Read(ctx, tap.Options{Settle: -1})
		if err == nil && (len(lists) != 1 || len(lists[0].Texts) != 1) {
			return errors.New("the label was not read")
		}
		return err
	})
	if err := errors.Join(shotErr, readErr); err != nil {
		return err
	}
	measured := fmt.Sprintf("%s, %.2fx (first call %s)", report.Duration(read), float64(read)/float64(shot), report.Duration(first))
	table.Check(title, measured, "screenshot of a new frame: "+report.Duration(shot), "at most 2x", read <= 2*shot)
	return nil
}
