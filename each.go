package underpaint

import (
	"cmp"
	"context"
	"errors"
	"sync"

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
// to the others. The error is the context's, or says that there was no browser to work with.
func Each(ctx context.Context, browsers []Options, urls []string, jobs int, visit func(index int, s *Session, err error)) error {
	if jobs < 1 || jobs > MaxJobs {
		return fault.Input("--jobs is %d; it must be 1 to %d", jobs, MaxJobs)
	}
	if len(browsers) == 0 {
		browsers = []Options{{}}
	}
	var hosts []*host
	for _, options := range browsers {
		if err := options.validate(); err != nil {
			return err
		}
		options.Timeout = cmp.Or(options.Timeout, page.DefaultTimeout)
		hosts = append(hosts, &host{options: options})
	}
	queue := make(chan int, len(urls))
	for index := range urls {
		queue <- index
	}
	close(queue)
	var workers sync.WaitGroup
	for worker := range min(jobs, len(urls)) {
		workers.Go(func() {
			for index := range queue {
				if ctx.Err() == nil {
					visitOn(ctx, hosts, worker, urls[index], func(s *Session, err error) { visit(index, s, err) })
				}
			}
		})
	}
	workers.Wait()

	errs, unreachable := []error{context.Cause(ctx)}, 0
	for _, h := range hosts {
		if h.browser != nil {
			errs = append(errs, h.browser.Close())
		} else if h.failure != nil {
			unreachable++
		}
	}
	if unreachable == len(hosts) {
		return hosts[0].failure
	}
	return errors.Join(errs...)
}

// visitOn opens one URL on the first host that can be reached, starting from the worker's own.
func visitOn(ctx context.Context, hosts []*host, worker int, url string, visit func(*Session, error)) {
	url, err := request.URL(url, request.AnyFile)
	if err != nil {
		visit(nil, err)
		return
	}
	for i := range hosts {
		h := hosts[(worker+i)%len(hosts)]
		var b *browser.Browser
		if b, err = h.connected(ctx); err == nil {
			h.visit(ctx, b, url, visit)
			return
		}
	}
	visit(nil, err)
}

// host is one browser that pages share.
type host struct {
	options Options

	mu      sync.Mutex
	browser *browser.Browser
	// failure is why it could not be reached, after which it is not tried again.
	failure error
}

func (h *host) connected(ctx context.Context) (*browser.Browser, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.browser != nil {
		select {
		case <-h.browser.Done():
			_ = h.browser.Close()
			h.browser = nil
		default:
		}
	}
	if h.browser == nil && h.failure == nil {
		h.browser, h.failure = connect(ctx, h.options)
	}
	return h.browser, h.failure
}

func (h *host) visit(ctx context.Context, b *browser.Browser, url string, visit func(*Session, error)) {
	// A tab is made to the end even after a cancellation, or it could not be closed.
	bounded := func() (context.Context, context.CancelFunc) {
		return context.WithTimeoutCause(context.WithoutCancel(ctx), h.options.Timeout, page.ErrUnresponsive)
	}
	opening, cancel := bounded()
	defer cancel()
	// In a window of its own the tab is never in the background, where pages stop drawing.
	tab, err := b.NewTab(opening, true)
	if err != nil {
		visit(nil, err)
		return
	}
	s, options := &Session{}, h.options
	defer func() {
		closing, cancel := bounded()
		defer cancel()
		_ = b.CloseTab(closing, tab)
		_ = s.Close()
	}()
	options.URL = url
	if err := s.instrument(ctx, b.Conn, tab, options, options.CDP != ""); err != nil {
		visit(nil, err)
		return
	}
	visit(s, nil)
}
