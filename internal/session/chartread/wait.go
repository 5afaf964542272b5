package chartread

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync/atomic"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

const (
	pollPeriod = 50 * time.Millisecond
	// mostRounds is how often charts are read again because a request ended meanwhile. Some pages poll for ever.
	mostRounds = 3
	// indicatorGrace is how long a sign of loading is waited on while nothing else is under way.
	indicatorGrace = 2 * time.Second
)

// limits says for how many milliseconds each kind of activity is waited on.
type limits struct {
	// request and timer are the oldest request and the longest timer that count.
	request, timer float64
	// network is the age of a document past which other traffic, such as a script's, does not count.
	// Up to the age fresh, a document is waited on with no sign at all.
	network, fresh float64
	// onlyCode means that other traffic counts only if it may bring code.
	onlyCode bool
}

// A page that lacks a chart gets more time than one that looks finished.
var (
	whenFinished = limits{request: 10_000, timer: 3000, network: 3000, onlyCode: true}
	whenLacking  = limits{request: 1e9, timer: 10_000, network: 10_000}
	whenEmpty    = limits{request: 1e9, timer: 10_000, network: 10_000, fresh: 1500}
)

var loadingText = regexp.MustCompile(`(?i)^\W*loading\b.{0,30}$`)

// activity is what the documents of a page are waiting for, as js/loading.js reports it. Times are in milliseconds.
type activity struct {
	Age      float64   `json:"age"`
	Answered int       `json:"answered"`
	Requests []float64 `json:"requests"`
	Timers   []float64 `json:"timers"`
	// Indicator is a sign that says "loading", and Placeholder an empty box of a chart's size.
	Indicator   bool `json:"indicator"`
	Placeholder bool `json:"placeholder"`
	Lazy        bool `json:"lazy"`
	// Code means that a script may still be on its way.
	Code bool `json:"code"`
}

func activityOf(ctx context.Context, p *page.Page) (all activity, err error) {
	frames, err := eachFrame[activity](ctx, p, "loading.state")
	for i, a := range frames {
		if i == 0 || a.Age < all.Age {
			all.Age = a.Age
		}
		all.Answered, all.Requests, all.Timers = all.Answered+a.Answered, append(all.Requests, a.Requests...), append(all.Timers, a.Timers...)
		all.Indicator, all.Placeholder, all.Lazy = all.Indicator || a.Indicator, all.Placeholder || a.Placeholder, all.Lazy || a.Lazy
		all.Code = all.Code || a.Code
	}
	return all, err
}

func (a activity) underWay(within limits, networkIdle bool) bool {
	return slices.ContainsFunc(a.Requests, func(age float64) bool { return age < within.request }) ||
		slices.ContainsFunc(a.Timers, func(delay float64) bool { return delay <= within.timer }) ||
		a.Age < within.fresh || a.Age < within.network && !networkIdle && (a.Code || !within.onlyCode)
}

// IsLoading reports whether a page, which shows some drawings, may be waiting for more to draw.
func IsLoading(ctx context.Context, p *page.Page, lists []tap.List) bool {
	now, err := activityOf(ctx, p)
	return err != nil || now.Indicator || now.underWay(whenFinished, true) || slices.ContainsFunc(lists, saysLoading)
}

