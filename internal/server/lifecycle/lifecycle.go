// Package lifecycle manages a browser that outlives single calls, for the MCP server and the
// resident process. It gives callers their turns, and is the one path by which the browser closes.
package lifecycle

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/page"
)

const (
	// DefaultIdle is how long a browser stays open with nothing to do.
	DefaultIdle = 30 * time.Minute
	// LongestQueue is the longest that a call waits for its turn, unless it sets its own limit.
	LongestQueue = 10 * time.Minute
)

// Config says which browser to keep.
type Config struct {
	Options underpaint.Options
	// Idle closes the browser after this long without a call. Zero never does.
	Idle time.Duration
	// LastRef is the last ref that an earlier browser gave to the same caller. New ones come after it.
	LastRef int
}

// A Browser is launched by its first call, and never again once it has closed.
type Browser struct {
	config Config
	// alive ends, with a *Closed as its cause, as soon as closing begins.
	alive context.Context
	end   context.CancelCauseFunc
	// turn holds a token while a call uses the page.
	turn chan struct{}

	launching sync.Once
	launched  chan struct{}
	session   *underpaint.Session
	launchErr error

	closing  sync.Once
	closed   chan struct{}
	closeErr error

	mu        sync.Mutex
	page      *page.Page
	navigated string
	busy      string
	started   time.Time
	lastUsed  time.Time
	idle      *time.Timer
}

// New returns a browser that has not been launched yet.
func New(config Config) *Browser {
	b := &Browser{
		config: config, started: time.Now(), lastUsed: time.Now(),
		turn: make(chan struct{}, 1), launched: make(chan struct{}), closed: make(chan struct{}),
	}
	b.alive, b.end = context.WithCancelCause(context.Background())
	if config.Idle > 0 {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.idle = time.AfterFunc(config.Idle, b.expire)
	}
	return b
}

// Options returns what the browser is launched or attached with.
func (b *Browser) Options() underpaint.Options { return b.config.Options }

// Bind returns a context that also ends when the browser begins to close, with a *Closed as its cause.
func (b *Browser) Bind(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(b.alive, func() { cancel(context.Cause(b.alive)) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}

// A Turn is one call's exclusive use of the page.
type Turn struct {
	// Name is what Status reports the browser to be busy with.
	Name string
	// Timeout is the longest to wait for the calls ahead. Zero means LongestQueue.
	Timeout time.Duration
}

// Do runs work when the calls before it have finished. Work should stop when a context from Bind ends.
func (b *Browser) Do(ctx context.Context, turn Turn, work func(*underpaint.Session) error) error {
	if err := b.queue(ctx, turn.Timeout); err != nil {
		return err
	}
	b.recordTurn(turn.Name, nil)
	var session *underpaint.Session
	defer func() {
		b.recordTurn("", session)
		<-b.turn
	}()
	session, err := b.ready(ctx)
	if err != nil {
		return err
	}
	return work(session)
}

// Share runs work beside whichever call has the turn. It does not keep the browser from idling.
func (b *Browser) Share(ctx context.Context, work func(*underpaint.Session) error) error {
	session, err := b.ready(ctx)
	if err != nil {
		return err
	}
	return work(session)
}

func (b *Browser) queue(ctx context.Context, timeout time.Duration) error {
	if timeout == 0 {
		timeout = LongestQueue
	}
	select {
	case b.turn <- struct{}{}:
		return nil
	case <-b.alive.Done():
		return b.Err()
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(timeout):
		return fault.Environment("the page is still busy with %s after %s: try again later, or close it", b.CachedStatus().Busy, timeout)
	}
}

// ready launches the browser if no call has yet, and waits for that.
func (b *Browser) ready(ctx context.Context) (*underpaint.Session, error) {
	b.launching.Do(func() { go b.launch() })
	select {
	case <-b.launched:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if b.launchErr != nil {
		return nil, b.launchErr
	}
	if err := b.Err(); err != nil {
		return nil, err
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return b.session, nil
}

// launch is never cancelled: a browser that is half started is the hardest kind to end. Open bounds its own waits.
func (b *Browser) launch() {
	b.session, b.launchErr = underpaint.Open(context.Background(), b.config.Options)
	if b.launchErr != nil {
		b.end(&Closed{Reason: "it could not be opened", cause: b.launchErr})
		close(b.launched)
		_ = b.Close("")
		return
	}
	first := b.session.Page()
	first.ReserveRefs(b.config.LastRef)
	b.mu.Lock()
	b.page = first
	b.mu.Unlock()
	close(b.launched)
	select {
	case <-first.Conn().Done():
		_ = b.Close(Lost)
	case <-b.alive.Done():
	}
}

// recordTurn records the start or the end of a turn. Only the turn's holder may ask a session for its page.
func (b *Browser) recordTurn(busy string, session *underpaint.Session) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.busy, b.lastUsed = busy, time.Now()
	if session != nil {
		b.page = session.Page()
	}
	if b.idle != nil && b.alive.Err() == nil {
		b.idle.Reset(b.config.Idle)
	}
}

func (b *Browser) expire() {
	if status := b.CachedStatus(); status.Busy == "" && time.Since(status.LastUsed) >= b.config.Idle {
		_ = b.Close(fmt.Sprintf("it was idle for %s", b.config.Idle))
	}
}
