// Package underpaint reads and drives what a web page draws below the DOM.
//
// Open returns a Session, the one API that Go programs, the command line and the MCP server all call.
package underpaint

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"

	"github.com/go-rod/rod"

	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/browser/tablock"
	"github.com/underpaint/underpaint/internal/session/act"
	"github.com/underpaint/underpaint/internal/session/chartread"
	"github.com/underpaint/underpaint/internal/session/liveview"
	"github.com/underpaint/underpaint/internal/session/observe"
	"github.com/underpaint/underpaint/internal/session/recording"
	"github.com/underpaint/underpaint/internal/session/request"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

// Session is one instrumented tab, and the browser around it.
type Session struct {
	browser   *browser.Browser // nil on a caller's rod page, and when sessions share it
	borrowed  *browser.Conn    // the way to a caller's rod page
	page      *page.Page
	executor  *executor.Executor
	driver    *act.Driver
	canvases  *tap.Reader
	viewport  image.Point // as the caller gave it; zero for the default
	ratio     float64     // likewise
	downloads *browser.Downloads
	sharedTab string // the tab, when sessions share the browser
	view      liveview.State
	lock      *tablock.Lock // nil in a browser that no one else can reach
	opened    string        // the address that led to the page, until something is done there
	recordTo  string        // the file of Record
	oneTab    bool          // pop-ups and downloads are another driver's
}

// scripts returns everything that is injected into a session's page.
func scripts() []page.Script {
	return slices.Concat(
		executor.Scripts(),
		easel.Scripts(),
		observe.Scripts(),
		recording.Scripts(),
		tap.Scripts(),
		gl.Scripts(),
		chartread.Scripts(),
	)
}

// Open launches or attaches to a browser and opens a page in it.
// The context bounds the opening alone; the session lasts until Close.
func Open(ctx context.Context, options Options) (*Session, error) {
	if options.Pipe != nil || options.Tab != "" {
		return openOver(ctx, options)
	}
	err := options.Validate()
	if err == nil && options.CDP != "" && options.StorageState != "" && options.URL == "" {
		err = fault.Input("--storage-state opens a tab of its own in an attached browser, so it needs --url")
	}
	if err == nil && options.URL != "" {
		options.URL, err = request.URL(options.URL, request.AnyFile)
	}
	if err != nil {
		return nil, err
	}
	options.Timeout = cmp.Or(options.Timeout, page.DefaultTimeout)
	s := &Session{}
	if s.browser, err = connect(ctx, options); err != nil {
		return nil, err
	}
	s.downloads = s.browser.Downloads
	if err := s.openTab(ctx, options); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// FromRod makes a session of a caller's own rod page. Close leaves that page and its browser open.
// What the page drew before this call is not on record until it reloads.
func FromRod(ctx context.Context, tab *rod.Page) (*Session, error) {
	s := &Session{borrowed: browser.Borrow(tab.Browser())}
	s.downloads = browser.WatchDownloads(s.borrowed)
	if err := s.instrument(ctx, s.borrowed, string(tab.TargetID), Options{Timeout: page.DefaultTimeout}, true); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Session) openTab(ctx context.Context, options Options) error {
	id, err := s.chooseTab(ctx, options)
	if err != nil {
		return err
	}
	return s.instrument(ctx, s.browser.Conn, id, options, s.browser.Attached())
}

// instrument takes over a tab, sizes it and opens the URL in it. Attached says that the browser is not ours.
func (s *Session) instrument(ctx context.Context, conn *browser.Conn, tab string, options Options, attached bool) error {
	if attached {
		locking, cancel := context.WithTimeoutCause(ctx, options.Timeout+tablock.Expiry, page.ErrUnresponsive)
		defer cancel()
		taken, err := tablock.Acquire(locking, conn, tab)
		if err != nil {
			return err
		}
		s.lock.Release()
		s.lock = taken
	}
	p, err := page.Open(ctx, conn, tab, page.Options{Scripts: scripts(), Timeout: options.Timeout})
	if err != nil {
		return err
	}
	s.use(p)
	size := options.Viewport
	s.viewport, s.ratio = size, options.PixelRatio
	if !attached {
		size = cmp.Or(size, defaultViewport)
	}
	if size != (image.Point{}) || options.PixelRatio != 0 {
		if err := p.SetViewport(ctx, size.X, size.Y, options.PixelRatio); err != nil {
			return err
		}
	}
	if options.URL == "" {
		return nil
	}
	s.opened = options.URL
	// A dialog at load is the page's to show, and the first action may answer it.
	if err := p.Navigate(ctx, options.URL); !errors.As(err, new(*page.Dialog)) {
		return err
	}
	return nil
}

func (s *Session) chooseTab(ctx context.Context, options Options) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, max(options.Timeout, page.DefaultTimeout), page.ErrUnresponsive)
	defer cancel()
	if options.CDP != "" && options.URL == "" {
		return s.browser.CurrentTab(ctx)
	}
	return s.browser.NewTab(ctx, false)
}

// use makes p the session's page, with fresh state for everything that reads or drives it.
func (s *Session) use(p *page.Page) {
	s.page = p
	s.view.Show(p)
	s.canvases = tap.NewReader(p)
	s.executor = executor.New(p)
	s.drive()
}

// Page returns the session's tab, for work below this API.
func (s *Session) Page() *page.Page { return s.page }

// Navigate opens a URL or a local file in the session's tab and waits for it to load.
func (s *Session) Navigate(ctx context.Context, url string) error {
	url, err := request.URL(url, request.AnyFile)
	if err != nil {
		return err
	}
	err = s.recorded(ctx, executor.Action{Act: "goto", URL: url}, func() error { return s.page.Navigate(ctx, url) })
	if err == nil {
		s.opened = url
	}
	return err
}

// Close ends a browser that the session launched or took from a grid. An attached browser stays open, with all its tabs.
func (s *Session) Close() error {
	s.view.Close()
	if s.driver != nil {
		s.driver.Close()
	}
	if s.page != nil {
		defer s.page.Close()
		if s.browser == nil || s.browser.Attached() {
			s.page.Close()
		}
	}
	s.lock.Release()
	if s.borrowed != nil {
		s.borrowed.Close()
	}
	if s.browser == nil {
		return nil
	}
	return s.browser.Close()
}