// readLoaded reads the page once the requests and timers that it is waiting for have ended.
func (j *job) readLoaded(ctx context.Context) error {
	idle, stop := j.watchNetwork()
	defer stop()
	within, quietSince := whenFinished, time.Now()
	for rounds := 0; ; {
		before, err := j.await(ctx, within, idle)
		var after activity
		if err == nil {
			j.lists, err = j.reader.Read(ctx, tap.Options{Labels: true, SVG: true})
		}
		if err == nil {
			after, err = activityOf(ctx, j.page)
		}
		if errors.Is(err, page.ErrNavigated) && time.Now().Before(j.deadline) {
			err = j.page.Loaded(ctx)
			if err == nil {
				continue
			}
		}
		if err != nil {
			return err
		}
		j.reading, j.lazy = chart.ReadPage(j.lists), after.Lazy
		indicator := after.Indicator || slices.ContainsFunc(j.lists, saysLoading)
		switch within = whenFinished; {
		case len(j.reading.Charts) == 0 && !j.lazy:
			within = whenEmpty
		case indicator || after.Placeholder || !j.reading.Complete || slices.ContainsFunc(j.lists, isBlank):
			within = whenLacking
		}
		busy := after.Answered != before.Answered || after.underWay(within, idle.Load())
		if busy {
			rounds, quietSince = rounds+1, time.Now()
		}
		again := busy && (rounds <= mostRounds || indicator) || indicator && time.Since(quietSince) < indicatorGrace
		if !again || time.Now().After(j.deadline) {
			j.unfinished = whyUnfinished(after, indicator)
			return nil
		}
		if err := pause(ctx, pollPeriod); err != nil {
			return err
		}
	}
}

// await returns the page's activity once none is under way, or at the deadline.
func (j *job) await(ctx context.Context, within limits, idle *atomic.Bool) (activity, error) {
	for {
		now, err := activityOf(ctx, j.page)
		if err != nil || !now.underWay(within, idle.Load()) || time.Now().After(j.deadline) {
			return now, err
		}
		if err := pause(ctx, pollPeriod); err != nil {
			return now, err
		}
	}
}

func whyUnfinished(a activity, indicator bool) string {
	switch {
	case indicator:
		return "the page still shows that it is loading"
	case len(a.Requests) > 0 && slices.Max(a.Requests) > 1000:
		return fmt.Sprintf("the page may still be loading: a request has had no answer for %.0f s", slices.Max(a.Requests)/1000)
	}
	return ""
}

func saysLoading(list tap.List) bool {
	return len(list.Shapes) < 30 && slices.ContainsFunc(list.Texts, func(text tap.Text) bool { return loadingText.MatchString(text.Text) })
}

func isBlank(list tap.List) bool {
	return !list.NoStream && len(list.Shapes)+len(list.Texts)+len(list.Images) == 0
}

// watchNetwork tells whether the document's first traffic has ended. The browser repeats that event for a late listener.
func (j *job) watchNetwork() (idle *atomic.Bool, stop func()) {
	idle = new(atomic.Bool)
	unsubscribe := j.page.Subscribe(func(method string, params json.RawMessage) {
		var event struct {
			Frame string `json:"frameId"`
			Name  string `json:"name"`
		}
		if method == "Page.lifecycleEvent" && json.Unmarshal(params, &event) == nil && event.Frame == j.page.ID() {
			idle.Store(event.Name == "networkIdle" || idle.Load() && event.Name != "init")
		}
	})
	j.page.Send("Page.setLifecycleEventsEnabled", map[string]bool{"enabled": true})
	return idle, func() {
		unsubscribe()
		j.page.Send("Page.setLifecycleEventsEnabled", map[string]bool{"enabled": false})
	}
}

// awaitSelector waits until any element that matches is shown, in any frame.
func (j *job) awaitSelector(ctx context.Context, selector string) error {
	const mostMatches = 100
	for selector != "" {
		var shown, malformed bool
		err := j.page.Broadcast(ctx, "queries.find", func(_ *page.Frame, result func(any) error) {
			var matches []struct {
				Shown bool `json:"shown"`
			}
			malformed = malformed || result(&matches) == nil && matches == nil
			for _, match := range matches {
				shown = shown || match.Shown
			}
		}, selector, mostMatches)
		switch {
		case err != nil || shown:
			return err
		case malformed:
			return fault.Input("%s %s is not a valid CSS selector", fault.Option("wait-for"), safetext.Quote(selector, 100))
		case time.Now().After(j.deadline):
			return fmt.Errorf("nothing that matches %s was shown within %s", safetext.Quote(selector, 100), j.page.Timeout())
		}
		if err := pause(ctx, pollPeriod); err != nil {
			return err
		}
	}
	return nil
}
