package executor

import (
	"cmp"
	"context"
	"slices"

	"github.com/underpaint/underpaint/page"
)

// Strokes, and the changes of tool between them, are aimed ahead of their turn and sent as one stream.
// That saves each step's dozen round trips, which take longer than its input even on a pipe.
const shortestStream = 3

// control is what the page says of an element ahead of its turn.
type control struct {
	Point   page.Point
	Field   string
	Surface bool
	Picker  *picker
}

// group is one action, or consecutive strokes, and the element that they name.
type group struct {
	actions []Action
	element *page.Element
}

// streamAhead carries out the leading actions in one stream, and reports whether it gave any of them an outcome.
func (b *batch) streamAhead(ctx context.Context, actions []Action) bool {
	if b.next < b.streamFrom {
		return false
	}
	groups, s := b.groups(ctx, actions)
	if len(groups) < shortestStream || s == nil {
		return false
	}
	var reached, written int
	segments := s.aimAhead(ctx, groups)
	if len(segments) >= shortestStream {
		b.mayChangeTools()
		// Any other action may rightly change the picture, so only the last strokes can be looked at again.
		if last := len(segments) - 1; segments[last].plan.Ink != nil {
			s.lastOfBatch = !slices.ContainsFunc(actions[actionsIn(groups[:last+1]):], func(a Action) bool { return a.Traits().Draws })
			s.addToAudit(segments[last], groups[last].actions)
			defer s.endAudit(ctx)
		}
		reached, written, _ = b.send(ctx, segments...) // the step meets the same refusal when it is sent alone
	}
	end := b.next
	for i, f := range segments[:written] {
		switch actions := groups[i].actions; {
		case i < reached && f.plan.Ink != nil:
			s.conclude(ctx, f, len(actions))
		case i < reached:
			b.record(b.finishSlider(ctx, actions[0], f))
		case segments[reached-1].uncertain():
			for b.next = end; b.next < end+len(actions); {
				b.record(failed(Unknown, segments[reached-1].obstacle(ctx)))
			}
		}
		end += len(groups[i].actions)
	}
	// A stream that stops early costs more than it saves, so each one in a row doubles the wait for the next.
	b.streamDelay = 2*b.streamDelay + 1
	if reached >= shortestStream {
		b.streamDelay = 0
	}
	b.streamFrom = b.next + b.streamDelay
	return reached > 0
}

func actionsIn(groups []group) (count int) {
	for _, g := range groups {
		count += len(g.actions)
	}
	return count
}

// groups returns the leading actions that a stream might carry: bursts on one surface of the top
// document that inks at once, and uses of other elements there. All are named by refs.
func (b *batch) groups(ctx context.Context, actions []Action) (groups []group, s *series) {
	points := 0
	for i, a := range actions {
		if points += len(a.Path) + 1; a.Ref == "" || a.At != nil || a.Object != "" || points > runPoints {
			break
		}
		element, err := b.page.Find(ctx, a.Ref, "") // a ref is looked up in memory
		if err != nil || !element.Frame.IsTop() {
			break
		}
		k, known := kinds[a.Act], b.surfaces[element]
		if k.Draws && s == nil && known != nil && known.instant() {
			s = &series{batch: b, target: &target{Element: element, byRef: true}, surface: known, limit: longestRun}
		}
		burst := k.Draws && s != nil && s.target.Element == element && s.pace(a) != nil && s.pace(a).Burst && !s.fills(a)
		switch last := len(groups) - 1; {
		case !burst && (k.ahead == nil || known != nil):
			return groups, s
		case burst && last >= 0 && groups[last].element == element:
			groups[last].actions = actions[i-len(groups[last].actions) : i+1]
		default:
			groups = append(groups, group{actions[i : i+1], element})
		}
	}
	return groups, s
}

// aimAhead returns the segments of the groups, up to the first that cannot be aimed ahead of its turn.
func (s *series) aimAhead(ctx context.Context, groups []group) (segments []*segment) {
	ids := []int{}
	for _, g := range groups {
		if g.element != s.target.Element && !slices.Contains(ids, g.element.ID) {
			ids = append(ids, g.element.ID)
		}
	}
	var controls []*control
	survey := s.target.Frame.Start(page.Isolated, "stream.survey", ids)
	if cmp.Or(s.target.watch(ctx, true), survey.Wait(ctx, &controls)) != nil || len(controls) != len(ids) {
		return nil
	}
	for _, g := range groups {
		var f *segment
		if a, at := g.actions[0], slices.Index(ids, g.element.ID); at < 0 {
			f = s.burstAhead(g.actions)
		} else if controls[at] != nil {
			f = kinds[a.Act].ahead(a, &target{Element: g.element, byRef: true, frame: s.target.frame}, controls[at])
		}
		if f == nil {
			break
		}
		f.plan.Needs.Aim = true
		segments = append(segments, f)
	}
	return segments
}

func (s *series) burstAhead(strokes []Action) *segment {
	var paths [][]page.Point
	for _, a := range strokes {
		if inBounds(*s.target.geometry, a.Path...) != nil {
			return nil
		}
		paths = append(paths, s.target.onScreen(a.Path...))
	}
	return s.segment(strokes, paths)
}
