package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

func validateGoto(a Action) error {
	address, err := url.Parse(strings.TrimSpace(a.URL))
	switch {
	case strings.TrimSpace(a.URL) == "":
		return errors.New(`it needs a "url"`)
	case err != nil:
		return fmt.Errorf("%s is not a URL", safetext.Quote(a.URL, 100))
	case !slices.Contains([]string{"", "http", "https", "file", "about", "data"}, address.Scheme):
		return fmt.Errorf("cannot go to %s: a URL starts with http://, https://, file://, about: or data:, or is relative", safetext.Quote(a.URL, 100))
	}
	return nil
}

// navigate opens a URL, which may be relative to the page's own.
func (b *batch) navigate(ctx context.Context, a Action) Step {
	address, err := b.absolute(ctx, strings.TrimSpace(a.URL))
	if err == nil && b.options.AllowURL != nil {
		err = b.options.AllowURL(address)
	}
	if err != nil {
		return failed(NotSent, err)
	}
	return arrival(b.page.Navigate(ctx, address))
}

// reload loads the page again, which puts all of its drawing on record after a late attach.
func (b *batch) reload(ctx context.Context, _ Action) Step { return arrival(b.page.Reload(ctx)) }

func arrival(err error) Step {
	var dialog *page.Dialog
	switch {
	case err == nil:
		return Step{Dispatch: Sent}
	case errors.As(err, &dialog):
		return Step{Dispatch: Sent, Note: dialog.Error()}
	case errors.Is(err, fault.ErrInput):
		return failed(Sent, err)
	default:
		return failed(Unknown, err)
	}
}

func (b *batch) absolute(ctx context.Context, address string) (string, error) {
	if err := b.page.Err(); err != nil {
		return "", err
	}
	reference, err := url.Parse(address)
	if err != nil || reference.IsAbs() {
		return address, err
	}
	current, err := b.page.URL(ctx)
	if err != nil {
		return "", err
	}
	base, err := url.Parse(current)
	if err != nil || base.Opaque != "" {
		return "", fault.Input("%s is relative, and this page has no address to start from", safetext.Quote(address, 100))
	}
	return base.ResolveReference(reference).String(), nil
}

// answer accepts or dismisses the dialog that is open, or that opens in a moment.
func (b *batch) answer(ctx context.Context, a Action) Step {
	var dialog *page.Dialog
	if b.untilFound(ctx, 20*time.Millisecond, func() error {
		if dialog = b.page.Dialog(); dialog == nil {
			return page.ErrNoMatch
		}
		return nil
	}) != nil {
		return failed(NotSent, cmp.Or(context.Cause(ctx), errors.New("no dialog is open")))
	}
	if a.Accept == nil && a.Text == nil && dialog.Kind != "alert" {
		return failed(NotSent, fault.Input(`the %s %s needs "accept": true or false`, dialog.Kind, safetext.Quote(dialog.Message, 200)))
	}
	accept, verb := a.Accept == nil || *a.Accept, "dismissed"
	if accept {
		verb = "accepted"
	}
	if err := b.page.Answer(ctx, accept, *cmp.Or(a.Text, &dialog.Default)); err != nil {
		return failed(Unknown, err)
	}
	return Step{Dispatch: Sent, Note: fmt.Sprintf("%s %s %s", verb, dialog.Kind, safetext.Quote(dialog.Message, 200))}
}
