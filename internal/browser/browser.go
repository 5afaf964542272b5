package browser

import (
	"context"
	"sync"
)

// Browser is a connection, and what stands behind it: our own process, a Grid's session, or someone else's browser.
type Browser struct {
	*Conn

	pid int
	// end ends the browser. It is nil for one that we only attached to.
	end func() error
	// quit lets a browser save its profile, before the connection ends. It is nil where there is nothing to save.
	quit func()
	// context is the browser context of new tabs, or empty for the default one.
	context string
	// Downloads follows what its pages download. Whoever calls WatchDownloads sets it.
	Downloads *Downloads

	closing  sync.Once
	closeErr error
}

// PID returns the process id of a launched browser, and 0 for any other.
func (b *Browser) PID() int { return b.pid }

// Attached reports whether the browser is someone else's, and so outlives the connection.
func (b *Browser) Attached() bool { return b.end == nil }

// NewTab opens a blank tab and returns its id.
func (b *Browser) NewTab(ctx context.Context, ownWindow bool) (string, error) {
	return newTab(ctx, b.Conn, b.context, ownWindow)
}

// Close ends the connection, and any browser but an attached one.
func (b *Browser) Close() error {
	b.closing.Do(func() {
		b.Downloads.Close()
		if b.quit != nil {
			b.quit()
		}
		b.Conn.Close()
		if b.end != nil {
			b.closeErr = b.end()
		}
	})
	return b.closeErr
}
