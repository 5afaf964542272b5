package observe

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/underpaint/underpaint/page"
)

const (
	// quietPeriod is how long a document must stay still to count as settled.
	quietPeriod = 100 * time.Millisecond
	// settleBound is the longest wait for requests, mutations and animations.
	settleBound = 2 * time.Second
	// busyBound replaces it once a page has shown that it does not come to rest.
	busyBound  = 300 * time.Millisecond
	pollPeriod = 10 * time.Millisecond
)

// ErrLoading means that a navigation has begun and the server has not answered.
var ErrLoading = errors.New("the next page has not arrived yet: observe again later")

// A Watch follows the navigations and requests that input sets off.
type Watch struct {
	page        *page.Page
	unsubscribe func()
	bound       time.Duration

	mu         sync.Mutex
	navigating bool
	arrived    bool
	requests   map[string]bool
	// events counts what has begun or ended, to tell whether a quiet spell was really quiet.
	events atomic.Int64
}

// StartWatch begins to follow a page. Start it before the input, and close it when done.
func StartWatch(p *page.Page) *Watch {
	w := &Watch{page: p, bound: settleBound, requests: map[string]bool{}}
	w.unsubscribe = p.Subscribe(w.handle)
	p.Send("Network.enable", map[string]int{"maxTotalBufferSize": 1, "maxResourceBufferSize": 1, "maxPostDataSize": 1})
	return w
}

// Close ends the watch.
func (w *Watch) Close() {
	w.unsubscribe()
	w.page.Send("Network.disable", nil)
}

func (w *Watch) handle(method string, params json.RawMessage) {
	var event struct {
		Request string `json:"requestId"`
		Type    string `json:"type"`
		FrameID string `json:"frameId"`
		Frame   struct {
			ID string `json:"id"`
		} `json:"frame"`
	}
	if json.Unmarshal(params, &event) != nil {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	top := event.FrameID == w.page.ID() || event.Frame.ID == w.page.ID()
	switch {
	case method == "Network.requestWillBeSent" && (event.Type == "Fetch" || event.Type == "XHR" || event.Type == "Script"):
		w.requests[event.Request] = true
	case method == "Page.frameStartedLoading" && !top:
		w.requests[event.FrameID] = true
	case (method == "Network.loadingFinished" || method == "Network.loadingFailed") && w.requests[event.Request]:
		delete(w.requests, event.Request)
	case (method == "Page.frameStoppedLoading" || method == "Page.frameDetached") && !top:
		delete(w.requests, event.FrameID)
	case method == "Page.frameStartedLoading":
		w.navigating = true
	case method == "Page.frameStoppedLoading":
		w.navigating = false
	case method == "Page.frameNavigated" && top:
		w.navigating, w.arrived = false, true
		clear(w.requests)
	default:
		return
	}
	w.events.Add(1)
}

// Settle waits, within bounds, until no navigation, request, mutation or finite animation is under way.
// It reports whether the page came to rest.
func (w *Watch) Settle(ctx context.Context) (bool, error) {
	deadline, giveUp := time.Now().Add(w.bound), time.Now().Add(w.page.Timeout())
	for {
		arrived, err := w.awaitNavigation(ctx, giveUp)
		if err != nil {
			return false, err
		}
		if arrived {
			deadline = time.Now().Add(settleBound)
		}
		answered, err := w.until(ctx, deadline, func() bool { return len(w.requests) == 0 || w.navigating })
		if err != nil {
			return false, err
		}
		before := w.events.Load()
		still, err := w.quiet(ctx, max(time.Until(deadline), 2*quietPeriod))
		w.mu.Lock()
		active, leaving := w.events.Load() != before, w.navigating || w.arrived
		w.mu.Unlock()
		switch {
		case leaving && time.Now().Before(giveUp) && ctx.Err() == nil:
		case leaving && errors.Is(err, page.ErrUnresponsive):
			return false, ErrLoading
		case err != nil || !active || time.Now().After(deadline):
			rested := still && answered && !active
			if !rested && err == nil {
				w.bound = busyBound
			}
			return rested, err
		}
	}
}

// awaitNavigation waits for a navigation that is under way, and reports whether a new document has arrived.
func (w *Watch) awaitNavigation(ctx context.Context, giveUp time.Time) (arrived bool, err error) {
	ended, err := w.until(ctx, giveUp, func() bool {
		if !w.navigating {
			arrived, w.arrived = w.arrived, false
		}
		return !w.navigating
	})
	switch {
	case err != nil:
		return false, err
	case !ended:
		return false, ErrLoading
	case arrived:
		return true, w.page.Loaded(ctx)
	}
	return false, nil
}

// until waits for a condition, which it tests with the lock held, and reports whether that came in time.
func (w *Watch) until(ctx context.Context, deadline time.Time, holds func() bool) (bool, error) {
	for {
		if err := w.page.Err(); err != nil {
			return false, err
		}
		w.mu.Lock()
		held := holds()
		w.mu.Unlock()
		if held || time.Now().After(deadline) {
			return held, nil
		}
		select {
		case <-ctx.Done():
			return false, context.Cause(ctx)
		case <-time.After(pollPeriod):
		}
	}
}

func (w *Watch) quiet(ctx context.Context, bound time.Duration) (bool, error) {
	still := true
	err := w.page.Broadcast(ctx, "settle.quiet", func(_ *page.Frame, result func(any) error) {
		var settled bool
		still = still && (result(&settled) != nil || settled)
	}, quietPeriod.Milliseconds(), bound.Milliseconds())
	return still, err
}
