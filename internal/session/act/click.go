package act

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

var refPattern = regexp.MustCompile(`^e[1-9]\d*$`)

// Click clicks the one thing that has a name: a ref, a scene object, a text on a canvas, or else a control.
func (d *Driver) Click(ctx context.Context, name string, options Options) (Outcome, error) {
	if strings.TrimSpace(name) == "" {
		return Outcome{}, fault.Input("the name to click is empty")
	}
	if refPattern.MatchString(name) {
		return d.Run(ctx, []executor.Action{{Act: "click", Ref: name}}, options)
	}
	d.leaveClosed()
	if err := errors.Join(options.Validate(), d.observer.Prime(ctx)); err != nil {
		return Outcome{}, err
	}
	byText := []executor.Action{{Act: "click", Text: &name}}
	if !d.hasScene(ctx) {
		return d.Run(ctx, byText, options)
	}
	target, notFound := gl.Find(ctx, d.page, name, nil)
	if !errors.Is(notFound, gl.ErrUnknown) {
		return d.run(ctx, []executor.Action{{Act: "click", Object: name, Target: target}}, options, notFound)
	}
	outcome, err := d.Run(ctx, byText, options)
	if errors.Is(err, page.ErrNoMatch) {
		err = fmt.Errorf("%w; %w", err, notFound)
		outcome.Text = joinLines(outcome.Text, message(notFound.Error()))
	}
	return outcome, err
}

// hasScene reports whether any canvas may have a scene graph behind it.
func (d *Driver) hasScene(ctx context.Context) bool {
	lists, _ := tap.NewReader(d.page).Read(ctx, tap.Options{Settle: -1})
	return slices.ContainsFunc(lists, func(list tap.List) bool { return list.Context != "2d" || len(list.Layers) > 0 })
}
