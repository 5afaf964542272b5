package gl

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// tree builds a scene from names, each indented by a space for every ancestor.
func tree(outline ...string) []Scene {
	objects, linked := make([]Object, len(outline)), make([]links, len(outline))
	latest := map[int]int{}
	for i, line := range outline {
		name := strings.TrimLeft(line, " ")
		depth := len(line) - len(name)
		objects[i] = Object{Name: name, Type: "box", Visibility: Visible, X: float64(i), key: key{ID: i + 1, Instance: -1}}
		linked[i].parent, latest[depth] = latest[depth-1], i+1
	}
	assignPaths(objects, linked)
	return []Scene{{Ref: "e1", Engine: "three", Status: Ready, Objects: objects}}
}

func anyTree(t *rapid.T) []Scene {
	names := rapid.SampledFrom([]string{"a", "b", "A", "a/b", "a#1", "a#2", "%2F", "e1:a", "/a", "two words", "a\nb", "\x1b[2J", "é"})
	var outline []string
	depth := -1
	for range rapid.IntRange(1, 30).Draw(t, "objects") {
		depth = rapid.IntRange(0, depth+1).Draw(t, "depth")
		outline = append(outline, strings.Repeat(" ", depth)+names.Draw(t, "name"))
	}
	return tree(outline...)
}

func TestResolve(t *testing.T) {
	scenes := tree("car", " wheel", " wheel", " Door", "bike", " wheel", "seat", "bus", " seat")
	for name, want := range map[string]string{
		"car": "car", "wheel#2": "car/wheel#2", "bike/wheel": "bike/wheel", "door": "car/Door", "/seat": "seat", "e1:bus": "bus",
	} {
		if got, err := resolve(scenes, name); err != nil || got.object.Path != want {
			t.Errorf("%q: %v, %v; want %s", name, got.object, err, want)
		}
	}
	for _, test := range []struct {
		name, message string
		class         error
	}{
		{"wheel", `3 objects; use one of "car/wheel#1", "car/wheel#2", "bike/wheel"`, ErrAmbiguous},
		{"car/wheel", `2 objects`, ErrAmbiguous},
		{"seat", `"/seat", "bus/seat"`, ErrAmbiguous},
		{"bkie", `nearest: "bike"`, ErrUnknown},
		{"oo", `nearest: "car/Door"`, ErrUnknown},
	} {
		if _, err := resolve(scenes, test.name); !errors.Is(err, test.class) || !strings.Contains(err.Error(), test.message) {
			t.Errorf("%q: %v; want %s", test.name, err, test.message)
		}
	}
}

func TestPathsAreUnique(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seen := map[string]bool{}
		for _, o := range anyTree(t)[0].Objects {
			if seen[o.Path] {
				t.Fatalf("two objects have the path %q", o.Path)
			}
			seen[o.Path] = true
		}
	})
}

func TestCandidatesResolve(t *testing.T) {
	scenes := tree("a", " a", "  a", "a", "b", " a")
	_, err := resolve(scenes, "a")
	offered := regexp.MustCompile(`"[^"]*"`).FindAllString(err.Error(), -1)[1:]
	found := map[key]bool{}
	for _, quoted := range offered {
		name, _ := strconv.Unquote(quoted)
		m, err := resolve(scenes, name)
		if err != nil {
			t.Fatalf("the candidate %s: %v", quoted, err)
		}
		found[m.object.key] = true
	}
	if len(found) != 5 {
		t.Errorf("%v lead to %d objects, want 5", offered, len(found))
	}
}

func TestTextKeepsItsBudgetAndItsLines(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scenes, tokens := anyTree(t), rapid.IntRange(12, 200).Draw(t, "tokens")
		text, trimmed := Text(scenes, tokens), Trim(scenes, tokens)[0]
		if safetext.Tokens(text) > tokens || strings.Contains(text, "\x1b") {
			t.Fatalf("%d tokens:\n%s", safetext.Tokens(text), text)
		}
		if len(trimmed.Objects)+trimmed.Omitted != len(scenes[0].Objects) {
			t.Fatalf("%d kept and %d omitted of %d", len(trimmed.Objects), trimmed.Omitted, len(scenes[0].Objects))
		}
		if lines, want := strings.Count(text, "\n"), 1+len(trimmed.Objects)+min(trimmed.Omitted, 1); lines != want {
			t.Fatalf("%d lines, want %d:\n%s", lines, want, text)
		}
	})
}

func TestFilterKeepsAGroupsParts(t *testing.T) {
	scenes := tree("Car", " wheel", "bike", " wheel")
	for name, want := range map[string]string{"car": "Car box @0,0\n wheel box @1,0\n", "WHEEL": "Car/wheel box @1,0\nbike/wheel box @3,0\n"} {
		if _, got, _ := strings.Cut(Text(Filter(scenes, name), 0), "\n"); got != want {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestChangesNameOnlyWhatChanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := anyTree(t)
		after := slices.Clone(before)
		after[0].Objects = slices.Clone(before[0].Objects)
		if changes := Changes(before, after, 0); changes != "" {
			t.Fatalf("nothing changed, but:\n%s", changes)
		}
		o := &after[0].Objects[rapid.IntRange(0, len(after[0].Objects)-1).Draw(t, "changed")]
		o.Visibility, o.HiddenBy = Hidden, "wall"
		if got, want := Changes(before, after, 0), fmt.Sprintf("e1 three 0x0\n~ %s now hidden by wall\n", word(o.Path)); got != want {
			t.Fatalf("got:\n%swant:\n%s", got, want)
		}
	})
}

func TestChangesOfWholeCanvases(t *testing.T) {
	before := tree(strings.Fields("a b c d e f g h i j k l")...)
	lost := []Scene{{Ref: "e1", Engine: "three", Status: ContextLost}}
	if got := Changes(before, lost, 0); got != "e1 three 0x0: the WebGL context was lost\n" {
		t.Errorf("a lost context: %q", got)
	}
	if got := Changes(before, nil, 0); got != "e1 three 0x0 went\n" {
		t.Errorf("a removed canvas: %q", got)
	}
	if got := Changes(nil, before, 20); safetext.Tokens(got) > 20 || !strings.HasSuffix(got, "more changes\n") {
		t.Errorf("within 20 tokens: %q", got)
	}
}

func TestColorNames(t *testing.T) {
	for color, want := range map[int]string{
		0xff0000: "red", 0xffa500: "orange", 0xffd700: "yellow", 0x228b22: "green", 0x00ffff: "cyan", 0x0000ff: "blue",
		0x800080: "purple", 0xff69b4: "pink", 0x8b4513: "brown", 0x000000: "black", 0x808080: "grey", 0xffffff: "white",
	} {
		if got := display.ColorName(display.Color{R: uint8(color >> 16), G: uint8(color >> 8), B: uint8(color)}); got != want {
			t.Errorf("%06x is %s, want %s", color, got, want)
		}
	}
}

func FuzzListing(f *testing.F) {
	f.Add([]byte{0, 0x80, 0x40, 1}, 2, "a|b")
	f.Add([]byte{0xff, 0xff, 0xff, 0xff, 0x7f}, 1, "")
	f.Fuzz(func(t *testing.T, rows []byte, count int, names string) {
		l := listing{Views: make([]page.Rect, 2), Count: count, Names: names, Words: []string{"", "visible"}, Rows: rows}
		scenes, err := l.scenes(&page.Element{Ref: "e1"})
		if err == nil && len(scenes[0].Objects)+len(scenes[1].Objects) != count {
			t.Errorf("%d rows gave %+v", count, scenes)
		}
	})
}
