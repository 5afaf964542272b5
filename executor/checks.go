package executor

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// The page checks a step before and after its input, in js/checks.js. This file asks for the checks and words their results.

// Invalid means that the step would have submitted a form which the browser rejects.
const Invalid Change = "invalid"

// mostViolations is how many fields a refusal names.
const mostViolations = 8

// needs is Needs in js/executor.d.ts: what has to hold of a target before any of its input is let through.
type needs struct {
	Aim      bool    `json:"aim,omitempty"`
	Enabled  bool    `json:"enabled,omitempty"`
	Writable bool    `json:"writable,omitempty"`
	Value    *string `json:"value,omitempty"`
	Focus    string  `json:"focus,omitempty"`
	Unlocked bool    `json:"unlocked,omitempty"`
	Popup    bool    `json:"popup,omitempty"`
	Submit   string  `json:"submit,omitempty"`
}

var (
	// fieldNeeds are those of keys that change what a field holds, and keyNeeds those of keys for any element.
	fieldNeeds = needs{Enabled: true, Writable: true, Focus: "target"}
	keyNeeds   = needs{Enabled: true, Focus: "nearest"}
)

// unmet is a need that the page found not to be met.
type unmet struct {
	Refusal
	Violations []struct {
		ID            int
		Name, Message string
	}
}

// require checks needs apart from any input.
func (t *target) require(ctx context.Context, n needs) error {
	var found *unmet
	if err := t.Frame.Call(ctx, page.Isolated, "checks.before", &found, guardPlan{Target: t.ID, Needs: n}); err != nil {
		return asRefusal(err)
	}
	return found.err(t)
}

func (u *unmet) err(t *target) error {
	if u == nil {
		return nil
	}
	if u.Change != Invalid {
		return refuse(u.Change, "%s", u.Message)
	}
	var list []string
	for _, v := range u.Violations[:min(len(u.Violations), mostViolations)] {
		ref := "hidden field"
		if v.ID != 0 {
			ref = t.Frame.Element(v.ID).Ref
		}
		list = append(list, fmt.Sprintf("%s %s: %s", ref, safetext.Quote(v.Name, 40), safetext.Quote(v.Message, 140)))
	}
	if rest := len(u.Violations) - len(list); rest > 0 {
		list = append(list, fmt.Sprintf("and %d more", rest))
	}
	return &Refusal{Invalid, u.Message + ": " + strings.Join(list, "; ") + ` (if it is no submit, add "force")`}
}

// readBack is ReadBack in js/executor.d.ts: how a field compares with the text that was entered.
type readBack struct{ Result, Value string }

// step gives the outcome of input that arrived whole.
func (r *readBack) step(text *string) Step {
	switch {
	case r == nil || r.Result == "same":
		return Step{Dispatch: Sent}
	case r.Result == "gone":
		return Step{Dispatch: Sent, Note: "the field could not be read back: " + page.ErrDetached.Error()}
	case r.Result == "reformatted":
		return Step{Dispatch: Sent, Note: "the field reformatted it as " + safetext.Quote(r.Value, 200)}
	case r.Result == "secret":
		return failed(Sent, errors.New("the field does not hold the text that was entered"))
	}
	return failed(Sent, fmt.Errorf("the field holds %s, not %s", safetext.Quote(r.Value, 200), safetext.Quote(*text, 200)))
}
