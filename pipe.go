package underpaint

import (
	"cmp"
	"context"
	"errors"
	"reflect"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/page"
)

// openOver makes a session of one tab of a browser that another driver runs. The tab's size, its pop-ups
// and its downloads stay that driver's business.
func openOver(ctx context.Context, options Options) (*Session, error) {
	if options.Pipe == nil || options.Tab == "" || !reflect.DeepEqual(options, Options{Pipe: options.Pipe, Tab: options.Tab, Timeout: options.Timeout}) {
		return nil, fault.Input("Pipe and Tab go together, and take no other option but Timeout")
	}
	s := &Session{borrowed: browser.Over(options.Pipe), oneTab: true}
	p, err := page.Open(ctx, s.borrowed, options.Tab, page.Options{Scripts: scripts(), Timeout: cmp.Or(options.Timeout, page.DefaultTimeout)})
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.use(p)
	return s, nil
}
