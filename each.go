package underpaint

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/session/request"
	"github.com/underpaint/underpaint/page"
)

// MaxJobs is the most pages that Each works on at once.
const MaxJobs = 64

// Each opens every URL in a tab of its own, jobs at a time, spread over the browsers that the
// options describe, and calls visit with its index and its session, or with why it did not open.
// Calls run concurrently, and the tab closes when visit returns.
//
// A browser that dies is launched or attached anew, and one that cannot be reached leaves its share
// to the others. A grid gives each job a browser of its own, as far as its slots go.
// The error is the context's, or says that there was no browser to work with.
func Each(ctx context.Context, browsers []Options, urls []string, jobs int, visit func(index int, s *Session, err error)) error {
	if jobs < 1 || jobs > MaxJobs {
		return fault.Input("--jobs is %d; it must be 1 to %d", jobs, MaxJobs)
	}
	if len(browsers) == 0 {
		browsers = []Options{{}}
	}
	var shared []*host
	for _, options := range browsers {
		if err := options.Validate(); err != nil {
			return err
		}
		options.Timeout = cmp.Or(options.Timeout, page.DefaultTimeout)
		shared = append(shared, &host{options: options})
	}
	list := &pageList{urls: urls, visit: visit}
	list.wanted, list.allTaken = context.WithCancel(ctx)
	defer list.allTaken()
	unreachable, errs := make([]error, min(jobs, len(urls))), make([]error, jobs)
	var workers sync.WaitGroup
	for worker := range unreachable {
		workers.Go(func() {
			var hosts, own []*host
			for i := range shared {
				h := shared[(worker+i)%len(shared)]
				if h.options.Grid != "" {
					h = &host{options: h.options}
					own = append(own, h)
				}
				hosts = append(hosts, h)
			}
			unreachable[worker] = list.work(ctx, hosts)
			errs[worker] = closeHosts(own)
		})
	}
	workers.Wait()

	errs = slices.Concat(errs, []error{closeHosts(shared), context.Cause(ctx)})
	if list.wanted.Err() == nil && len(urls) > 0 {
		// Every worker has run out of browsers.
		for index, ok := list.take(); ok; index, ok = list.take() {
			visit(index, nil, unreachable[0])
		}
		return unreachable[0]
	}
	return errors.Join(errs...)
}

// pageList hands out the pages of Each.
type pageList struct {
	urls  []string
	visit func(index int, s *Session, err error)
	taken atomic.Int64
	// wanted ends when no page is left for another browser.
	wanted   context.Context
	allTaken func()
}

func (l *pageList) take() (index int, ok bool) {
	taken := int(l.taken.Add(1))
	if taken >= len(l.urls) {
		l.allTaken()
	}
	return taken - 1, taken <= len(l.urls)
}

// work visits pages until none is left, or returns why it has no browser.
// It gets a browser before it takes a page, so that no page waits in a grid's queue while another browser is free.
func (l *pageList) work(ctx context.Context, hosts []*host) error {
	for l.wanted.Err() == nil {
		h, b, err := firstConnected(l.wanted, hosts)
		if err != nil {
			return err
		}
		index, ok := l.take()
		if !ok {
			break
		}
		visit := func(s *Session) { l.visit(index, s, nil) }
		url, err := request.URL(l.urls[index], request.AnyFile)
		if err == nil {
			err = h.visit(ctx, b, url, visit)
		}
		// A page whose browser died before it had opened gets one more.
		if errors.Is(err, browser.ErrGone) {
			if h, b, err = firstConnected(ctx, hosts); err == nil {
				err = h.visit(ctx, b, url, visit)
			}
		}
		if err != nil {
			l.visit(index, nil, err)
		}
	}
	return nil
}

// host is one browser that pages share.
type host struct {
	options Options

	mu      sync.Mutex
	browser *browser.Browser
	// failure is why it could not be reached, after which it is not tried again.
	failure error
}

func firstConnected(ctx context.Context, hosts []*host) (*host, *browser.Browser, error) {
	var first error
	for _, h := range hosts {
		b, err := h.connected(ctx)
		if err == nil {
			return h, b, nil
		}
		first = cmp.Or(first, err)
	}
	return nil, nil, first
}

func (h *host) connected(ctx context.Context) (_ *browser.Browser, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.dropDead(); h.browser != nil || h.failure != nil {
		return h.browser, h.failure
	}
	if h.browser, err = connect(ctx, h.options); ctx.Err() == nil {
		h.failure = err
	}
	return h.browser, err
}

// dropDead cleans up after a browser that has died. Its pages have reported that.
func (h *host) dropDead() {
	if h.browser == nil {
		return
	}
	select {
	case <-h.browser.Done():
		_ = h.browser.Close()
		h.browser = nil
	default:
	}
}

func closeHosts(hosts []*host) (err error) {
	for _, h := range hosts {
		if h.dropDead(); h.browser != nil {
			err = errors.Join(err, h.browser.Close())
		}
	}
	return err
}

// visit opens a URL in a tab of its own and calls visit, or returns why it did not open.
func (h *host) visit(ctx context.Context, b *browser.Browser, url string, visit func(*Session)) error {
	// A tab is made to the end even after a cancellation, or it could not be closed.
	bounded := func() (context.Context, context.CancelFunc) {
		return context.WithTimeoutCause(context.WithoutCancel(ctx), h.options.Timeout, page.ErrUnresponsive)
	}
	opening, cancel := bounded()
	defer cancel()
	// In a window of its own the tab is never in the background, where pages stop drawing.
	tab, err := b.NewTab(opening, true)
	if err != nil {
		return err
	}
	s, options := &Session{downloads: b.Downloads, sharedTab: tab}, h.options
	defer func() {
		closing, cancel := bounded()
		defer cancel()
		_ = b.CloseTab(closing, tab)
		_ = s.Close()
	}()
	options.URL = url
	if err := s.instrument(ctx, b.Conn, tab, options, b.Attached()); err != nil {
		return err
	}
	visit(s)
	return nil
}
