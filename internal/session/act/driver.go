// Package act runs an agent's loop on a session: it acts, waits for the page to settle,
// and returns what changed in the same reply. It also keeps track of pop-ups.
package act

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/locate"
	"github.com/underpaint/underpaint/internal/session/observe"
	"github.com/underpaint/underpaint/internal/session/recording"
	"github.com/underpaint/underpaint/internal/session/screenshot"
	"github.com/underpaint/underpaint/page"
)

// Driver serves one session. It is not safe for concurrent use.
type Driver struct {
	// Downloads returns those that have not been reported yet.
	Downloads func(context.Context) []browser.Download
	// Recorder, unless nil, hears of each step.
	Recorder *recording.Recorder

	tabs *tabs
	// use makes a page the session's own, and returns its executor.
	use func(*page.Page) *executor.Executor

	page        *page.Page
	executor    *executor.Executor
	observer    *observe.Observer
	screenshots *screenshot.Taker
	// downloaded holds what has been reported since the last batch began.
	downloaded []browser.Download
	// shown is set once a whole observation has been handed out.
	shown bool
}

// New returns a driver for a session's first page. It calls use whenever it goes to another tab.
func New(p *page.Page, e *executor.Executor, use func(*page.Page) *executor.Executor) *Driver {
	return &Driver{tabs: newTabs(p), use: use, page: p, executor: e, observer: observe.New(p), screenshots: screenshot.New(p)}
}

// WatchPopups has the driver instrument and report the tabs that its pages open from now on.
func (d *Driver) WatchPopups() { d.tabs.discover(d.page) }

// Close lets go of every tab but the current one, and leaves them open.
func (d *Driver) Close() { d.tabs.close() }

// Observe makes an observation of the current tab, with any notices of the others.
func (d *Driver) Observe(ctx context.Context, options observe.Options) (observe.Observation, error) {
	d.leaveClosed()
	if options.Ref != "" {
		if err := d.observer.Prime(ctx); err != nil {
			return observe.Observation{}, err
		}
	}
	defer func() { d.observer.Confirm(ctx) }()
	if err := d.observer.AwaitFirst(ctx); err != nil {
		return observe.Observation{}, err
	}
	// If the press is refused, the canvas's summary still says how to turn the semantics on.
	pressed := locate.TurnOnSemantics(ctx, d.page, func(ref string) bool {
		report, _ := d.executor.Run(ctx, []executor.Action{{Act: "click", Ref: ref}}, executor.Options{})
		return report.Steps[0].Dispatch != executor.NotSent
	})
	// A batch may have made a baseline that no one has seen.
	options.Whole = options.Whole || !d.shown
	seen, err := d.look(ctx, options)
	switch {
	case pressed && err != nil:
		err = fmt.Errorf("%w (%s)", err, locate.SemanticsNote)
	case pressed:
		seen.Text = locate.SemanticsNote + "\n" + seen.Text
	}
	return seen, err
}

func (d *Driver) look(ctx context.Context, options observe.Options) (observe.Observation, error) {
	seen, err := d.observer.Look(ctx, options)
	if errors.Is(err, page.ErrClosed) && d.leaveClosed() {
		seen, err = d.observer.Look(ctx, observe.Options{Tokens: options.Tokens})
	}
	if err != nil {
		return seen, err
	}
	d.shown = d.shown || (seen.Whole && options.Ref == "")
	if seen.Tabs = d.notices(ctx); len(seen.Tabs) > 0 {
		seen.Text = strings.Join(append(seen.Tabs, seen.Text), "\n")
	}
	return seen, nil
}

// notices returns a line for each thing that has happened beside the page: to other tabs, and to downloads.
func (d *Driver) notices(ctx context.Context) []string {
	var lines []string
	if d.Downloads != nil {
		for _, file := range d.Downloads(ctx) {
			d.downloaded, lines = append(d.downloaded, file), append(lines, browser.DescribeDownload(file))
		}
	}
	return append(d.tabs.report(d.observer.Redact), lines...)
}

// Screenshot takes a picture of the current tab.
func (d *Driver) Screenshot(ctx context.Context, options screenshot.Options) (screenshot.Picture, error) {
	d.leaveClosed()
	err := options.Validate()
	if err == nil && options.Ref != "" {
		err = d.observer.Prime(ctx)
	}
	if err == nil {
		err = d.observer.AwaitFirst(ctx)
	}
	if err != nil {
		return screenshot.Picture{}, err
	}
	return d.screenshots.Take(ctx, options)
}

// leaveClosed goes back to the opener of a pop-up that has closed, and reports whether it did.
func (d *Driver) leaveClosed() bool {
	if !errors.Is(d.page.Err(), page.ErrClosed) {
		return false
	}
	opener := d.tabs.fallback()
	if opener != nil {
		d.enter(opener)
	}
	return opener != nil
}

func (d *Driver) enter(next *tab) {
	d.tabs.enter(next)
	next.page.Send("Page.bringToFront", nil)
	if next.page == d.page {
		return
	}
	d.page, d.executor = next.page, d.use(next.page)
	d.observer, d.screenshots = d.observer.MoveTo(next.page), screenshot.New(next.page)
}
