package tap

import (
	"context"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// engineTexts is what an engine's adapter knows of the texts that show on its canvas. No drawing call
// spells those of bitmap fonts and distance fields.
type engineTexts struct {
	Texts []struct {
		Text  string     `json:"text"`
		Box   Box        `json:"box"`
		Point page.Point `json:"point"`
		// Unplaced means that only the GPU knows whether it shows.
		Unplaced bool `json:"unplaced"`
	} `json:"texts"`
	// Unread says why the canvas may show other texts too.
	Unread string `json:"unread"`
}

// matchesInEngine is matchesIn for the texts of a canvas's engine. It adds to the list's Unread what neither can read.
func (r *Reader) matchesInEngine(ctx context.Context, list *List, wanted []string) ([]Match, int, error) {
	if !isWebGL(*list) && !list.NoStream {
		return nil, noMatch, nil
	}
	var known engineTexts
	canvas, err := r.page.Find(ctx, list.Ref, "")
	if err == nil {
		err = canvas.Frame.Call(ctx, page.Main, "tap.engineTexts", &known, canvas.ID)
	}
	if err != nil {
		return nil, noMatch, err
	}
	var ranked [noMatch][]Match
	for _, text := range known.Texts {
		rank := rankOf(text.Text, wanted)
		for line := range strings.Lines(text.Text) {
			rank = min(rank, rankOf(line, wanted))
		}
		switch {
		case rank == noMatch:
		case text.Unplaced:
			known.Unread = "its engine has that text, in an unknown place"
		default:
			ranked[rank] = append(ranked[rank], Match{Text: safetext.Line(text.Text), Box: text.Box, Point: text.Point})
		}
	}
	if list.Unread == "" {
		list.Unread = known.Unread
	}
	matches, rank := bestOf(ranked)
	return matches, rank, nil
}

// rankOf says how well a text matches.
func rankOf(text string, wanted []string) int {
	fields := strings.Fields(norm.NFKC.String(text))
	words := make([]Word, len(fields))
	for i, field := range fields {
		words[i].Text = field
	}
	switch line, phrase := strings.Join(fields, " "), strings.Join(wanted, " "); {
	case line == phrase:
		return wholeLine
	case strings.EqualFold(line, phrase):
		return wholeLineAnyCase
	case len(wordRuns(words, wanted)) > 0:
		return someWords
	}
	return noMatch
}
