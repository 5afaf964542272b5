package observe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// The values of Item.Change.
const (
	added   = "added"
	changed = "changed"
	moved   = "moved"
	removed = "removed"
)

const (
	// briefLength is how much of a name it takes to recognise an item.
	briefLength = 40
	// excerptMargin is how many characters stay on each side of a change in a long text.
	excerptMargin = 20
	// rowReach is how many items away from a control the text of its row is looked for.
	rowReach = 12
	// mostNamedRemovals is how many removals get a line each; more are summed up.
	mostNamedRemovals = 3
)

// comparison pairs the entries of a snapshot with what they were.
type comparison struct {
	now []*entry
	// earlier has, for each entry of now, what it was or nil.
	earlier []*entry
	moved   []bool
	gone    []*entry
}

func compare(before, after []*entry) comparison {
	origins := match(before, after)
	c := comparison{now: after, earlier: make([]*entry, len(after)), moved: moves(origins)}
	taken := make([]bool, len(before))
	for i, origin := range origins {
		if origin != unmatched {
			c.earlier[i], taken[origin] = before[origin], true
		}
	}
	for i, e := range before {
		if !taken[i] {
			c.gone = append(c.gone, e)
		}
	}
	return c
}

// wholeRows lists everything.
func (c comparison) wholeRows(length int) []*row {
	rows := make([]*row, len(c.now))
	for i, e := range c.now {
		rows[i] = fullRow(e, strings.Repeat(" ", e.Depth), length)
		rows[i].earlier = c.earlier[i]
	}
	return rows
}

func fullRow(e *entry, prefix string, length int) *row {
	r := &row{text: prefix + e.line(length), entry: e}
	if e.content != nil {
		r.describe = e.content.describe
	}
	return r
}

// changedRows lists what went, came, changed or moved, and what scrolled into view without having been shown.
func (c comparison) changedRows(length int) []*row {
	placed := make([]*row, len(c.now))
	for i, e := range c.now {
		if r := c.changedRow(i, length); r != nil {
			r.entry, r.earlier, placed[i] = e, c.earlier[i], r
		}
	}
	for i, r := range placed {
		if r != nil && r.earlier != nil && r.change == changed && r.entry.onlyContextDiffers(r.earlier) {
			r.impliedBy = showing(r.entry.context, placed[max(i-rowReach, 0):min(i+rowReach, len(placed))])
		}
	}
	return append(removalRows(c.gone), slices.DeleteFunc(placed, func(r *row) bool { return r == nil })...)
}

// showing returns the row that shows a control's new context, or nil.
func showing(context string, rows []*row) *row {
	for _, r := range rows {
		renamed := r != nil && (r.earlier == nil || r.earlier.Name != r.entry.Name)
		if renamed && context != "" && strings.Contains(strings.ReplaceAll(r.entry.Name, " | ", " "), context) {
			return r
		}
	}
	return nil
}

func (c comparison) changedRow(i, length int) *row {
	e, was := c.now[i], c.earlier[i]
	if was == nil || (!was.reported && was.Distance > 0 && e.Distance == 0) {
		r := fullRow(e, "+ ", length)
		r.change = added
		return r
	}
	r := &row{change: changed, text: "~ " + e.head(briefLength)}
	if e.content != nil && e.content.since(was.content, noLimit) != "" {
		r.describe = func(tokens int) string { return e.content.since(was.content, tokens) }
	}
	switch {
	case !e.same(was):
		r.text = "~ " + e.changeFrom(was, length)
	case c.moved[i] && i == 0:
		r.change, r.text = moved, r.text+" moved to the start"
	case c.moved[i]:
		r.change, r.text = moved, r.text+" moved after "+c.now[i-1].head(briefLength)
	case r.describe == nil:
		return nil
	}
	return r
}

