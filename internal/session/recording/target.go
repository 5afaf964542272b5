package recording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/session/observe"
)

// A Target names a control, a container or a canvas as a person would. The fields from ID on are set only where they are needed to tell it from others.
type Target struct {
	Role string `json:"role"`
	Name string `json:"name,omitempty"`
	// Words are those on a button or a link, when they are not its name.
	Words string `json:"words,omitempty"`
	// In is the leading text of its row or dialog.
	In   string `json:"in,omitempty"`
	ID   string `json:"id,omitempty"`
	Link string `json:"link,omitempty"`
	// After is the last text before it.
	After string `json:"after,omitempty"`
	// Nth counts from 1 among the Of that nothing else tells apart.
	Nth int `json:"nth,omitempty"`
	Of  int `json:"of,omitempty"`
}

func (t *Target) String() string {
	if t == nil {
		return ""
	}
	text := t.Role
	for _, part := range [][2]string{{" ", t.Name}, {" reading ", t.Words}, {" in ", t.In}, {" with id ", t.ID}, {" to ", t.Link}, {" after ", t.After}} {
		if part[1] != "" {
			text += part[0] + safetext.Quote(part[1], 60)
		}
	}
	return text
}

// A control is an item with a ref, and all that could name it.
type control struct {
	Target
	ref    string
	states []string
}

type controls []control

func controlsOf(items []observe.Item, meanings map[string]observe.Meaning) (all controls) {
	after := ""
	for _, item := range items {
		if item.Ref == "" {
			after = safetext.Cut(item.Name, 60)
			continue
		}
		meaning := meanings[item.Ref]
		target := Target{Role: item.Role, Name: item.Name, Words: meaning.Face, In: meaning.Context, Link: meaning.Link, After: after}
		for _, rule := range item.Rules {
			if id, found := strings.CutPrefix(rule, "id="); found {
				target.ID = strings.Trim(id, `"`)
			}
		}
		all = append(all, control{target, item.Ref, item.States})
	}
	return all
}

func (all controls) byRef(ref string) *control {
	if i := slices.IndexFunc(all, func(c control) bool { return c.ref == ref }); i >= 0 {
		return &all[i]
	}
	return nil
}

func (all controls) matching(t Target) controls {
	agrees := func(wanted, found string) bool { return wanted == "" || wanted == found }
	return slices.DeleteFunc(slices.Clone(all), func(c control) bool {
		return c.Role != t.Role || c.Name != t.Name || c.Words != t.Words ||
			!agrees(t.In, c.In) || !agrees(t.ID, c.ID) || !agrees(t.Link, c.Link) || !agrees(t.After, c.After)
	})
}

// called returns the controls that a click on a text can mean: those of that name, or else of that name in any case.
func (all controls) called(name string) controls {
	anyCase := slices.DeleteFunc(slices.Clone(all), func(c control) bool {
		return !strings.EqualFold(c.Name, name) || slices.Contains([]string{"form", "dialog", "frame"}, c.Role)
	})
	if exact := slices.DeleteFunc(slices.Clone(anyCase), func(c control) bool { return c.Name != name }); len(exact) > 0 {
		return exact
	}
	return anyCase
}

// name returns the shortest target that means one control alone.
func (all controls) name(c *control) *Target {
	t := Target{Role: c.Role, Name: c.Name, Words: c.Words, In: c.In, ID: c.ID}
	for _, add := range []func(*Target){func(t *Target) { t.Link = c.Link }, func(t *Target) { t.After = c.After }} {
		narrower := t
		if add(&narrower); len(all.matching(narrower)) < len(all.matching(t)) {
			t = narrower
		}
	}
	if twins := all.matching(t); len(twins) > 1 {
		t.Nth, t.Of = 1+slices.IndexFunc(twins, func(twin control) bool { return twin.ref == c.ref }), len(twins)
	}
	return &t
}

// find returns the one control that a target means.
func (all controls) find(t *Target) (*control, error) {
	found := all.matching(*t)
	if wanted := max(t.Of, 1); len(found) > 0 && (len(found) != wanted || t.Nth > wanted) {
		return nil, fmt.Errorf("the page has %d of %s, and had %d", len(found), t, wanted)
	}
	if len(found) > 0 {
		return &found[max(t.Nth, 1)-1], nil
	}
	var others []string
	for _, sameName := range []bool{true, false} {
		for _, c := range all {
			if c.Name == t.Name && sameName || c.Name != t.Name && c.Role == t.Role && !sameName {
				others = append(others, all.name(&c).String())
			}
			if len(others) == 5 {
				return nil, fmt.Errorf("the page has no %s; it has %s, …", t, strings.Join(others, ", "))
			}
		}
	}
	return nil, fmt.Errorf("the page has no %s; it has %s", t, cmp.Or(strings.Join(others, ", "), "nothing of that kind"))
}
