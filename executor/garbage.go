package executor

import (
	"context"
	"encoding/json"
	"time"

	"github.com/underpaint/underpaint/page"
)

// watchGarbage notes when the page asks for the pixels that verdicts have read to be freed; see js/readers.js.
func (e *Executor) watchGarbage() (stop func()) {
	return e.page.Listen("garbage", func(*page.Frame, json.RawMessage) { e.garbage.Store(true) })
}

// collectGarbage has the browser do so. It waits, as more input would keep the collection from its turn.
func (e *Executor) collectGarbage(ctx context.Context) {
	if e.garbage.Swap(false) {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		_ = e.page.Command(ctx, "HeapProfiler.collectGarbage", nil, nil) // the next event finds a page that is lost
	}
}
