package act

import (
	"context"
	"regexp"
	"strings"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/fault"
)

var refPattern = regexp.MustCompile(`^e[1-9]\d*$`)

// Click clicks the one thing that has a name: a ref, an object or a text on a canvas, or else a control.
func (d *Driver) Click(ctx context.Context, name string, options Options) (Outcome, error) {
	if strings.TrimSpace(name) == "" {
		return Outcome{}, fault.Input("the name to click is empty")
	}
	if refPattern.MatchString(name) {
		return d.Run(ctx, []executor.Action{{Act: "click", Ref: name}}, options)
	}
	return d.Run(ctx, []executor.Action{{Act: "click", Name: name}}, options)
}
