// Package page is an instrumented browser tab: its frames and workers, the scripts
// injected into them, refs to its elements, and where those are on screen.
package page

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/go-rod/rod"

	"github.com/underpaint/underpaint/internal/browser"
)

// DefaultTimeout bounds each wait for the page when Options sets no other.
const DefaultTimeout = 30 * time.Second

// Options says how to instrument a tab.
//
// Deprecated: internal plumbing. Use underpaint.Open.
type Options struct {
	Scripts []Script
	// Timeout bounds each wait for the page.
	Timeout time.Duration
}

// Page is an instrumented tab. It is safe for concurrent use.
type Page struct {
	conn    *browser.Conn
	id      string
	root    string // the tab's own protocol session
	world   string // the isolated world's name
	options Options
	release func()
	closing sync.Once

	mu        sync.Mutex
	sessions  map[string]*session
	frames    []*Frame
	parents   map[string]string
	refs      map[string]*Element
	lastRef   int
	initCalls []*initCall
	listeners []*listener
	dialog    *Dialog
	// loading is set while a dialog holds up the load that Navigate was waiting for.
	loading bool
	ratio   float64
	failure error
	// stopped is closed while the page cannot answer: it has failed, or a dialog is open.
	stopped chan struct{}
	// changed is closed and replaced whenever the frames change.
	changed chan struct{}
}

// Open instruments the tab with the given id.
//
// Deprecated: internal plumbing. Use underpaint.Open.
func Open(ctx context.Context, conn *browser.Conn, id string, options Options) (*Page, error) {
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, options.Timeout, ErrUnresponsive)
	defer cancel()
	root, err := browser.AttachTab(ctx, conn, id)
	if err != nil {
		return nil, err
	}
	p := &Page{
		conn: conn, id: id, root: root, world: "underpaint-" + root, options: options,
		sessions: map[string]*session{}, parents: map[string]string{}, refs: map[string]*Element{},
		stopped: make(chan struct{}), changed: make(chan struct{}),
	}
	p.release = conn.Subscribe(p.handle)
	// A tab in the background takes one move in five seconds.
	p.Send("Page.bringToFront", nil)
	p.Send("Emulation.setFocusEmulationEnabled", params{"enabled": true})
	p.mu.Lock()
	ready := p.instrument(p.root)
	p.mu.Unlock()
	if err = p.Wait(ctx, ready, nil); err == nil {
		err = p.Ready(ctx)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// FromRod instruments a caller's own rod page, over that page's connection.
// Closing the result leaves the page and its browser as they were.
//
// Deprecated: internal plumbing. Use underpaint.FromRod.
func FromRod(ctx context.Context, tab *rod.Page, options Options) (*Page, error) {
	conn := browser.Borrow(tab.Browser())
	p, err := Open(ctx, conn, string(tab.TargetID), options)
	if err != nil {
		conn.Close()
		return nil, err
	}
	unsubscribe := p.release
	p.release = func() {
		unsubscribe()
		conn.Close()
	}
	return p, nil
}

// ID returns the browser's id for the tab.
func (p *Page) ID() string { return p.id }

// Conn returns the connection to the tab's browser.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (p *Page) Conn() *browser.Conn { return p.conn }

// Sibling instruments another tab of the same browser, such as a pop-up, with the same options.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (p *Page) Sibling(ctx context.Context, id string) (*Page, error) {
	return Open(ctx, p.conn, id, p.options)
}

// Timeout returns the bound on each wait for the page.
func (p *Page) Timeout() time.Duration { return p.options.Timeout }

// Close lets go of the tab and leaves it open.
func (p *Page) Close() {
	p.closing.Do(func() {
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		_ = browser.Detach(p.conn, p.root).Wait(ctx, nil)
		p.release()
		p.mu.Lock()
		defer p.mu.Unlock()
		p.fail(ErrClosed)
	})
}

// Err reports why the page cannot answer now: it is closed, has crashed, or shows a *Dialog.
func (p *Page) Err() error {
	select {
	case <-p.conn.Done():
		return browser.ErrGone
	default:
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.failure == nil && p.dialog != nil {
		return p.dialog
	}
	return p.failure
}

// SetViewport gives the page a size in CSS pixels and a pixel ratio, until Close. A ratio of 0 keeps the last one, or the screen's.
func (p *Page) SetViewport(ctx context.Context, width, height int, ratio float64) error {
	p.mu.Lock()
	ratio = cmp.Or(ratio, p.ratio)
	p.ratio = ratio
	p.mu.Unlock()
	metrics := params{"width": width, "height": height, "deviceScaleFactor": ratio, "mobile": false}
	if width > 0 {
		// A headless browser's screen is 800x600, and pages take a screen that small for a phone's.
		metrics["screenWidth"], metrics["screenHeight"] = max(width, 1920), max(height, 1080)
	}
	return p.Command(ctx, "Emulation.setDeviceMetricsOverride", metrics, nil)
}

// fail records that the page is lost. The lock is held.
func (p *Page) fail(cause error) {
	if p.failure == nil {
		p.failure = cause
	}
	p.stop()
	for id := range p.sessions {
		p.conn.Abandon(id, cause)
	}
}

// stop wakes every wait. The lock is held.
func (p *Page) stop() {
	select {
	case <-p.stopped:
	default:
		close(p.stopped)
	}
}
