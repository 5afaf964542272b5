package observe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	charactersPerToken = 4
	// noLimit is a budget that nothing reaches.
	noLimit = 1 << 28
	// leastCanvasTokens is what it takes to say anything useful of a canvas.
	leastCanvasTokens = 30
	// canvasMargin starts each line of what a canvas shows, so that none can pose as a line of the page.
	canvasMargin = "| "
)

// row is a candidate for the text of an observation.
type row struct {
	text   string
	change string
	// entry is what the row shows, and earlier what it was. A row that sums up removals has neither.
	entry, earlier *entry
	// describe says what a canvas shows, within a budget in tokens.
	describe func(tokens int) string
	detail   string
	// impliedBy is the row that says all that this one would, so that it is not printed.
	impliedBy *row
	kept      bool
}

func (r *row) String() string {
	if r.detail == "" {
		return r.text
	}
	indent := "\n" + strings.Repeat(" ", r.entry.Depth) + canvasMargin
	return r.text + indent + strings.ReplaceAll(strings.TrimRight(r.detail, "\n"), "\n", indent)
}

func (r *row) cost() int { return utf8.RuneCountInString(r.String()) + 1 }

func (r *row) distance() int {
	if r.entry == nil {
		return 0
	}
	return r.entry.Distance
}

// rank orders the rows that are in view: what can be acted on or warns comes before plain text.
func (r *row) rank() int {
	switch {
	case r.entry == nil || r.entry.isCanvas() || r.entry.Role == "alert" || r.entry.Role == "dialog":
		return 0
	case r.entry.Role == "text" || r.entry.Role == "image":
		return 2
	}
	return 1
}

// textLength is how many characters of one text a budget allows.
func textLength(tokens int) int { return min(max(tokens*charactersPerToken/8, 60), noLimit) }

// fit keeps the rows that fit in room characters, the viewport first, and returns their text with a mark for the rest.
func fit(rows []*row, room int) (lines []string, cut bool) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return r.impliedBy != nil })
	describeCanvases(rows, room)
	total := 0
	for _, r := range rows {
		total += r.cost()
	}
	if total > room {
		room -= len(cutMark(len(rows), len(rows)-1)) + 1
	}
	order := slices.SortedStableFunc(slices.Values(rows), func(a, b *row) int {
		return cmp.Or(cmp.Compare(a.distance(), b.distance()), cmp.Compare(a.rank(), b.rank()))
	})
	dropped, inView := 0, 0
	for _, r := range order {
		// Out of view the cut is clean, so that what is shown has no holes.
		if r.kept = r.cost() <= room && (dropped == 0 || r.distance() == 0); r.kept {
			room -= r.cost()
			continue
		}
		dropped++
		if r.distance() == 0 {
			inView++
		}
	}
	for _, r := range rows {
		if r.kept {
			lines = append(lines, r.String())
		}
	}
	if dropped > 0 {
		lines = append(lines, cutMark(dropped, inView))
	}
	return lines, dropped > 0
}

func cutMark(dropped, inView int) string {
	if inView == 0 {
		return fmt.Sprintf("[cut: %d more out of view; scroll, or allow more tokens]", dropped)
	}
	return fmt.Sprintf("[cut: %d more, %d in view; observe whole with more tokens]", dropped, inView)
}

// describeCanvases shares among the canvases what the other rows in view leave, and at least half of the room.
// Those in view come first, and what one does not need passes to the next.
func describeCanvases(rows []*row, room int) {
	var near, far []*row
	left := room - len(cutMark(len(rows), len(rows)-1))
	for _, r := range rows {
		switch {
		case r.describe != nil && r.distance() == 0:
			near = append(near, r)
		case r.describe != nil:
			far = append(far, r)
		}
		if r.distance() == 0 {
			left -= r.cost()
		}
	}
	left = max(left, room/2)
	for _, group := range [][]*row{near, far} {
		for _, r := range group {
			r.detail = r.describe(room / charactersPerToken)
		}
		slices.SortStableFunc(group, func(a, b *row) int { return cmp.Compare(a.cost(), b.cost()) })
		for i, r := range group {
			left -= r.shrink(max(left/(len(group)-i), leastCanvasTokens*charactersPerToken))
		}
	}
}

// shrink has a canvas's description take at most share characters where it can, and returns how many it takes.
func (r *row) shrink(share int) int {
	size := func() int { return r.cost() - utf8.RuneCountInString(r.text) - 1 }
	tokens := share / charactersPerToken
	for attempt := 0; attempt < 4 && size() > share && tokens > 0; attempt++ {
		r.detail = r.describe(tokens)
		tokens -= (size()-share)/charactersPerToken + 1
	}
	return size()
}
