package request

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/tap"
)

// CheckOutputs refuses files that cannot be written, or would replace an input or each other. It skips empty paths.
func CheckOutputs(inputs []string, outputs ...string) error {
	seen := map[string]bool{}
	for _, path := range outputs {
		switch {
		case path == "":
			continue
		case slices.ContainsFunc(inputs, func(input string) bool { return sameFile(path, input) }):
			return fault.Input("the result would overwrite %s, which is an input", path)
		case seen[filepath.Clean(path)]:
			return fault.Input("%s is named for two results", path)
		}
		seen[filepath.Clean(path)] = true
		if err := atomicfile.Check(path); err != nil {
			return err
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// SavePainting writes the canvas, or a dry run's preview, if there is one and a path for it.
func SavePainting(result *easel.Result, path string) (saved bool, err error) {
	picture := cmp.Or(result.Picture, result.Preview)
	if picture == nil || path == "" {
		return false, nil
	}
	err = SavePicture(path, picture)
	return err == nil, err
}

// Failures describes the first few strokes of a painting that failed.
func Failures(result *easel.Result) (lines []string) {
	for _, failure := range result.Failures[:min(len(result.Failures), 3)] {
		lines = append(lines, fmt.Sprintf("stroke %d failed: %s", failure.Stroke+1, safetext.Line(failure.Error)))
	}
	return lines
}

// Changes returns a line on what a painting changed in the app, if anything.
func Changes(result *easel.Result) []string {
	if len(result.Changed) == 0 {
		return nil
	}
	return []string{"changed: " + strings.Join(result.Changed, "; ")}
}

// ErrNoChart is underpaint.ErrNoChart.
var ErrNoChart = errors.New("no chart")

// SceneTokens is the default budget of a list of scenes as text.
const SceneTokens = 2000

// ErrNoMatch means that scenes were read, and none has an object of the name that was asked for.
var ErrNoMatch = errors.New("no object matches")

// Scenes keeps the objects that match a name and fit a budget, which is 0 for no limit.
// The scenes are worth showing also beside the error, which says why they list nothing.
func Scenes(all []gl.Scene, name string, tokens int) (_ []gl.Scene, err error) {
	scenes := gl.Filter(all, name)
	some := func(test func(gl.Scene) bool) bool { return slices.ContainsFunc(scenes, test) }
	unread := slices.IndexFunc(scenes, func(s gl.Scene) bool { return s.Status != gl.Ready || s.Unread != "" })
	switch {
	case len(scenes) == 0:
		err = errors.New("the page has no WebGL canvas, and no 2D one")
	case some(func(s gl.Scene) bool { return len(s.Objects) > 0 }):
	case some(func(s gl.Scene) bool { return s.Status == gl.ContextLost }):
		err = gl.ErrContextLost
	case !some(func(s gl.Scene) bool { return s.Status == gl.Ready && (s.Unread == "" || name != "") }):
		err = errors.New("no canvas has a scene that can be read")
	case name != "" && unread >= 0:
		err = fmt.Errorf("%w whether %s is on canvas %s (%s)", tap.ErrCannotTell, safetext.Quote(name, 120), scenes[unread].Ref, cmp.Or(scenes[unread].Unread, string(scenes[unread].Status)))
	case name != "":
		err = fmt.Errorf("%w %s", ErrNoMatch, safetext.Quote(name, 120))
	}
	return gl.Trim(scenes, tokens), err
}
