package recording

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// A Player fits saved steps to a session's page. It sends no input.
type Player struct {
	looker
	// wait is how long the page gets to come to fit.
	wait time.Duration
}

// NewPlayer returns a player that gives the page some time to come to fit.
func NewPlayer(session Session, wait time.Duration) *Player {
	return &Player{looker{session: session}, wait}
}

// Group returns the steps at the start of a list that go in one batch.
func Group(steps []Step) []Step {
	n := 1
	for n < len(steps) && steps[0].Traits().Draws && steps[n].Traits().Draws && steps[n-1].Then == nil {
		n++
	}
	// The end of a batch would let go of a drag that is held.
	for steps[0].Hold && n < len(steps) && steps[n].Traits().MidDrag && steps[n-1].Act != "release" {
		n++
	}
	return steps[:n]
}

// Fit returns the actions for a group of steps, or says how the page differs from the one that they were saved on.
// The guard then holds each ref to the meaning that was checked here.
func (p *Player) Fit(ctx context.Context, steps []Step) (actions []executor.Action, err error) {
	actions = make([]executor.Action, len(steps))
	err = p.until(ctx, nil, p.wait, func(v *view) (err error) {
		for i := 0; i < len(steps) && err == nil; i++ {
			actions[i], err = p.fit(ctx, v, steps[i])
		}
		return err
	})
	p.observer.Confirm(ctx)
	return actions, err
}

func (p *Player) fit(ctx context.Context, v *view, step Step) (a executor.Action, err error) {
	a = step.Action
	switch {
	case v.Dialog != nil && a.Act != "dialog":
		return a, fmt.Errorf("a dialog is open: %s", safetext.Quote(v.Dialog.Message, 100))
	case v.Dialog == nil && a.Act == "dialog":
		return a, errors.New("no dialog is open")
	case step.Copied && !p.hasRead(strings.TrimSpace(step.entered())):
		return a, fmt.Errorf("%s was read from the page, which has not shown it this time", safetext.Quote(step.entered(), 60))
	}
	for ref, target := range map[*string]*Target{&a.Ref: step.On, &a.ToRef: step.Onto} {
		if target != nil {
			c, err := v.controls.find(target)
			if err != nil {
				return a, err
			}
			*ref = c.ref
		}
	}
	if step.Within != "" && a.At != nil {
		objects, err := v.objectsOn(ctx, a.Ref)
		i := slices.IndexFunc(objects, func(o gl.Object) bool { return o.Path == step.Within })
		if i < 0 {
			return a, cmp.Or(err, fmt.Errorf("the canvas shows no object %s", safetext.Quote(step.Within, 100)))
		}
		a.At = &page.Point{X: a.At.X + objects[i].Box.X, Y: a.At.Y + objects[i].Box.Y}
	}
	now, err := v.precondition(ctx, a)
	if err == nil {
		err = step.differs(now)
	}
	if err == nil && a.Act == "click" && a.Ref != "" && a.At != nil {
		// A click takes a point only beside a selector.
		var element *page.Element
		if element, err = v.element(ctx, a.Ref, ""); err == nil {
			a.Ref = ""
			a.Selector, err = selectorOf(ctx, element)
		}
	}
	return a, err
}

func (was Precondition) differs(now Precondition) error {
	say := func(text string) string {
		if text == "" {
			return "nothing"
		}
		return safetext.Quote(text, 100)
	}
	switch {
	case now.Reads != was.Reads:
		return fmt.Errorf("its place read %s, and reads %s", say(was.Reads), say(now.Reads))
	case now.ReadsTo != was.ReadsTo:
		return fmt.Errorf("the place where it ends read %s, and reads %s", say(was.ReadsTo), say(now.ReadsTo))
	case now.Near != was.Near:
		return fmt.Errorf("the text nearest to its point was %s, and is %s", say(was.Near), say(now.Near))
	case now.Size != was.Size:
		return fmt.Errorf("it names a bare point in an area of %dx%d, which is now %dx%d", was.Size[0], was.Size[1], now.Size[0], now.Size[1])
	case now.Was != was.Was:
		return fmt.Errorf("it toggles a control whose state was %s, and is %s", say(was.Was), say(now.Was))
	}
	return nil
}

// Followed checks that the page shows what followed a step when it was saved.
func (p *Player) Followed(ctx context.Context, step Step) error {
	if len(step.Then) == 0 {
		return nil
	}
	return p.until(ctx, nil, p.wait, func(v *view) error {
		shown := v.gists()
		if i := slices.IndexFunc(step.Then, func(s Shown) bool { return !shown[s.gist()] }); i >= 0 {
			return fmt.Errorf("the %s %s did not follow", safetext.Line(step.Then[i].Role), safetext.Quote(step.Then[i].Name, longestShown))
		}
		return nil
	})
}
