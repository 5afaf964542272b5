package executor

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/textfile"
	"github.com/underpaint/underpaint/page"
)

// Limits on a batch.
const (
	MaxActions = 200_000
	// MaxPoints is the most points in one path.
	MaxPoints = 10_000
	// MaxBytes is the largest file of actions.
	MaxBytes = 64 << 20

	maxCoordinate = 1e6
	maxSeconds    = 300
)

// ReadActions reads and validates a JSON array of actions from a file, or from stdin when path is "-".
func ReadActions(path string, stdin io.Reader) ([]Action, error) {
	var actions []Action
	if err := textfile.ReadJSON(path, stdin, MaxBytes, &actions, textfile.RefuseUnknown); err != nil {
		return nil, err
	}
	if actions == nil {
		return nil, fault.Input("%s: expected a JSON array of actions", textfile.Name(path))
	}
	return actions, Validate(actions)
}

// Validate checks all that can be checked of a batch without a page.
func Validate(actions []Action) error {
	if len(actions) > MaxActions {
		return fault.Input("the batch has %d actions; the limit is %d", len(actions), MaxActions)
	}
	for i, action := range actions {
		k, ok := kinds[action.Act]
		if !ok {
			return fault.Input("action %d: %w", i+1, unknownKind(action.Act))
		}
		if err := k.check(action); err != nil {
			return fault.Input("action %d (%s): %w", i+1, action.Act, err)
		}
	}
	return nil
}

func (k kind) check(a Action) error {
	value, takes := reflect.ValueOf(a), strings.Fields(k.fields)
	for i := range value.NumField() {
		if value.Field(i).IsZero() {
			continue
		}
		name, _, _ := strings.Cut(value.Type().Field(i).Tag.Get("json"), ",")
		if name != "act" && name != "-" && name != "" && !slices.Contains(takes, name) {
			return fmt.Errorf("%q does not apply; it takes %s", name, cmp.Or(strings.Join(takes, ", "), "no fields"))
		}
	}
	if a.Ref != "" && a.Selector != "" {
		return errors.New("give a ref or a selector, not both")
	}
	if !(a.Seconds >= 0 && a.Seconds <= maxSeconds) {
		return fmt.Errorf(`"seconds" is from 0 to %d`, maxSeconds)
	}
	if err := checkPoints(a); err != nil {
		return err
	}
	if _, err := a.pointer(); err != nil || k.validate == nil {
		return err
	}
	return k.validate(a)
}

func checkPoints(a Action) error {
	if max(len(a.Path), len(a.Ink)) > MaxPoints {
		return fmt.Errorf("the path has %d points; the limit is %d", max(len(a.Path), len(a.Ink)), MaxPoints)
	}
	points := slices.Concat(a.Path, a.Ink)
	for _, single := range []*page.Point{a.At, a.To, a.By} {
		if single != nil {
			points = append(points, *single)
		}
	}
	for _, p := range points {
		if !(math.Abs(p.X) <= maxCoordinate && math.Abs(p.Y) <= maxCoordinate) {
			return fmt.Errorf("the point %v,%v is out of bounds: coordinates are numbers of at most a million", p.X, p.Y)
		}
	}
	return nil
}

func (a Action) namesElement() bool { return a.Ref != "" || a.Selector != "" }

func (a Action) namesPlace() bool {
	return a.namesElement() || a.namesByLook() || a.At != nil
}

// namesByLook reports whether an action names its target by what shows there.
func (a Action) namesByLook() bool { return a.Object != "" || a.Name != "" || a.Text != nil }

func needsElement(a Action) error {
	if !a.namesElement() {
		return errors.New(`it needs a target: "ref" or "selector"`)
	}
	return nil
}

func needsPlace(a Action) error {
	switch {
	case a.Object != "" && a.At != nil:
		return errors.New(`give "object" or "at", not both`)
	case a.Text != nil && (a.Object != "" || a.At != nil || strings.TrimSpace(*a.Text) == ""):
		return errors.New(`"text" names the target, so it cannot be empty or go with "object" or "at"`)
	case !a.namesPlace():
		return errors.New(`it needs a target: "ref", "selector", "object", "text", or the point "at"`)
	}
	return nil
}

// inBounds checks that points lie in a content box.
func inBounds(geometry page.Geometry, points ...page.Point) error {
	const rounding = 0.01
	for _, p := range points {
		if p.X < 0 || p.Y < 0 || p.X > geometry.Width+rounding || p.Y > geometry.Height+rounding {
			return fault.Input("the point %g,%g is out of bounds: the target is %.6gx%.6g", p.X, p.Y, geometry.Width, geometry.Height)
		}
	}
	return nil
}
