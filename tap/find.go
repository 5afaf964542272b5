package tap

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/underpaint/underpaint/internal/base/drawing"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// ErrCannotTell means that something was not found, but could be on a surface that was not read. The message names the surface.
var ErrCannotTell = errors.New("cannot tell")

// A Match is a place where a canvas shows a text.
type Match struct {
	// Element is the canvas to click: of a stack, the top one that has the stack's full size.
	Element *page.Element `json:"-"`
	Ref     string        `json:"ref"`
	// Text is the whole line, and Box surrounds the words that matched.
	Text string `json:"text"`
	Box  Box    `json:"box"`
	// Point is where to click, in CSS pixels of Element's content box.
	Point page.Point `json:"point"`
}

// String describes the match as one of several candidates.
func (m Match) String() string {
	return fmt.Sprintf("%s on canvas %s at %.0f,%.0f", safetext.Quote(m.Text, 80), m.Ref, m.Point.X, m.Point.Y)
}

// How well a line matches, from best to worst.
const (
	wholeLine = iota
	wholeLineAnyCase
	someWords
	visiblePart
	noMatch
)

// Find returns the places where canvases show a text, in reading order, or none. Only the best kind of match
// counts: a whole line, then that in any letter case, then whole words in a line, and last a text that is partly hidden.
// With no match, the error matches ErrCannotTell if an unread surface could show the text.
func (r *Reader) Find(ctx context.Context, text string) ([]Match, error) {
	return r.FindIn(ctx, text, Options{})
}

// FindIn is Find with a choice of canvas, and of how long to wait for it.
func (r *Reader) FindIn(ctx context.Context, text string, options Options) ([]Match, error) {
	wanted := strings.Fields(norm.NFKC.String(text))
	if len(wanted) == 0 {
		return nil, fault.Input("the text to find is empty")
	}
	lists, silent, err := r.read(ctx, options)
	if err != nil {
		return nil, err
	}
	matches, err := r.bestMatches(ctx, lists, func(list *List) ([]Match, int, error) {
		found, rank := matchesIn(*list, wanted)
		return found, rank, nil
	})
	if err == nil && len(matches) == 0 {
		matches, err = r.bestMatches(ctx, lists, func(list *List) ([]Match, int, error) { return r.matchesInEngine(ctx, list, wanted) })
	}
	if err == nil && len(matches) == 0 {
		err = blindSpots(ctx, text, lists, silent)
	}
	return matches, err
}

// bestMatches searches each list, and returns the matches of the best rank.
func (r *Reader) bestMatches(ctx context.Context, lists []List, search func(*List) ([]Match, int, error)) (matches []Match, err error) {
	best := noMatch
	for i, list := range lists {
		found, rank, err := search(&lists[i])
		if err != nil {
			return nil, err
		}
		if len(found) == 0 || rank > best {
			continue
		}
		if rank < best {
			matches, best = nil, rank
		}
		element, err := r.topLayer(ctx, list)
		if err != nil {
			return nil, err
		}
		for _, match := range found {
			match.Element, match.Ref = element, element.Ref
			matches = append(matches, match)
		}
	}
	return matches, nil
}

// blindSpots returns an error that names each surface which could show a text unseen, or nil if there is none.
func blindSpots(ctx context.Context, text string, lists []List, silent []*page.Frame) error {
	var unread []string
	for _, list := range lists {
		if reason := drawing.Unread(list, true); reason != "" {
			unread = append(unread, "canvas "+list.Ref+" ("+reason+")")
		}
	}
	for _, frame := range silent {
		if owner, _ := frame.Owner(ctx); owner != nil {
			unread = append(unread, "frame "+owner.Ref+" (it does not answer)")
		}
	}
	if len(unread) == 0 {
		return nil
	}
	return fmt.Errorf("%w whether %s is on %s", ErrCannotTell, safetext.Quote(text, 100), safetext.Cut(strings.Join(unread, " or "), 400))
}

// matchesIn returns the best matches in a list, and their rank.
func matchesIn(list List, wanted []string) ([]Match, int) {
	var ranked [noMatch][]Match
	add := func(rank int, text string, box Box) {
		center := box.Intersect(Box{Width: list.Width, Height: list.Height}).Center()
		ranked[rank] = append(ranked[rank], Match{Text: text, Box: box, Point: page.Point{X: center.X, Y: center.Y}})
	}
	phrase := strings.Join(wanted, " ")
	for _, line := range drawing.EveryLine(list) {
		switch text := norm.NFKC.String(line.Text); {
		case text == phrase:
			add(wholeLine, line.Text, line.Box)
		case strings.EqualFold(text, phrase):
			add(wholeLineAnyCase, line.Text, line.Box)
		default:
			for _, box := range wordRuns(line.Words, wanted) {
				add(someWords, line.Text, box)
			}
		}
	}
	for _, text := range list.Texts {
		if text.Clip != nil && len(text.Words) > 0 && strings.EqualFold(strings.TrimSpace(text.Text), phrase) {
			add(visiblePart, text.Shown, text.Words[0].Box)
		}
	}
	return bestOf(ranked)
}

func bestOf(ranked [noMatch][]Match) ([]Match, int) {
	for rank, matches := range ranked {
		if len(matches) > 0 {
			return matches, rank
		}
	}
	return nil, noMatch
}

// wordRuns returns the box of each run of words that spells the wanted ones, give or take the punctuation around them.
func wordRuns(words []Word, wanted []string) []Box {
	around := func(r rune) bool {
		return strings.ContainsRune(`,.;:!?"'()[]`, r) || unicode.In(r, unicode.Pi, unicode.Pf)
	}
	same := func(word Word, want string) bool {
		text := norm.NFKC.String(word.Text)
		return strings.EqualFold(text, want) || strings.EqualFold(strings.TrimFunc(text, around), want)
	}
	var boxes []Box
	for i := 0; i+len(wanted) <= len(words); i++ {
		if run := words[i : i+len(wanted)]; slices.EqualFunc(run, wanted, same) {
			boxes = append(boxes, run[0].Box.Union(run[len(run)-1].Box))
		}
	}
	return boxes
}

func (r *Reader) topLayer(ctx context.Context, list List) (*page.Element, error) {
	for _, ref := range slices.Backward(list.Layers) {
		layer, err := r.page.Find(ctx, ref, "")
		if err != nil || ref == list.Ref {
			return layer, err
		}
		size, err := layer.Geometry(ctx)
		if err == nil && math.Abs(size.Width-list.Width) <= 2 && math.Abs(size.Height-list.Height) <= 2 {
			return layer, nil
		}
	}
	return r.page.Find(ctx, list.Ref, "")
}
