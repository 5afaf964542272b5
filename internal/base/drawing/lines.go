package drawing

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/underpaint/underpaint/internal/base/display"
)

// A Line is words that read on from one another. An ellipsis stands for a part that is hidden.
type Line struct {
	Text string `json:"text"`
	Box  Box    `json:"box"`
	// Mark says what is drawn in a table's cell that has no text: "checked", "unchecked", or an object's description.
	Mark string `json:"mark,omitempty"`
	// Words is left out of JSON, where it would more than double the size.
	Words []Word `json:"-"`

	size, rotation float64
	order          int
	color          display.Color
	// holder is the area that it lies in, and node the object that it names.
	holder, node *node
	// ground is the bar or backdrop that it lies on, if it has no holder. It labels nothing beyond that.
	ground *node
	// underline is the stroke that it stands on, as a node of a mind map does.
	underline *connector
	// self is the line that this one is a copy of.
	self *Line
	// shown means that an object's description shows it.
	shown bool
}

func (l Line) filled() bool { return l.Text != "" || l.Mark != "" }

// A piece is a text on its way into a line.
type piece struct {
	Text
	span
}

// joinLines joins texts that were drawn separately but stand side by side as one line.
func joinLines(texts []Text) []Line {
	byAngle := map[int][]piece{}
	var angles []int
	for _, text := range texts {
		angle := int(math.Round(text.Rotation * 90 / math.Pi))
		if byAngle[angle] == nil {
			angles = append(angles, angle)
		}
		byAngle[angle] = append(byAngle[angle], pieceOf(text))
	}
	var lines []Line
	for _, angle := range angles {
		for _, row := range rowsOf(byAngle[angle], func(p piece) (float64, float64, float64) { return p.start, p.across, p.Size }) {
			lines = append(lines, joinRow(row)...)
		}
	}
	return lines
}

func pieceOf(text Text) piece {
	if text.Clip != nil {
		sin, cos := math.Sincos(text.Rotation)
		text.Box, text.Advance = *text.Clip, max(text.Clip.Width*math.Abs(cos), text.Clip.Height*math.Abs(sin))
	}
	if len(text.Words) == 0 {
		text.Words = []Word{{Text: text.Text, Box: text.Box}}
	}
	return piece{text, spanOf(text)}
}

// rowsOf groups things whose middles are level, top to bottom and left to right.
func rowsOf[T any](things []T, place func(T) (left, middle, size float64)) [][]T {
	left := func(thing T) float64 { x, _, _ := place(thing); return x }
	middle := func(thing T) float64 { _, y, _ := place(thing); return y }
	things = slices.Clone(things)
	slices.SortStableFunc(things, func(a, b T) int { return cmp.Compare(middle(a), middle(b)) })
	var rows [][]T
	for start := 0; start < len(things); {
		_, level, size := place(things[start])
		end := start + 1
		for ; end < len(things); end++ {
			if _, y, other := place(things[end]); y-level > 0.45*max(size, other) {
				break
			}
		}
		row := things[start:end:end]
		slices.SortStableFunc(row, func(a, b T) int { return cmp.Compare(left(a), left(b)) })
		rows, start = append(rows, row), end
	}
	return rows
}

func joinRow(row []piece) []Line {
	var lines []Line
	var previous piece
	row = fromTheRight(row)
	for i, next := range row {
		size := max(previous.Size, next.Size)
		if i > 0 && next.Text.Text == previous.Text.Text && math.Abs(next.start-previous.start) < min(0.25*size, next.Advance/2) {
			continue // a shadow or a thickening, drawn as a second copy
		}
		gap := (next.start - previous.end) / size
		// Labels that are centred or cut off stand in places of their own, unless they touch.
		flowing := previous.Align == "left" && next.Align == "left" && previous.Clip == nil && next.Clip == nil
		adjoining := gap <= touching && (isGlyph(next.Text.Text) || isGlyph(previous.Text.Text) || next.Align == "left")
		if i == 0 || gap < -0.3 || (!adjoining && (!flowing || gap > widestSpacing)) {
			lines = append(lines, Line{Box: next.Box, Words: slices.Clone(next.Words), size: next.Size, rotation: next.Rotation, order: next.Order, color: next.Color})
		} else {
			spaced := strings.HasSuffix(previous.Text.Text, " ") || strings.HasPrefix(next.Text.Text, " ")
			lines[len(lines)-1].extend(next, gap <= touching && !spaced)
		}
		previous = next
	}
	for i := range lines {
		lines[i].Text = spell(lines[i].Words)
	}
	return lines
}

// fromTheRight turns a row around if all of its letters are read from the right, so that it joins as any other does.
func fromTheRight(row []piece) []piece {
	hasLetters := func(p piece) bool { return strings.ContainsFunc(p.Text.Text, unicode.IsLetter) }
	if !slices.ContainsFunc(row, hasLetters) || slices.ContainsFunc(row, func(p piece) bool { return hasLetters(p) && !isRightToLeft(p.Text.Text) }) {
		return row
	}
	for i, p := range row {
		if row[i].start, row[i].end = -p.end, -p.start; p.Align != "center" {
			row[i].Align = "left"
		}
	}
	slices.Reverse(row)
	return row
}

func (l *Line) extend(next piece, sameWord bool) {
	words := next.Words
	if sameWord {
		last := &l.Words[len(l.Words)-1]
		last.Text, last.Box = last.Text+words[0].Text, last.Box.Union(words[0].Box)
		words = words[1:]
	}
	l.Words, l.Box, l.size = append(l.Words, words...), l.Box.Union(next.Box), max(l.size, next.Size)
}

// lineRows groups lines into rows across the canvas.
func lineRows(lines []Line) [][]Line {
	return rowsOf(lines, func(l Line) (float64, float64, float64) { return l.Box.X, l.Box.Center().Y, l.size })
}
