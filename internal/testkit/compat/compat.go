// Package compat holds the released interface against its record in api/, so that a test fails on a break.
package compat

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
)

// Check fails if a line of api/NAME is no longer among the facts, or a fact is not yet recorded.
// With UNDERPAINT_RECORD=1 it adds the new facts instead. It never removes a line.
func Check(t *testing.T, name string, facts []string) {
	t.Helper()
	root, err := fixture.Root()
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(root, "api", name)
	text, _ := os.ReadFile(path)
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range recorded {
		if !slices.Contains(facts, line) {
			t.Errorf("this breaks a released promise in api/%s: %s", name, line)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(recorded, facts))))
	if os.Getenv("UNDERPAINT_RECORD") == "1" {
		if err := atomicfile.WriteBytes(path, []byte(strings.Join(all, "\n")+"\n")); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, line := range all {
		if !slices.Contains(recorded, line) {
			t.Errorf("not yet in api/%s (run make api): %s", name, line)
		}
	}
}
