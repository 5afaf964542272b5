package act

import (
	"context"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/tap"
)

var refPattern = regexp.MustCompile(`^e[1-9]\d*$`)

// Click clicks the one thing that has a name: a ref, an object or a text on a canvas, or else a control.
func (d *Driver) Click(ctx context.Context, name string, options Options) (Outcome, error) {
	if strings.TrimSpace(name) == "" {
		return Outcome{}, fault.Input("the name to click is empty")
	}
	click := executor.Action{Act: "click", Name: name}
	if refPattern.MatchString(name) {
		d.leaveClosed()
		if err := errors.Join(options.Validate(), d.observer.Prime(ctx)); err != nil {
			return Outcome{}, err
		}
		number, _ := strconv.Atoi(name[1:])
		switch field := d.drawnAs(ctx, name); {
		case field == "":
			click = executor.Action{Act: "click", Ref: name}
		case number <= d.page.RefCount():
			return Outcome{}, fault.Input(`%[1]q is ambiguous: it is a ref, and also a canvas's %[2]s; `+
				`use act with {"act":"click","ref":%[1]q} or {"act":"click",%[2]q:%[1]q}`, name, field)
		}
	}
	return d.Run(ctx, []executor.Action{click}, options)
}

// drawnAs says whether a canvas has a "text" or an "object" with a name, as a chess board has "e2".
func (d *Driver) drawnAs(ctx context.Context, name string) string {
	if texts, _ := tap.NewReader(d.page).FindIn(ctx, name, tap.Options{Settle: -1}); len(texts) > 0 {
		return "text"
	}
	if _, _, err := gl.Lookup(ctx, d.page, name, nil); err == nil || errors.Is(err, gl.ErrAmbiguous) {
		return "object"
	}
	return ""
}
