package executor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/locate"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

const (
	// mostCandidates is how many matches of a text an error lists.
	mostCandidates = 8
	// restPeriod is how long a text on a canvas that is being drawn has to keep its place.
	restPeriod = 100 * time.Millisecond
)

// Matches of a text, from best to worst.
const (
	canvasLine = iota
	controlName
	controlNameAnyCase
	elementText
	canvasWords
)

// candidate is a place that shows a text.
type candidate struct {
	element *page.Element
	// at is set on a canvas.
	at    *page.Point
	rank  int
	label string
}

// placePointer is place for a pointer action, whose target may be given by its text.
func (b *batch) placePointer(ctx context.Context, a Action) (*target, page.Point, error) {
	if a.Text != nil {
		return b.placeText(ctx, a)
	}
	return b.place(ctx, a)
}

// placeText finds the one place that shows the action's text, within its target if it names one.
func (b *batch) placeText(ctx context.Context, a Action) (*target, page.Point, error) {
	var scope *page.Element
	if a.namesElement() {
		t, err := b.scope(ctx, a)
		if err != nil {
			return nil, page.Point{}, err
		}
		scope = t.Element
	}
	var found candidate
	var err error
	if a.place != nil {
		found = *a.place
	} else {
		err = b.untilFound(ctx, 200*time.Millisecond, func() (err error) {
			found, err = b.restingCandidate(ctx, *a.Text, scope)
			return err
		})
	}
	if err != nil {
		return nil, page.Point{}, asRefusal(err)
	}
	t := &target{Element: found.element}
	at, err := t.aim(ctx, found.at)
	if err != nil || found.at != nil {
		return t, at, err
	}
	// The guard holds the element to its name from the aim onwards; this covers the time before.
	again, err := b.controlsCalled(ctx, *a.Text, found.element)
	if err == nil && !slices.ContainsFunc(again, func(c candidate) bool { return c.element == found.element }) {
		err = refuse(Relabelled, "%s is no longer called %s", found.element.Ref, safetext.Quote(*a.Text, 100))
	}
	return t, at, asRefusal(err)
}

// interpret finds what an action's Name stands for, and makes it an action on that object or text. What an app
// has named or written on a canvas comes first, then a control, and only then a shape that the name describes.
func (b *batch) interpret(ctx context.Context, a *Action) error {
	return b.untilFound(ctx, 200*time.Millisecond, func() error {
		object, noObject := locate.Find(ctx, b.page, locate.Query{Name: a.Name})
		if noObject == nil && !object.Described {
			a.Object, a.object = a.Name, object
			return nil
		}
		if noObject != nil && !errors.Is(noObject, gl.ErrUnknown) && !errors.Is(noObject, locate.ErrDescribed) {
			return noObject
		}
		place, noText := b.soleCandidate(ctx, a.Name, nil, -1)
		switch outranked := place.rank == controlName || place.rank == controlNameAnyCase; {
		case noObject == nil && !outranked:
			a.Object, a.object = a.Name, object
		case !outranked && errors.Is(noObject, locate.ErrDescribed):
			return noObject
		case noText == nil:
			a.Text, a.place = &a.Name, &place
		case isAbsent(noText) && errors.Is(noObject, tap.ErrCannotTell):
			return fmt.Errorf("%w; %w", noObject, page.ErrNoMatch)
		case isAbsent(noText) && !errors.Is(noObject, locate.ErrNoCanvas):
			return fmt.Errorf("%w; %w", noText, noObject)
		default:
			return noText
		}
		return nil
	})
}

// restingCandidate is soleCandidate once the text holds still, whatever else on its canvas moves.
func (b *batch) restingCandidate(ctx context.Context, text string, scope *page.Element) (candidate, error) {
	found, err := b.soleCandidate(ctx, text, scope, -1)
	for deadline := time.Now().Add(tap.DefaultSettle); err == nil && found.at != nil && time.Now().Before(deadline); {
		before := found
		if found, err = b.soleCandidate(ctx, text, scope, restPeriod); found.at != nil && *found.at == *before.at {
			break
		}
	}
	return found, err
}

// soleCandidate finds the one place that shows a text. Beside the error for several, it returns the first.
func (b *batch) soleCandidate(ctx context.Context, text string, scope *page.Element, settle time.Duration) (candidate, error) {
	drawn, unread := b.textsDrawn(ctx, text, scope, settle)
	if unread != nil && !errors.Is(unread, tap.ErrCannotTell) {
		return candidate{}, unread
	}
	controls, err := b.controlsCalled(ctx, text, scope)
	if err != nil {
		return candidate{}, err
	}
	found, err := best(text, slices.Concat(drawn, controls))
	if unread != nil && isAbsent(err) {
		err = fmt.Errorf("%w; elsewhere %w", unread, err)
	}
	return found, err
}

func best(text string, all []candidate) (candidate, error) {
	if len(all) == 0 {
		return candidate{}, fmt.Errorf("%w %s: no canvas text or control reads so", page.ErrNoMatch, safetext.Quote(text, 100))
	}
	rank := slices.MinFunc(all, func(a, b candidate) int { return a.rank - b.rank }).rank
	all = slices.DeleteFunc(all, func(c candidate) bool { return c.rank != rank })
	if len(all) == 1 {
		return all[0], nil
	}
	var labels []string
	for _, c := range all[:min(len(all), mostCandidates)] {
		labels = append(labels, c.label)
	}
	if len(all) > len(labels) {
		labels = append(labels, "…")
	}
	return all[0], fmt.Errorf("%s matches %d places: %s", safetext.Quote(text, 100), len(all), strings.Join(labels, "; "))
}

// textsDrawn finds a text on the canvases, or on those that a scope holds.
func (b *batch) textsDrawn(ctx context.Context, text string, scope *page.Element, settle time.Duration) ([]candidate, error) {
	matches, err := tap.NewReader(b.page).FindIn(ctx, text, tap.Options{Within: scope, Settle: settle})
	var found []candidate
	for _, m := range matches {
		rank := canvasWords
		if strings.EqualFold(safetext.Line(m.Text), safetext.Line(text)) {
			rank = canvasLine
		}
		found = append(found, candidate{m.Element, &m.Point, rank, m.String()})
	}
	return found, err
}

func (b *batch) controlsCalled(ctx context.Context, name string, scope *page.Element) ([]candidate, error) {
	var found []candidate
	collect := func(frame *page.Frame, result func(any) error) {
		var matches []struct {
			ID, Rank      int
			Role, Context string
		}
		_ = result(&matches)
		for _, m := range matches {
			element := frame.Element(m.ID)
			label := element.Ref + " " + m.Role
			if m.Context != "" {
				label += " in " + safetext.Quote(m.Context, 40)
			}
			found = append(found, candidate{element: element, rank: controlName + m.Rank, label: label})
		}
	}
	if scope == nil {
		if err := b.page.Prepare(ctx); err != nil {
			return nil, err
		}
		err := b.page.Broadcast(ctx, "named.find", collect, name, 0)
		return found, err
	}
	call := scope.Frame.Start(page.Isolated, "named.find", name, scope.ID)
	collect(scope.Frame, func(out any) error { return call.Wait(ctx, out) })
	return found, call.Wait(ctx, nil)
}
