package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/locate"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

const (
	defaultWaitSeconds = 10
	waitPeriod         = 80 * time.Millisecond
)

var states = []string{"visible", "hidden", "enabled", "disabled", "checked", "unchecked"}

// condition is what js/conditions.js tests.
type condition struct {
	ID       int     `json:"id"`
	Selector string  `json:"selector"`
	Text     string  `json:"text"`
	Value    *string `json:"value"`
	State    string  `json:"state"`
}

func (a Action) looksAtPage() bool {
	return a.namesElement() || a.Object != "" || strings.TrimSpace(textOf(a)) != ""
}

func validateExpect(a Action) error {
	switch {
	case a.State != "" && !slices.Contains(states, a.State):
		return fmt.Errorf(`"state" is one of %s`, strings.Join(states, ", "))
	case a.Object != "" && (a.Text != nil || a.Value != nil || strings.HasSuffix(a.State, "abled")):
		return errors.New(`with "object", the condition is a "state": visible, hidden, checked or unchecked`)
	case a.Object != "":
	case !a.looksAtPage() && (a.URL == "" || a.State != ""):
		return errors.New(`it needs a condition: a target ("ref" or "selector"), "object", "text" or "url"`)
	case !a.namesElement() && (a.Value != nil || slices.Index(states, a.State) > 1):
		return needsElement(a)
	}
	return nil
}

func validateWait(a Action) error {
	if a.isPause() {
		return nil
	}
	return validateExpect(a)
}

func (a Action) isPause() bool {
	return a.Seconds > 0 && !a.looksAtPage() && a.URL == "" && a.State == "" && a.Value == nil
}

func (b *batch) expect(ctx context.Context, a Action) Step {
	shortfall, err := b.shortfall(ctx, a)
	if err == nil && shortfall != "" {
		err = errors.New("not as expected: " + shortfall)
	}
	return passively(err)
}

func (b *batch) wait(ctx context.Context, a Action) Step {
	seconds := cmp.Or(a.Seconds, defaultWaitSeconds)
	limit := time.Duration(seconds * float64(time.Second))
	if a.isPause() {
		return passively(pause(ctx, limit))
	}
	for deadline := time.Now().Add(limit); ; {
		shortfall, err := b.shortfall(ctx, a)
		if errors.Is(err, page.ErrNavigated) && a.Ref == "" {
			shortfall, err = err.Error(), nil
		}
		// A surface that is unread now may go, or the text may come up elsewhere.
		blind := errors.Is(err, tap.ErrCannotTell)
		if !blind && (err != nil || shortfall == "") {
			return passively(err)
		}
		if time.Now().After(deadline) {
			if blind {
				return passively(fmt.Errorf("%w; gave up after %g s", err, seconds))
			}
			return passively(fmt.Errorf("gave up after %g s: %s", seconds, shortfall))
		}
		if err := pause(ctx, waitPeriod); err != nil {
			return passively(err)
		}
	}
}

// passively gives the outcome of a step that sends nothing, which is always safe to try again.
func passively(err error) Step {
	if err != nil {
		return failed(NotSent, err)
	}
	return Step{Dispatch: Sent}
}

// shortfall says how the page differs from an action's condition, or returns "".
func (b *batch) shortfall(ctx context.Context, a Action) (string, error) {
	if err := b.page.Err(); err != nil {
		return "", err
	}
	if a.URL != "" {
		address, err := b.page.URL(ctx)
		if err != nil || !strings.Contains(address, a.URL) {
			return "the address does not contain " + safetext.Quote(a.URL, 100), err
		}
	}
	if !a.looksAtPage() {
		return "", nil
	}
	test := b.testCondition
	if a.Object != "" {
		test = b.testObject
	}
	results, err := test(ctx, a)
	if b.turnOnSemantics(ctx, err) {
		results, err = test(ctx, a)
	}
	holds := slices.Contains(results, "")
	switch {
	case a.State == "hidden" && errors.Is(err, page.ErrNavigated) && a.Ref != "":
		return "", nil
	case err != nil:
		return "", err
	case holds != (a.State == "hidden"):
		return "", nil
	case holds:
		return "it is shown", nil
	case len(results) == 0:
		return "the target is not shown", nil
	}
	return safetext.Line(results[0]), nil
}

// testCondition returns the shortfall of each element that the condition is about. Text on a canvas counts too.
func (b *batch) testCondition(ctx context.Context, a Action) (results []string, err error) {
	test := condition{Selector: a.Selector, Text: textOf(a), Value: a.Value, State: a.State}
	var scope *page.Element
	if a.namesElement() {
		scope, err = b.page.Find(ctx, a.Ref, a.Selector)
		// A selector may match none or several here, but has to be well formed.
		if err != nil && (a.Ref != "" || (errors.Is(err, fault.ErrInput) && !strings.Contains(err.Error(), "matches several"))) {
			return nil, err
		}
	}
	if a.Ref != "" {
		test.ID = scope.ID
		err = scope.Frame.Call(ctx, page.Isolated, "conditions.test", &results, test)
	} else if err = b.page.Prepare(ctx); err == nil {
		err = b.page.Broadcast(ctx, "conditions.test", func(_ *page.Frame, result func(any) error) {
			var own []string
			_ = result(&own)
			results = append(results, own...)
		}, test)
	}
	onlyText := strings.TrimSpace(test.Text) != "" && a.Value == nil && slices.Index(states, a.State) <= 1
	if err != nil || slices.Contains(results, "") || !onlyText {
		return results, err
	}
	scopes := []*page.Element{scope}
	if a.namesElement() && scope == nil {
		scopes = nil
		err = b.page.Broadcast(ctx, "conditions.elements", func(frame *page.Frame, result func(any) error) {
			var ids []int
			_ = result(&ids)
			for _, id := range ids {
				scopes = append(scopes, frame.Element(id))
			}
		}, a.Selector)
	}
	for _, scope := range scopes {
		drawn, failure := b.textsDrawn(ctx, test.Text, scope, -1)
		if err = cmp.Or(err, failure); len(drawn) > 0 {
			return append(results, ""), nil
		}
	}
	return results, err
}

// testObject is testCondition for the objects that a name fits.
func (b *batch) testObject(ctx context.Context, a Action) (results []string, err error) {
	query := locate.Query{Name: a.Object}
	if a.namesElement() {
		if query.Canvas, err = b.page.Find(ctx, a.Ref, a.Selector); err != nil {
			return nil, err
		}
	}
	scenes, err := locate.Describe(ctx, b.page, query)
	if isAbsent(err) && !errors.Is(err, tap.ErrCannotTell) {
		return []string{err.Error()}, nil
	}
	for _, scene := range scenes {
		switch o := scene.Objects[0]; {
		case o.Visibility == gl.Unknown:
			return nil, fmt.Errorf("%w whether %s shows on canvas %s: %s", tap.ErrCannotTell, safetext.Quote(o.Path, 100), scene.Ref, safetext.Line(o.Reason))
		case !o.Visibility.Clickable():
			results = append(results, "it is "+string(o.Visibility))
		case strings.HasSuffix(a.State, "checked") && o.State != a.State:
			results = append(results, "it is "+cmp.Or(o.State, "no checkbox"))
		default:
			results = append(results, "")
		}
	}
	return results, err
}
