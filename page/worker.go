package page

import (
	"context"
	"slices"
	"strings"
)

// Thread is a dedicated worker of the page.
type Thread struct {
	// URL is the worker's script.
	URL string

	page    *Page
	session string
}

// Workers returns the workers that are running now.
func (p *Page) Workers() []*Thread {
	p.mu.Lock()
	defer p.mu.Unlock()
	var threads []*Thread
	for _, s := range p.sessions {
		if s.worker != nil {
			threads = append(threads, s.worker)
		}
	}
	slices.SortFunc(threads, func(a, b *Thread) int { return strings.Compare(a.session, b.session) })
	return threads
}

// Call is Frame.Call for a worker.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (t *Thread) Call(ctx context.Context, method string, out any, args ...any) error {
	return t.page.start(t.session, params{}, method, args).Wait(ctx, out)
}

func (p *Page) startWorker(worker attachment) *Thread {
	p.conn.Send(worker.Session, "Runtime.evaluate", params{"expression": embedded("kernel")})
	if !worker.Paused {
		p.start(worker.Session, params{}, "kernel.markLate", nil)
	}
	p.conn.Send(worker.Session, "Runtime.evaluate", params{"expression": source(Worker, p.options.Scripts)})
	return &Thread{URL: worker.Target.URL, page: p, session: worker.Session}
}
