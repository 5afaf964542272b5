package observe

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// randomPage draws controls and texts, with few enough names that many repeat.
func randomPage(t *rapid.T, label string) *snapshot {
	shot := &snapshot{url: "http://example.test/"}
	for _, id := range rapid.SliceOfDistinct(rapid.IntRange(1, 40), rapid.ID).Draw(t, label) {
		name := rapid.SampledFrom([]string{"a", "b", "Save", strings.Repeat("long ", 60)}).Draw(t, "name")
		e := &entry{Item: Item{Role: "text", Name: name, Distance: max(id-20, 0)}, key: key{id: id}}
		if id%2 == 0 {
			e.Ref, e.Role = fmt.Sprint("e", id), "button"
		}
		shot.entries = append(shot.entries, e)
	}
	return shot
}

func copyOf(shot *snapshot) *snapshot {
	twin := *shot
	twin.entries = nil
	for _, e := range shot.entries {
		twin.entries = append(twin.entries, new(*e))
	}
	return &twin
}

func linesOf(shot *snapshot) (lines []string) {
	for _, e := range shot.entries {
		lines = append(lines, e.line(noLimit))
	}
	return lines
}

func TestNoChangeMeansTheSamePage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o, before := New(nil), randomPage(t, "before")
		after := copyOf(before)
		switch rapid.IntRange(0, 2).Draw(t, "kind of change") {
		case 1:
			after.entries = rapid.Permutation(after.entries).Draw(t, "order")
		case 2:
			after = randomPage(t, "after")
		}
		same := slices.Equal(linesOf(before), linesOf(after))
		o.report(before, false, noLimit)
		if text := o.report(copyOf(after), false, noLimit).Text; text == Unchanged && !same {
			t.Fatalf("%q became %q unnoticed", linesOf(before), linesOf(after))
		}
		if text := o.report(after, false, noLimit).Text; text != Unchanged {
			t.Fatalf("a second look at the same page gave %s", text)
		}
	})
}

func TestBudgetHoldsAndCutsAreMarked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o, tokens := New(nil), rapid.IntRange(30, 400).Draw(t, "tokens")
		for _, label := range []string{"whole", "diff"} {
			shot := randomPage(t, label)
			seen := o.report(shot, false, tokens)
			if safetext.Tokens(seen.Text) > tokens || seen.Cut != strings.Contains(seen.Text, "[cut: ") {
				t.Fatalf("cut %v, %d tokens of %d:\n%s", seen.Cut, safetext.Tokens(seen.Text), tokens, seen.Text)
			}
			if seen.Whole && seen.Cut == (len(seen.Items) == len(shot.entries)) {
				t.Fatalf("cut %v with %d items of %d", seen.Cut, len(seen.Items), len(shot.entries))
			}
		}
	})
}

func TestMovesLeaveTheRestInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		origins := rapid.SliceOfDistinct(rapid.IntRange(0, 30), rapid.ID).Draw(t, "origins")
		var stayed []int
		longest := make([]int, len(origins)+1)
		for i, hasMoved := range moves(origins) {
			if !hasMoved {
				stayed = append(stayed, origins[i])
			}
			longest[i] = 1
			for j := range i {
				if origins[j] < origins[i] {
					longest[i] = max(longest[i], longest[j]+1)
				}
			}
		}
		if !slices.IsSorted(stayed) || len(stayed) != slices.Max(longest) {
			t.Fatalf("of %v, %v stayed", origins, stayed)
		}
	})
}

func TestRedact(t *testing.T) {
	known := secrets{"user[pin]": true}
	for address, want := range map[string]string{
		"http://a.test/?q=1&Password=x#top": "http://a.test/?q=1&Password=…#top",
		"http://a.test/?user%5Bpin%5D=1234": "http://a.test/?user%5Bpin%5D=…",
		"http://ada:hunter2@a.test/a:b@c":   "http://ada:…@a.test/a:b@c",
		"http://a.test:80/?passage=3":       "http://a.test:80/?passage=3",
	} {
		if got := known.redact(address); got != want {
			t.Errorf("%s became %s, want %s", address, got, want)
		}
	}
}
