package executor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/page"
)

const (
	// inkLife is how long the first ink of a tool has to stay. The trails of laser pointers go within it.
	inkLife = 1300 * time.Millisecond
	// auditLooks bounds the looks of an audit, and auditGap lies between them while ink is changing.
	auditLooks, auditGap = 3, 400 * time.Millisecond
)

// An audit looks at consecutive strokes again once they are all judged, for ink that did not stay and
// for ink off the strokes; see js/audit.js. Their verdicts are not final until it ends.
type audit struct {
	// steps holds the place in the batch of each stroke that the page has judged.
	steps map[strokeID]int
	// strokes are those of the last run, which the pointer has to get away from.
	strokes []Action
	// firstHeld and lastHeld are when ink was seen.
	firstHeld, lastHeld time.Time
	byScreenshot        bool
}

// strokeID names a stroke by the guard's plan and its place in that.
type strokeID struct{ Serial, Index int }

// auditLook is the answer of audit.look.
type auditLook struct {
	// Settled means that no more looks are needed, and Unsettled that the next is for ink that is changing.
	Settled, Unsettled bool
	Revised            []struct {
		outcome
		Serial int
	}
	Stray []page.Rect
}

// addToAudit has the page keep what it judges of a run, and starts an audit if none is under way.
func (s *series) addToAudit(f *segment, strokes []Action) {
	if s.options.Provisional {
		return
	}
	if f.plan.Ink.Audit = "join"; s.audit == nil {
		f.plan.Ink.Audit, s.audit = "start", &audit{steps: map[strokeID]int{}}
	}
	s.audit.strokes = strokes
}

// note takes in the outcome of a run's stroke.
func (a *audit) note(f *segment, index, place int, step Step) {
	if f.plan.Ink.Audit == "" || step.Dispatch != Sent {
		return
	}
	a.steps[strokeID{f.plan.Serial, index}] = place
	if step.OK() {
		if a.lastHeld = time.Now(); a.firstHeld.IsZero() {
			a.firstHeld = a.lastHeld
		}
	}
}

// endAudit makes the verdicts final. A surface that was disturbed or lost cannot be looked at again, so they stand as they are.
func (s *series) endAudit(ctx context.Context) {
	a := s.audit
	if a == nil {
		return
	}
	var found auditLook
	if !a.firstHeld.IsZero() && (s.failure == nil || errors.Is(s.failure, fault.ErrInk)) {
		found = s.lookAgain(ctx, a)
	}
	s.target.Frame.Start(page.Isolated, "audit.end")
	for _, revised := range found.Revised {
		if place, ok := a.steps[strokeID{revised.Serial, revised.Index}]; ok && s.steps[place].OK() {
			s.set(place, revised.step())
		}
	}
	if len(found.Stray) > 0 && len(found.Revised) == 0 {
		s.stray = append(s.stray, found.Stray...)
		s.steps[s.next-1].Note = strayNote(found.Stray)
	}
	s.audit, s.remembered, s.lastOutcome = nil, false, time.Now()
	s.notify()
}

func (s *series) lookAgain(ctx context.Context, a *audit) auditLook {
	// Waiting at every change of tool would make a batch of many very slow.
	waits := !s.surface.lasts && (!s.waitedForInk || s.lastOfBatch)
	var due time.Time
	if waits {
		due, s.waitedForInk = a.firstHeld.Add(s.inkLife), true
	}
	last := a.strokes[len(a.strokes)-1]
	s.rest(ctx, last, s.placeAwayFrom(ctx, a.strokes))
	for count := 1; ; count++ {
		var found auditLook
		var screen *shot
		err := pause(ctx, time.Until(due))
		if err == nil && (a.byScreenshot || s.surface.source != direct) {
			screen, err = s.screenshot(ctx)
		}
		if err == nil {
			_, err = reachElement(ctx, s.target.Element, s.target.frame, nil, true)
		}
		if err == nil {
			err = s.target.Frame.Call(ctx, page.Isolated, "audit.look", &found, screen, count == auditLooks)
		}
		if count == 1 {
			s.rest(ctx, last, s.target.onScreen(last.Path[len(last.Path)-1]))
		}
		if err != nil || found.Settled {
			s.surface.lasts = err == nil && len(found.Revised) == 0 && (waits || s.surface.lasts)
			return found
		}
		if due = time.Now().Add(auditGap / 2); found.Unsettled {
			due = time.Now().Add(max(auditGap, s.inkLife-time.Since(a.lastHeld)))
		}
	}
}

// placeAwayFrom returns the viewport point of the surface that is furthest from the last of some strokes
// and free, or none. It keeps off the rows and columns of their ends, where a crosshair would cover them.
func (s *series) placeAwayFrom(ctx context.Context, strokes []Action) []page.Point {
	const recent, divisions = 8, 5
	g, path := s.target.geometry, strokes[len(strokes)-1].Path
	end := path[len(path)-1]
	clearance := func(p page.Point) float64 {
		least := 8 * min(max(p.X-end.X, end.X-p.X), max(p.Y-end.Y, end.Y-p.Y))
		for _, a := range strokes[max(len(strokes)-recent, 0):] {
			least = min(least, geom.ToLine(p, a.Path))
		}
		return least
	}
	var places []page.Point
	for i := range divisions * divisions {
		places = append(places, page.Point{X: g.Width * (float64(i%divisions) + 0.5) / divisions, Y: g.Height * (float64(i/divisions) + 0.5) / divisions})
	}
	// A surface may be far larger than the screen.
	for i := range 4 {
		if p := (page.Point{X: end.X + float64(i%2*2-1)*90, Y: end.Y + float64(i/2*2-1)*90}); inBounds(*g, p) == nil {
			places = append(places, p)
		}
	}
	slices.SortStableFunc(places, func(a, b page.Point) int { return int(clearance(b) - clearance(a)) })
	for _, place := range places {
		at := s.target.onScreen(place)
		if free, _ := s.target.reach(ctx, [][]page.Point{at}, true); free == 1 {
			return at
		}
	}
	return nil
}

// rest moves the lifted pointer of a stroke to a viewport point, if there is one, and lets the app draw its cursor there.
func (s *series) rest(ctx context.Context, stroke Action, at []page.Point) {
	m, _ := stroke.pointer()
	if len(at) == 0 || !m.hovers() {
		return
	}
	// Where the move is refused, the look finds out why.
	if s.sendOne(ctx, pointerSegment(s.target, strokeRule, needs{}, []event{m.event(hovering, at[0])}, Pace{Burst: true})).OK() {
		_ = s.target.Frame.NextFrames(ctx, 2)
	}
}

func strayNote(regions []page.Rect) string {
	const mostNamed = 3
	var places []string
	for _, r := range regions[:min(len(regions), mostNamed)] {
		places = append(places, fmt.Sprintf("%gx%g at %g,%g", r.Width, r.Height, r.X, r.Y))
	}
	if more := len(regions) - len(places); more > 0 {
		places = append(places, fmt.Sprintf("%d more", more))
	}
	return "stray ink appeared off the strokes: " + strings.Join(places, "; ")
}
