package executor

import (
	"context"
	"fmt"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// Invalid means that the step would have submitted a form which the browser rejects.
const Invalid Change = "invalid"

// mostViolations is how many fields a refusal names.
const mostViolations = 8

// submittable refuses a click or an Enter that would submit a form against its own rules.
func (t *target) submittable(ctx context.Context, a Action) error {
	byEnter := a.Act != "click"
	if a.Force || (byEnter && !isEnter(a.Key)) || (!byEnter && a.Button != "" && !strings.EqualFold(a.Button, "left")) {
		return nil
	}
	var violations []struct {
		ID      int    `json:"id"`
		Name    string `json:"name"`
		Message string `json:"message"`
	}
	if err := t.Frame.Call(ctx, page.Isolated, "forms.violations", &violations, t.ID, byEnter); err != nil || len(violations) == 0 {
		return asRefusal(err)
	}
	var list []string
	for _, v := range violations[:min(len(violations), mostViolations)] {
		ref := "hidden field"
		if v.ID != 0 {
			ref = t.Frame.Element(v.ID).Ref
		}
		list = append(list, fmt.Sprintf("%s %s: %s", ref, safetext.Quote(v.Name, 40), safetext.Quote(v.Message, 140)))
	}
	if rest := len(violations) - len(list); rest > 0 {
		list = append(list, fmt.Sprintf("and %d more", rest))
	}
	return &Refusal{Invalid, "the browser would reject this submit: " + strings.Join(list, "; ") + ` (if it is no submit, add "force")`}
}

func isEnter(key string) bool {
	events, err := chord(key)
	return err == nil && events[0].Key == "Enter"
}
