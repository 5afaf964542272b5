// Package observe tells an agent what a page shows: whole at first, then only what changed, within a budget.
//
// Page text appears only inside double quotes that it cannot close, so it can pose as nothing else.
package observe

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

// DefaultTokens is the budget of an observation that sets none.
const DefaultTokens = 1000

// Unchanged is the whole text of an observation that found nothing new.
const Unchanged = "no change"

//go:embed js/*.js
var files embed.FS

// Scripts returns what a page needs injected for an Observer.
func Scripts() []page.Script {
	script := func(name string, world page.World) page.Script {
		source, err := files.ReadFile("js/" + name + ".js")
		if err != nil {
			panic(err)
		}
		return page.Script{Source: string(source), World: world}
	}
	return []page.Script{
		script("controls", page.Isolated), script("outline", page.Isolated), script("settle", page.Isolated), script("refs", page.Main),
	}
}

// Options adjusts one observation.
type Options struct {
	// Whole asks for everything, and not only for what changed.
	Whole bool
	// Tokens is the budget, at four characters a token: 0 for the default of 1,000, and negative for no limit.
	Tokens int
	// Ref limits the observation to one element and what it holds. That part comes whole.
	Ref string
}

// Observation is what a page shows, or what has changed since the last one.
type Observation struct {
	// Text is the observation as an agent reads it. Page text is in double quotes.
	Text  string `json:"text"`
	URL   string `json:"url"`
	Title string `json:"title"`
	// Scroll is the page's position in words.
	Scroll string `json:"scroll"`
	// Whole is false for a list of changes.
	Whole bool `json:"whole"`
	// Cut is set when the budget left items out.
	Cut bool `json:"cut"`
	// Items are those that Text shows.
	Items []Item `json:"items"`
	// Dialog is the open dialog. Nothing else can be read until it is answered.
	Dialog *page.Dialog `json:"dialog,omitempty"`
	// Tabs says which pop-ups have opened or closed since the last observation.
	Tabs []string `json:"tabs,omitempty"`
}

// Observer follows one page. It is not safe for concurrent use.
type Observer struct {
	page     *page.Page
	canvases canvasReader
	secrets  secrets
	// last is what the reader of the observations knows, or nil before the first.
	last *snapshot
	// primed is set once refs have been given out.
	primed bool
	origin origin
	// awaited is the last document that was left to settle.
	awaited *page.Frame
	// unconfirmed holds the meanings that were shown since the last Confirm.
	unconfirmed map[*page.Frame][]shownRef
}

// New returns an observer for a page that was opened with Scripts.
func New(p *page.Page) *Observer {
	return &Observer{page: p, canvases: canvasReader{page: p, reader: tap.NewReader(p)}, secrets: secrets{}, unconfirmed: map[*page.Frame][]shownRef{}}
}

// Look makes an observation. Refs keep their earlier meanings until Confirm.
func (o *Observer) Look(ctx context.Context, options Options) (Observation, error) {
	seen, err := o.look(ctx, options)
	if dialog, open := errors.AsType[*page.Dialog](err); open {
		return Observation{Text: DialogLine(dialog), Dialog: dialog, Items: []Item{}}, nil
	}
	return seen, err
}

// DialogLine reports an open dialog and says how to answer it.
func DialogLine(dialog *page.Dialog) string {
	return fmt.Sprintf(`dialog: %s %s blocks the page; answer with act dialog, accept true or false`,
		safetext.Line(dialog.Kind), safetext.Quote(dialog.Message, 300))
}

func (o *Observer) look(ctx context.Context, options Options) (Observation, error) {
	if err := o.page.Err(); err != nil {
		return Observation{}, err
	}
	o.inherit(ctx)
	var scope *page.Element
	if options.Ref != "" {
		var err error
		if scope, err = o.page.Find(ctx, options.Ref, ""); err != nil {
			return Observation{}, err
		}
	}
	now, err := o.capture(ctx, scope)
	if err == nil {
		err = o.canvases.read(ctx, now)
	}
	if err != nil {
		return Observation{}, err
	}
	o.canvases.readSVG(ctx, now)
	tokens := min(cmp.Or(options.Tokens, DefaultTokens), noLimit)
	if tokens < 0 {
		tokens = noLimit
	}
	if scope != nil {
		return o.reportPart(now, tokens), nil
	}
	return o.report(now, options.Whole, tokens), nil
}

func (o *Observer) report(now *snapshot, whole bool, tokens int) Observation {
	before := o.last
	if before == nil || before.top != now.top {
		before, whole = &snapshot{}, true
	}
	c, length := compare(before.entries, now.entries), textLength(tokens)
	header, rows := now.header(length), c.wholeRows(length)
	if !whole {
		header, rows = now.headerChanges(before), c.changedRows(length)
	}
	if now.truncated {
		header = append(header, truncatedMark)
	}
	seen := render(now, header, rows, tokens)
	seen.Whole = whole
	if !whole {
		for _, e := range c.gone {
			seen.Items = append(seen.Items, Item{Change: removed, Ref: e.Ref, Role: e.Role, Name: e.Name})
		}
	}
	o.remember(c, rows)
	o.last, o.primed = now, true
	return seen
}

// reportPart shows one element's content, and updates the memory of just the controls that it shows.
func (o *Observer) reportPart(part *snapshot, tokens int) Observation {
	rows := compare(nil, part.entries).wholeRows(textLength(min(4*tokens, noLimit)))
	seen := render(part, nil, rows, tokens)
	seen.Whole = true
	if len(rows) == 0 {
		seen.Text = "nothing is shown there"
	}
	shown := map[string]*entry{}
	for _, r := range rows {
		if r.kept && r.entry.Ref != "" {
			r.entry.reported, shown[r.entry.Ref] = true, r.entry
			o.noteRef(r.entry)
		}
	}
	if o.last != nil {
		for i, e := range o.last.entries {
			o.last.entries[i] = cmp.Or(shown[e.Ref], e)
		}
	}
	return seen
}

func render(now *snapshot, header []string, rows []*row, tokens int) Observation {
	room := tokens * charactersPerToken
	for _, line := range header {
		room -= utf8.RuneCountInString(line) + 1
	}
	lines, cut := fit(rows, room)
	seen := Observation{URL: now.url, Title: now.title, Scroll: now.position(), Cut: cut || now.truncated, Items: []Item{}}
	seen.Text = cmp.Or(strings.Join(slices.Concat(header, lines), "\n"), Unchanged)
	for _, r := range rows {
		if r.kept && r.entry != nil {
			item := r.entry.Item
			item.Change, item.Content = r.change, r.detail
			seen.Items = append(seen.Items, item)
		}
	}
	return seen
}

// remember turns the new entries into what the reader knows. A change that the budget cut
// from an item shown earlier is kept back, so that it comes with the next observation.
func (o *Observer) remember(c comparison, rows []*row) {
	listed := map[*entry]*row{}
	for _, r := range rows {
		listed[r.entry] = r
	}
	for i, e := range c.now {
		r, was := listed[e], c.earlier[i]
		switch {
		case r != nil && cmp.Or(r.impliedBy, r).kept:
			e.reported = true
			o.noteRef(e)
		case was == nil || !was.reported:
			// What was never shown has no meaning to keep.
		case r == nil:
			e.reported = true
		default:
			was.key, was.Distance = e.key, e.Distance
			c.now[i] = was
		}
	}
}
