package recording

import (
	"context"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/session/observe"
	"github.com/underpaint/underpaint/tap"
)

// Resolver returns a test of whether an action's targets are on the page as it is now, each once. It sends no input.
func Resolver(ctx context.Context, session Session) (func(executor.Action) bool, error) {
	v, err := (&looker{session: session}).look(ctx)
	return func(a executor.Action) bool {
		if _, err := v.precondition(ctx, a); err != nil || (v.Dialog != nil) != (a.Act == "dialog") {
			return false
		}
		if c := v.controls.byRef(a.Ref); a.Ref != "" && (c == nil || slices.Contains(c.states, "disabled") && !a.Traits().Passive) {
			return false
		}
		if a.Text == nil || !isPointer(a) {
			return true
		}
		drawn, _ := tap.NewReader(session.Page()).FindIn(ctx, *a.Text, tap.Options{Settle: -1})
		called := slices.DeleteFunc(slices.Clone(v.Items), func(item observe.Item) bool { return !strings.EqualFold(item.Name, *a.Text) })
		return len(drawn) == 1 || len(called) == 1
	}, err
}
