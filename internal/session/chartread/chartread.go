// Package chartread reads the charts of a live page: it waits for their data, brings lazy ones into view,
// and on request checks them against their tooltips.
package chartread

import (
	"context"
	_ "embed" // for the scripts
	"time"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

var (
	//go:embed js/loading.js
	loadingScript string
	//go:embed js/scrolling.js
	scrollingScript string
	//go:embed js/hovering.js
	hoveringScript string
)

// childTimeout is how long a child frame has to answer.
const childTimeout = 3 * time.Second

// Scripts returns what has to be injected, after the tap's scripts.
func Scripts() []page.Script {
	return []page.Script{{Source: loadingScript + scrollingScript, World: page.Main}, {Source: hoveringScript, World: page.Isolated}}
}

// Options says how to read charts. The zero value sends no input.
type Options struct {
	// WaitFor is a CSS selector. Reading begins once an element that matches it is shown.
	WaitFor string
	// Verify hovers over the marks, and confirms or corrects the reading by their tooltips.
	Verify bool
}

// A job is one reading of a page.
type job struct {
	page     *page.Page
	reader   *tap.Reader
	executor *executor.Executor
	// deadline ends all waiting for data.
	deadline time.Time
	// scrolled says that the scroll positions are saved, and have to be put back.
	scrolled bool

	lists   []tap.List
	reading chart.Reading
	// lazy says that something out of view may draw once it is seen, and unfinished why the page may have more to draw.
	lazy       bool
	unfinished string
}

// Read returns the charts of a page with the lists that they were read from. It leaves the page scrolled as it was.
func Read(ctx context.Context, p *page.Page, reader *tap.Reader, input *executor.Executor, options Options) (chart.Reading, []tap.List, error) {
	j := &job{page: p, reader: reader, executor: input, deadline: time.Now().Add(p.Timeout())}
	defer j.restoreScroll(ctx)
	err := j.awaitSelector(ctx, options.WaitFor)
	if err == nil {
		err = j.readLoaded(ctx)
	}
	if err == nil && j.lazy {
		err = j.readLazy(ctx)
	}
	if err == nil && options.Verify {
		err = j.verify(ctx)
	}
	if j.unfinished != "" {
		j.reading.Doubt(j.unfinished)
	}
	return j.reading, j.lists, err
}

// eachFrame calls a main-world method in every document. A child frame that has gone or does not answer is passed over.
func eachFrame[T any](ctx context.Context, p *page.Page, method string) (results []T, err error) {
	for _, frame := range p.Frames() {
		result, err := call[T](ctx, frame, method)
		if err == nil {
			results = append(results, result)
		} else if frame.IsTop() {
			return nil, err
		}
	}
	return results, context.Cause(ctx)
}

func call[T any](ctx context.Context, frame *page.Frame, method string) (result T, err error) {
	if !frame.IsTop() {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, childTimeout)
		defer cancel()
	}
	err = frame.Call(ctx, page.Main, method, &result)
	return result, err
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(length):
		return nil
	}
}
