package act

import (
	"fmt"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/base/textfile"
	"github.com/underpaint/underpaint/internal/session/screenshot"
)

// The values of Options.Observe.
const (
	observeEnd  = "end"
	observeEach = "each"
	observeNone = "none"
)

const defaultImages = 3

// Options adjusts one batch.
type Options struct {
	// Observe says when to report what changed: at the "end", which is the default, after "each" step, or "none".
	Observe string
	// Tokens is the budget of each observation: 0 for the default, and negative for no limit.
	Tokens int
	// Images is how many pictures the screenshot steps may return: 0 means 3, and a negative number none.
	Images int
	// AllowURL, when set, can refuse the address of a goto or of a pop-up to follow.
	AllowURL func(url string) error
}

// Validate checks the options.
func (o Options) Validate() error {
	if !slices.Contains([]string{"", observeEnd, observeEach, observeNone}, o.Observe) {
		return fault.Input("observe is %s; it must be end, each or none", safetext.Quote(o.Observe, 40))
	}
	return nil
}

// validate checks a whole batch, so that a mistake in its last step does not leave it half done.
func validate(actions []executor.Action, options Options) error {
	if err := options.Validate(); err != nil {
		return err
	}
	if err := executor.Validate(actions); err != nil {
		return err
	}
	for i, action := range actions {
		var err error
		switch {
		case action.Files != nil:
			err = textfile.CheckRegular(action.Files...)
		case action.Act == "screenshot":
			err = screenshotOptions(action).Validate()
		case action.Act == "goto" && options.AllowURL != nil && strings.Contains(action.URL, "://"):
			err = options.AllowURL(action.URL)
		}
		if err != nil {
			return fmt.Errorf("action %d (%s): %w", i+1, action.Act, err)
		}
	}
	return nil
}

func screenshotOptions(action executor.Action) screenshot.Options {
	return screenshot.Options{Ref: action.Ref, Selector: action.Selector, Changed: action.Changed, MaxWidth: action.MaxWidth}
}
