package compat_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/underpaint/underpaint/internal/testkit/compat"
)

const module = "github.com/underpaint/underpaint"

var public = []string{"", "/artist", "/easel", "/executor", "/gl", "/page", "/pixels", "/tap", "/tap/chart"}

const mode = packages.NeedName | packages.NeedImports | packages.NeedTypes | packages.NeedTypesInfo | packages.NeedSyntax

var load = sync.OnceValues(func() ([]*packages.Package, error) {
	patterns := []string{module + "/cmd/underpaint"}
	for _, path := range public {
		patterns = append(patterns, module+path)
	}
	return packages.Load(&packages.Config{Mode: mode}, patterns...)
})

func loaded(t *testing.T) []*packages.Package {
	t.Helper()
	list, err := load()
	if err != nil || packages.PrintErrors(list) > 0 {
		t.Fatalf("cannot load the packages: %v", err)
	}
	return list
}

func TestGoAPIIsKept(t *testing.T) {
	compat.Check(t, "go.txt", newRecorder(loaded(t)).record())
}

// TestRecordFailsOnBreaksAlone edits a small module, and asks whether its record loses a line.
func TestRecordFailsOnBreaksAlone(t *testing.T) {
	const source = `package lib
import "example/internal/inner"
const Limit, FileVersion = 10, 1
type Kind string
type Shape = inner.Shape
type Options struct{ Size int; Each []func(done int) }
type Model interface{ Ask() }
func (Options) Valid() bool { return true }
func Link() *inner.Conn { return nil }
func Shapes() []inner.Shape { return nil }
-- package inner
type Shape struct{ Width int }
type Conn struct{}
func (*Conn) Send() {}`
	record := func(source string) []string {
		dir := t.TempDir()
		outer, inner, _ := strings.Cut(source, "-- ")
		folder := "internal/" + strings.Fields(inner)[1]
		for name, text := range map[string]string{"go.mod": "module example\ngo 1.26", "lib.go": outer, folder + "/x.go": inner} {
			path := filepath.Join(dir, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(text), 0o600)); err != nil {
				t.Fatal(err)
			}
		}
		list, err := packages.Load(&packages.Config{Mode: mode, Dir: dir}, ".")
		if err != nil || packages.PrintErrors(list) > 0 {
			t.Fatalf("cannot load %s: %v", source, err)
		}
		return newRecorder(list).record()
	}
	released := record(source)
	for _, c := range []struct {
		from, to string
		breaks   bool
	}{
		{"inner", "other", false},
		{"Conn", "Socket", false},
		{"done int", "n int", false},
		{"10, 1", "10, 2", false},
		{"Size int;", "Size, More int;", false},
		{"10, 1", "11, 1", true},
		{"Kind string", "Kind int", true},
		{"Width int", "Width float64", true},
		{"Width int", "Width int; Tags []string", true},
		{"Ask()", "Ask(); Tell()", true},
		{"(Options) Valid", "(*Options) Valid", true},
		{"Send", "Post", true},
	} {
		facts := record(strings.ReplaceAll(source, c.from, c.to))
		lost := slices.DeleteFunc(slices.Clone(released), func(line string) bool { return slices.Contains(facts, line) })
		if len(lost) > 0 != c.breaks {
			t.Errorf("%q to %q loses %q", c.from, c.to, lost)
		}
	}
}