// changeFrom returns the line of an item that was something else, without what is known already.
func (e *entry) changeFrom(was *entry, length int) string {
	now := e.Item
	if e.Ref == "" {
		var old string
		old, now.Name = excerpts(was.Name, e.Name)
		if len(old)+len(now.Name) > 2*briefLength {
			return now.head(length)
		}
		return now.head(length) + " was " + safetext.Quote(old, briefLength)
	}
	if e.Value != was.Value && was.reported {
		_, now.Value = excerpts(was.Value, e.Value)
	}
	line := now.head(length)
	if e.context != was.context {
		line += " in " + safetext.Quote(e.context, briefLength)
	}
	line += now.status(length) + lost(was, e)
	if !was.reported || !e.sameRules(was) {
		line += now.limits(length)
	}
	switch {
	case e.Name != was.Name:
		line += " was " + safetext.Quote(was.Name, briefLength)
	case e.Role == was.Role && e.context == was.context && string(e.meaning) != string(was.meaning):
		line += " (its link or its words changed)"
	}
	return line
}

// opposites name the absence of a state.
var opposites = map[string]string{
	"checked": "unchecked", "disabled": "enabled", "selected": "unselected", "pressed": "unpressed",
	"current": "not current", "readonly": "editable", "filled": "empty", "invalid": "valid",
}

// lost puts in words what an item no longer has, since a line that merely lacks it is easy to misread.
func lost(was, now *entry) string {
	has := map[string]bool{}
	for _, state := range now.States {
		name, _, _ := strings.Cut(state, "(")
		has[name] = true
	}
	var list []string
	if was.Value != "" && now.Value == "" && !has["filled"] {
		list = append(list, "empty")
	}
	for _, state := range was.States {
		if name, _, _ := strings.Cut(state, "("); !has[name] && opposites[name] != "" {
			list = append(list, opposites[name])
		}
	}
	if len(was.BlockedBy) > 0 && len(now.BlockedBy)+len(now.States) == 0 {
		list = append(list, "can be submitted")
	}
	return words(list)
}

// excerpts trims what two long texts share at both ends, and marks each trim with an ellipsis.
func excerpts(before, after string) (string, string) {
	a, b := []rune(before), []rune(after)
	if len(b) <= 2*briefLength {
		return before, after
	}
	start, end := 0, 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	for end < min(len(a), len(b))-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	start, end = max(start-excerptMargin, 0), max(end-excerptMargin, 0)
	trim := func(text []rune) string {
		return strings.Repeat("…", min(start, 1)) + string(text[start:len(text)-end]) + strings.Repeat("…", min(end, 1))
	}
	return trim(a), trim(b)
}

func removalRows(gone []*entry) []*row {
	var rows []*row
	if len(gone) <= mostNamedRemovals {
		for _, e := range gone {
			rows = append(rows, &row{text: "- " + e.head(briefLength), change: removed})
		}
		return rows
	}
	var refs []string
	var texts []*entry
	for _, e := range gone {
		if e.Ref == "" {
			texts = append(texts, e)
		} else {
			refs = append(refs, e.Ref)
		}
	}
	var parts []string
	if spans := spansOf(refs); len(spans) > 0 {
		parts = append(parts, strings.Join(spans[:min(len(spans), mostBlockers)], " ")+more(len(spans)-mostBlockers))
	}
	if len(texts) > 0 {
		parts = append(parts, texts[0].head(briefLength))
	}
	if len(texts) > 1 {
		parts = append(parts, fmt.Sprintf("%d more of text", len(texts)-1))
	}
	return []*row{{text: "- " + strings.Join(parts, ", "), change: removed}}
}

// spansOf writes runs of refs as e4..e9.
func spansOf(refs []string) (spans []string) {
	for i, ref := range refs {
		if i > 0 && refNumber(ref) == refNumber(refs[i-1])+1 {
			first, _, _ := strings.Cut(spans[len(spans)-1], "..")
			spans, ref = spans[:len(spans)-1], first+".."+ref
		}
		spans = append(spans, ref)
	}
	return spans
}
