package recording

import (
	"context"
	_ "embed"
	"errors"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/session/observe"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

//go:embed js/places.js
var placesScript string

// Scripts returns what a page needs injected to be recorded or replayed on.
func Scripts() []page.Script { return []page.Script{{Source: placesScript, World: page.Isolated}} }

// Session is what this package uses of underpaint.Session.
type Session interface {
	Page() *page.Page
	Scenes(context.Context) ([]gl.Scene, error)
}

// A looker makes views with an observer of its own, so that an agent's diffs are not disturbed.
type looker struct {
	session  Session
	tab      *page.Page
	observer *observe.Observer
	// read holds each text that a view has shown.
	read map[string]bool
}

// A view is the whole page at one moment.
type view struct {
	Session
	observe.Observation
	controls controls
	canvases []tap.List
	// scenes are read when they are first needed.
	scenes []gl.Scene
}

func (l *looker) look(ctx context.Context) (*view, error) {
	if tab := l.session.Page(); tab != l.tab {
		l.tab, l.observer = tab, observe.New(tab)
	}
	seen, err := l.observer.Look(ctx, observe.Options{Whole: true, Tokens: -1})
	v := &view{Session: l.session, Observation: seen}
	if err != nil || seen.Dialog != nil {
		return v, err
	}
	if l.read == nil {
		l.read = map[string]bool{}
	}
	for _, item := range seen.Items {
		if l.read[item.Content] = true; item.Ref == "" {
			l.read[item.Name] = true
		}
	}
	v.controls = controlsOf(seen.Items, l.observer.Meanings())
	v.canvases, err = tap.NewReader(l.tab).Read(ctx, tap.Options{Settle: -1})
	return v, err
}

// until checks a view, which it makes if there is none, and then new ones until the check passes or the wait is over.
func (l *looker) until(ctx context.Context, v *view, wait time.Duration, check func(*view) error) (err error) {
	for deadline := time.Now().Add(wait); ; v = nil {
		if v == nil {
			v, err = l.look(ctx)
		}
		if err == nil {
			err = check(v)
		}
		if err == nil || errors.Is(err, fault.ErrEnvironment) || time.Now().After(deadline) {
			return err
		}
		select {
		case <-time.After(150 * time.Millisecond):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// hasRead reports whether the page has shown a value, as words of their own.
func (l *looker) hasRead(value string) bool {
	holds := holder(value)
	for text := range l.read {
		if holds(text) {
			return true
		}
	}
	return false
}

func holder(value string) func(text string) bool {
	pattern, err := regexp.Compile(`(^|[\s"'(:#\p{Sc}])` + regexp.QuoteMeta(value) + `($|[\s"')%]|[.,;!?]($|[\s"]))`)
	return func(text string) bool { return value != "" && err == nil && pattern.MatchString(text) }
}

const (
	roleURL    = "url"
	roleDrawn  = "canvas text"
	roleDialog = "dialog"
	// mostExpected is how many texts a step waits for.
	mostExpected = 2
	longestShown = 200
)

// shown lists what a step could be expected to bring, the most telling first.
func (v *view) shown(inViewOnly bool) (all []Shown) {
	if v.Dialog != nil {
		return []Shown{{roleDialog, v.Dialog.Message}}
	}
	if address, err := url.Parse(v.URL); err == nil && address.Path != "" {
		all = append(all, Shown{roleURL, address.Path})
	}
	for _, role := range []string{"alert", "heading", "text"} {
		for _, item := range v.Items {
			if item.Role == role && (item.Distance == 0 || !inViewOnly) {
				all = append(all, Shown{role, safetext.Cut(item.Name, longestShown)})
			}
		}
	}
	for _, list := range v.canvases {
		for _, text := range list.Texts {
			all = append(all, Shown{roleDrawn, safetext.Cut(text.Text, longestShown)})
		}
	}
	return all
}

var withDigit = regexp.MustCompile(`[\pL_-]*\d[\pL\d_.,:/-]*`)

// gist is a text without what differs from run to run: counts, times and ids. Of an address it is the last part.
func (s Shown) gist() string {
	name := s.Name
	if s.Role == roleURL {
		name = path.Base(name)
	}
	return s.Role + " " + safetext.Cut(withDigit.ReplaceAllString(name, "#"), longestShown*3/4) // the saved text may have been cut elsewhere
}

func (v *view) gists() map[string]bool {
	gists := map[string]bool{}
	for _, s := range v.shown(false) {
		gists[s.gist()] = true
	}
	return gists
}

// since returns the first few things that this view shows and an earlier one did not.
func (v *view) since(before *view) (news []Shown) {
	known := before.gists()
	for _, s := range v.shown(true) {
		hasWords := strings.ContainsFunc(withDigit.ReplaceAllString(s.Name, ""), unicode.IsLetter)
		if !known[s.gist()] && hasWords && len(news) < mostExpected {
			known[s.gist()], news = true, append(news, s)
		}
	}
	if before.Dialog != nil {
		// Nothing could be read behind the dialog, so most of this is old.
		return slices.DeleteFunc(news, func(s Shown) bool { return s.Role != roleDialog && s.Role != "alert" })
	}
	return news
}
