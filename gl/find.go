package gl

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

var (
	// ErrUnknown means that no object has the name. The message lists the nearest names.
	ErrUnknown = errors.New("no object")
	// ErrAmbiguous means that several objects have the name. The message lists their paths.
	ErrAmbiguous = errors.New("ambiguous name")
	// ErrUnreachable means that no part of the object shows. The message names the obstacle.
	ErrUnreachable = errors.New("cannot be reached")
	// ErrContextLost means that a canvas has lost its WebGL context.
	ErrContextLost = errors.New("the WebGL context was lost")
)

const (
	// longestName is how many characters of a name or path are printed.
	longestName = 120
	// mostCandidates is how many objects an error lists.
	mostCandidates = 8
)

var ordinal = regexp.MustCompile(`#\d+`)

// match is an object and the scene that shows it.
type match struct {
	scene  *Scene
	object *Object
}

// Find returns the one object with a name, a path, the end of a path or a text. It looks on
// every canvas unless canvas is set, or the name starts with a canvas's ref, as in "e3:cube".
// On a page that has only just loaded, it waits briefly for an unknown name to appear.
func Find(ctx context.Context, p *page.Page, name string, canvas *page.Element) (*Target, error) {
	for {
		found, _, err := Lookup(ctx, p, name, canvas)
		if !errors.Is(err, ErrUnknown) || errors.Is(err, ErrContextLost) || !isJustLoaded(ctx, p) {
			return found, err
		}
		if err := pause(ctx); err != nil {
			return nil, err
		}
	}
}

// Lookup is Find with no wait. Beside an unknown name it returns the scenes that lack it.
//
// Deprecated: internal plumbing. Use Find, or Session.FindObject, which knows the objects of every canvas.
func Lookup(ctx context.Context, p *page.Page, name string, canvas *page.Element) (*Target, []Scene, error) {
	if strings.TrimSpace(name) == "" {
		return nil, nil, fault.Input("the object's name is empty")
	}
	// A plain name that is unique, which is the usual case, spares the whole list its trip.
	scenes, err := read(ctx, p, canvas, request{Name: name})
	if named := collect(scenes, func(o *Object) bool { return o.Name == name }); len(named) == 1 {
		return named[0].target(), nil, nil
	}
	if len(scenes) > 0 {
		scenes, err = read(ctx, p, canvas, request{})
	}
	if err != nil {
		return nil, nil, err
	}
	found, err := resolve(scenes, name)
	if err != nil {
		return nil, scenes, err
	}
	return found.target(), nil, nil
}

func (m match) target() *Target {
	return &Target{Canvas: m.scene.canvas, Path: m.object.Path, key: m.object.key}
}

func resolve(scenes []Scene, name string) (match, error) {
	query := name
	if ref, rest, ok := strings.Cut(name, ":"); ok && slices.ContainsFunc(scenes, func(s Scene) bool { return s.Ref == ref }) {
		scenes, query = slices.DeleteFunc(slices.Clone(scenes), func(s Scene) bool { return s.Ref != ref }), rest
	}
	suffix := "/" + query
	tests := []func(*Object) bool{
		func(o *Object) bool { return o.Name == query },
		func(o *Object) bool { return o.Path == query },
		func(o *Object) bool { return "/"+o.Path == query },
		func(o *Object) bool { return strings.HasSuffix(o.Path, suffix) || o.alias == query || o.Text == query },
		func(o *Object) bool { return answersLoosely(o, query) },
		func(o *Object) bool { return strings.HasSuffix("/"+ordinal.ReplaceAllString(o.Path, ""), suffix) },
	}
	for _, test := range tests {
		switch matches := collect(scenes, test); {
		case len(matches) == 1, len(matches) > 1 && isWrapper(matches):
			return matches[0], nil
		case len(matches) > 1:
			return match{}, fmt.Errorf("%w: %s fits %d objects; use one of %s",
				ErrAmbiguous, safetext.Quote(name, longestName), len(matches), candidates(scenes, matches))
		}
	}
	return match{}, unknown(scenes, query)
}

// answersLoosely ignores case and spacing, and accepts an object's description as well as its name.
func answersLoosely(o *Object, query string) bool {
	query = strings.Join(strings.Fields(query), " ")
	return slices.ContainsFunc([]string{o.Name, o.Path, o.alias, o.Text, o.description()}, func(name string) bool {
		return strings.EqualFold(strings.Join(strings.Fields(name), " "), query)
	})
}

// isWrapper reports whether the matches are just a group and the one part that is named after it.
func isWrapper(matches []match) bool {
	outer, inner := matches[0], matches[1]
	return len(matches) == 2 && outer.scene == inner.scene && outer.object.Type == "group" &&
		strings.HasPrefix(inner.object.Path, outer.object.Path+"/")
}

// collect returns the objects that pass a test, once each however many viewports show them.
func collect(scenes []Scene, test func(*Object) bool) []match {
	var matches []match
	seen := map[identity]bool{}
	for s := range scenes {
		for i := range scenes[s].Objects {
			o := &scenes[s].Objects[i]
			if id := (identity{ref: scenes[s].Ref, key: o.key}); test(o) && !seen[id] {
				seen[id] = true
				matches = append(matches, match{&scenes[s], o})
			}
		}
	}
	return matches
}

// candidates lists matches in words that Find resolves to one object each.
func candidates(scenes []Scene, matches []match) string {
	severalCanvases := slices.ContainsFunc(scenes, func(s Scene) bool { return s.Ref != scenes[0].Ref })
	var paths []string
	for _, m := range matches[:min(len(matches), mostCandidates)] {
		path := m.object.Path
		hasNamesake := func(other match) bool {
			return other.object != m.object && other.scene.Ref == m.scene.Ref && other.object.Name == path
		}
		if slices.ContainsFunc(matches, hasNamesake) {
			path = "/" + path
		}
		if severalCanvases {
			path = m.scene.Ref + ":" + path
		}
		paths = append(paths, safetext.Quote(path, longestName))
	}
	list := strings.Join(paths, ", ")
	if rest := len(matches) - len(paths); rest > 0 {
		list += fmt.Sprintf(" and %d more", rest)
	}
	return list
}

// unknown explains that nothing has the name, with the nearest names and any canvas that could not be read.
func unknown(scenes []Scene, name string) error {
	err := fmt.Errorf("%w is called %s", ErrUnknown, safetext.Quote(name, longestName))
	if len(scenes) == 0 {
		return fmt.Errorf("%w: the page has no WebGL canvas", err)
	}
	for _, scene := range scenes {
		switch scene.Status {
		case Ready:
		case ContextLost:
			err = fmt.Errorf("%w; %s: %w", err, scene.Ref, ErrContextLost)
		default:
			err = fmt.Errorf("%w; %s: %s", err, scene.Ref, scene.whyEmpty())
		}
	}
	all := collect(scenes, func(*Object) bool { return true })
	if len(all) == 0 {
		return err
	}
	names := make([]string, len(all))
	for i, m := range all {
		names[i] = m.object.Name
	}
	var nearest []match
	for _, at := range safetext.Nearest(names, name, 5) {
		nearest = append(nearest, all[at])
	}
	return fmt.Errorf("%w; nearest: %s", err, candidates(scenes, nearest))
}
