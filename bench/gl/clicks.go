package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

// target is an object with a 3x3 patch in the GPU's picture, and what the app finds at its projected centre.
type target struct{ Name, AtCentre string }

// tally counts clicks by what the app found under them.
type tally struct{ clicks, hit, wrong, centreHit, centreWrong int }

func (t tally) report(table *report.Table, figure string) {
	share := func(hit, wrong int) string {
		return fmt.Sprintf("%.1f%% hit, %d wrong", 100*float64(hit)/float64(t.clicks), wrong)
	}
	table.Check(fmt.Sprintf("%s, %d clicks", figure, t.clicks), share(t.hit, t.wrong),
		"projected centre: "+share(t.centreHit, t.centreWrong), "99% hit, 0 wrong", t.hit*100 >= t.clicks*99 && t.wrong == 0)
}

// click clicks one object by name. A refusal counts as a miss.
func (b bench) click(ctx context.Context, aim target, t *tally) error {
	_, refusal := b.Act(ctx, executor.Action{Act: "click", Object: aim.Name})
	if fault.ExitCode(refusal) > 1 {
		return refusal
	}
	var presses []string
	if err := b.Eval(ctx, &presses, "app.presses.splice(0)"); err != nil {
		return err
	}
	t.clicks++
	switch {
	case len(presses) == 1 && presses[0] == aim.Name:
		t.hit++
	case len(presses) > 0:
		t.wrong++
		fmt.Fprintf(os.Stderr, "aimed at %s, and the app found %q\n", aim.Name, presses)
	default:
		fmt.Fprintf(os.Stderr, "missed %s: %v\n", aim.Name, refusal)
	}
	if aim.AtCentre == aim.Name {
		t.centreHit++
	} else if aim.AtCentre != "" {
		t.centreWrong++
	}
	return nil
}

// clickAll builds a still scene and clicks every target in it.
func (b bench) clickAll(ctx context.Context, build string, t *tally) error {
	var targets []target
	if err := b.Eval(ctx, &targets, "app.run((kit) => kit.%s).then(app.targets)", build); err != nil {
		return err
	}
	if len(targets) == 0 {
		return fmt.Errorf("%s shows nothing", build)
	}
	for _, aim := range targets {
		if err := b.click(ctx, aim, t); err != nil {
			return err
		}
	}
	return nil
}

func (b bench) clutter(ctx context.Context) error {
	table := report.New(os.Stdout, "Clicks in cluttered scenes")
	for _, engine := range []struct {
		name, title string
		clicks      int
	}{
		{"three", "Three.js", *clicks},
		{"three-2022", "Three.js r147", *clicks / 5},
		{"babylon", "Babylon.js", *clicks / 5},
		{"pixi", "PixiJS", *clicks / 5},
	} {
		if err := b.open(ctx, "engine="+engine.name); err != nil {
			return err
		}
		var t tally
		for scene := *seed; t.clicks < max(engine.clicks, 1); scene++ {
			if err := b.clickAll(ctx, fmt.Sprintf("clutter(%d)", scene), &t); err != nil {
				return err
			}
		}
		t.report(table, engine.title)
	}
	return nil
}

func (b bench) models(ctx context.Context) error {
	if _, ok := fixture.Data("models"); !ok {
		fmt.Println("\nThe glTF models are not measured: ../shared/data/models is missing.")
		return nil
	}
	table := report.New(os.Stdout, "Clicks on glTF models")
	if err := b.open(ctx, "engine=three"); err != nil {
		return err
	}
	var still tally
	for _, model := range []string{"Flower", "alien", "cakeBirthday", "RobotExpressive"} {
		for _, turn := range []float64{0.4, 2.6} {
			if err := b.clickAll(ctx, fmt.Sprintf(`load("/data/models/%s.glb", %g, "", true)`, model, turn), &still); err != nil {
				return err
			}
		}
	}
	still.report(table, "Four models, still")
	return nil
}

func (b bench) robots(ctx context.Context) error {
	if _, ok := fixture.Data("models"); !ok {
		return nil
	}
	if err := b.open(ctx, "engine=three"); err != nil {
		return err
	}
	var moving tally
	for i, clip := range strings.Split(*clips, ",") {
		if err := b.robot(ctx, clip, float64(i)*0.3-0.5, &moving); err != nil {
			return err
		}
	}
	moving.report(report.New(os.Stdout, "Clicks on a moving model"), "The robot, animating")
	return b.Eval(ctx, nil, "app.run((kit) => kit.reset())")
}

// robot plays a clip, and clicks each part that has a patch just before its click.
func (b bench) robot(ctx context.Context, clip string, turn float64, t *tally) error {
	if err := b.Eval(ctx, nil, `app.run((kit) => kit.load("/data/models/RobotExpressive.glb", %g, %q, true))`, turn, clip); err != nil {
		return err
	}
	for clicked := map[string]bool{}; ; {
		var targets []target
		if err := b.Eval(ctx, &targets, "app.targets()"); err != nil {
			return err
		}
		for len(targets) > 0 && clicked[targets[0].Name] {
			targets = targets[1:]
		}
		if len(targets) == 0 {
			return nil
		}
		clicked[targets[0].Name] = true
		if err := b.click(ctx, targets[0], t); err != nil {
			return err
		}
	}
}
