package executor

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/underpaint/underpaint/page"
)

// leg is one step of a relay, or a run of strokes. Its exported fields are Leg in js/relay.js.
type leg struct {
	*flight `json:"-"`
	actions []Action
	// events is its pointer input, and typed sends its keys.
	events   []event
	typed    func(*flight)
	complete bool

	Plan  guardPlan     `json:"plan"`
	Inks  []expectedInk `json:"inks,omitempty"`
	Enter bool          `json:"enter,omitempty"`
	Text  *string       `json:"text,omitempty"`
	Slide *[2]float64   `json:"slide,omitempty"`
}

// control is what the page says of an element ahead of its turn.
type control struct {
	Point  page.Point
	Field  string
	Picker *picker
}

// relayable groups the leading actions that a relay might carry: bursts on one surface of the
// top document that inks at once, and plain uses of other elements there. All are named by refs.
func (b *batch) relayable(actions []Action) (groups [][]Action, s *series) {
	points := 0
	for i, a := range actions {
		if points += len(a.Path) + 1; a.Ref == "" || a.At != nil || a.Object != "" || points > runPoints {
			break
		}
		element, err := b.page.Find(context.Background(), a.Ref, "") // a ref is looked up in memory
		if err != nil || !element.Frame.IsTop() {
			break
		}
		known := b.surfaces[element]
		if a.Act != "stroke" {
			plainClick := a.Act == "click" && a.Text == nil && a.Count <= 1
			if known != nil || a.Force || (!plainClick && a.Act != "fill" && a.Act != "press") {
				break
			}
			groups = append(groups, actions[i:i+1])
			continue
		}
		if s == nil && known != nil && known.instant() {
			s = &series{batch: b, target: &target{Element: element, byRef: true}, surface: known, limit: longestRun}
		}
		if s == nil || s.target.Element != element || s.pace(a) == nil || !s.pace(a).Burst {
			break
		}
		if last := len(groups) - 1; last >= 0 && groups[last][0].Act == a.Act {
			groups[last] = actions[i-len(groups[last]) : i+1]
		} else {
			groups = append(groups, actions[i:i+1])
		}
	}
	return groups, s
}

// legs aims the groups, up to the first that cannot be aimed ahead of its turn.
func (s *series) legs(ctx context.Context, groups [][]Action) (legs []*leg) {
	elements := make([]*page.Element, len(groups))
	ids := []int{}
	for i, group := range groups {
		var err error
		if elements[i], err = s.page.Find(ctx, group[0].Ref, ""); err != nil {
			return nil
		}
		if elements[i] != s.target.Element && !slices.Contains(ids, elements[i].ID) {
			ids = append(ids, elements[i].ID)
		}
	}
	var controls []*control
	survey := s.target.Frame.Start(page.Isolated, "relay.survey", ids)
	if cmp.Or(s.target.watch(ctx, true), survey.Wait(ctx, &controls)) != nil || len(controls) != len(ids) {
		return nil
	}
	for i, group := range groups {
		l, t, rule := &leg{actions: group}, s.target, strokeRule
		if at := slices.Index(ids, elements[i].ID); at >= 0 {
			t = &target{Element: elements[i], byRef: true, frame: s.target.frame}
			rule = l.aimAt(controls[at], t)
		} else if !l.aimStrokes(t) {
			rule = ""
		}
		if rule == "" {
			break
		}
		l.flight = s.newFlight(t, rule, l.events)
		l.Plan, legs = l.plan, append(legs, l)
	}
	return legs
}

func (l *leg) aimStrokes(t *target) bool {
	for _, a := range l.actions {
		if inBounds(*t.geometry, a.Path...) != nil {
			return false
		}
		m, _ := a.mouse()
		l.events, l.Inks = append(l.events, m.trace(t.onScreen(a.Path...))...), append(l.Inks, a.expectedInk())
	}
	return true
}

// aimAt works out the input for a control, and returns the guard's rule for it, or "" if it needs a step of its own.
func (l *leg) aimAt(c *control, t *target) string {
	a := l.actions[0]
	switch {
	case c == nil:
		return ""
	case a.Act == "click":
		m, _ := a.mouse()
		l.events = m.trace([]page.Point{rounded(t.frame.Apply(c.Point))})
		return clickRule
	case a.Act == "press":
		l.Enter, l.typed = isEnter(a.Key), func(f *flight) { f.keys(chords(a.Key)) }
	case c.Field == "text" || c.Field == "number":
		l.Text = cmp.Or(a.Text, a.Value)
		l.typed = func(f *flight) { f.overwrite(*l.Text) }
	case c.Picker != nil:
		p, text := c.Picker, *cmp.Or(a.Text, a.Value)
		now, _ := strconv.ParseFloat(p.Value, 64)
		want, err := strconv.ParseFloat(text, 64)
		if err != nil || !(want >= p.Min && want <= p.Max) || want == now {
			return ""
		}
		stride, leap := p.strides()
		keys := sliderKeys(*p, now, want, stride, leap)
		if len(keys) == 0 {
			return ""
		}
		l.Slide, l.typed, p.Value = &[2]float64{now, want}, func(f *flight) { f.keys(chords(keys...)) }, text
	default:
		return ""
	}
	return keysRule
}
