// Package lifecycle looks after a browser that outlives single calls, for the MCP server and the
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

// A Keeper holds one browser for one life. The first call launches it, and nothing does so again.
type Keeper struct {
	config Config
	// life ends, with a *Closed as its cause, as soon as closing begins.
	life context.Context
	end  context.CancelCauseFunc
	// turn holds a token while a call uses the page.
	turn chan struct{}

	launching sync.Once
	launched  chan struct{}
	session   *underpaint.Session
	launchErr error

	closing  sync.Once
	closed   chan struct{}
	closeErr error

	mu       sync.Mutex
	page     *page.Page
	visited  string
	busy     string
	started  time.Time
	lastUsed time.Time
	idle     *time.Timer
}

// New returns a keeper whose browser has not been launched yet.
func New(config Config) *Keeper {
	k := &Keeper{
		config: config, started: time.Now(), lastUsed: time.Now(),
		turn: make(chan struct{}, 1), launched: make(chan struct{}), closed: make(chan struct{}),
	}
	k.life, k.end = context.WithCancelCause(context.Background())
	if config.Idle > 0 {
		k.mu.Lock()
		defer k.mu.Unlock()
		k.idle = time.AfterFunc(config.Idle, k.expire)
	}
	return k
}

// Options returns what the browser is launched or attached with.
func (k *Keeper) Options() underpaint.Options { return k.config.Options }

// Bind returns a context that also ends when the browser begins to close, with a *Closed as its cause.
func (k *Keeper) Bind(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(k.life, func() { cancel(context.Cause(k.life)) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}

// A Turn is one call's claim on the page.
type Turn struct {
	// Name is what Status reports the browser to be busy with.
	Name string
	// Patience is the longest to wait for the calls ahead. Zero means LongestQueue.
	Patience time.Duration
}

// Do runs work when the calls before it have finished. Work should stop when a context from Bind ends.
func (k *Keeper) Do(ctx context.Context, turn Turn, work func(*underpaint.Session) error) error {
	if err := k.queue(ctx, turn.Patience); err != nil {
		return err
	}
	k.note(turn.Name, nil)
	var session *underpaint.Session
	defer func() {
		k.note("", session)
		<-k.turn
	}()
	session, err := k.ready(ctx)
	if err != nil {
		return err
	}
	return work(session)
}

// Share runs work beside whichever call has the turn. It does not keep the browser from idling.
func (k *Keeper) Share(ctx context.Context, work func(*underpaint.Session) error) error {
	session, err := k.ready(ctx)
	if err != nil {
		return err
	}
	return work(session)
}

func (k *Keeper) queue(ctx context.Context, patience time.Duration) error {
	if patience == 0 {
		patience = LongestQueue
	}
	select {
	case k.turn <- struct{}{}:
		return nil
	case <-k.life.Done():
		return k.Err()
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(patience):
		return fault.Environment("the page is still busy with %s after %s: try again later, or close it", k.Brief().Busy, patience)
	}
}

// ready launches the browser if no call has yet, and waits for that.
func (k *Keeper) ready(ctx context.Context) (*underpaint.Session, error) {
	k.launching.Do(func() { go k.launch() })
	select {
	case <-k.launched:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if k.launchErr != nil {
		return nil, k.launchErr
	}
	if err := k.Err(); err != nil {
		return nil, err
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return k.session, nil
}

// launch is never cancelled: a browser that is half started is the hardest kind to end. Open bounds its own waits.
func (k *Keeper) launch() {
	k.session, k.launchErr = underpaint.Open(context.Background(), k.config.Options)
	if k.launchErr != nil {
		k.end(&Closed{Reason: "it could not be opened", cause: k.launchErr})
		close(k.launched)
		_ = k.Close("")
		return
	}
	first := k.session.Page()
	first.ReserveRefs(k.config.LastRef)
	k.mu.Lock()
	k.page = first
	k.mu.Unlock()
	close(k.launched)
	select {
	case <-first.Conn().Done():
		_ = k.Close(Lost)
	case <-k.life.Done():
	}
}

// note records the start or the end of a turn. Only the turn's holder may ask a session for its page.
func (k *Keeper) note(busy string, session *underpaint.Session) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.busy, k.lastUsed = busy, time.Now()
	if session != nil {
		k.page = session.Page()
	}
	if k.idle != nil && k.life.Err() == nil {
		k.idle.Reset(k.config.Idle)
	}
}

func (k *Keeper) expire() {
	if status := k.Brief(); status.Busy == "" && time.Since(status.LastUsed) >= k.config.Idle {
		_ = k.Close(fmt.Sprintf("it was idle for %s", k.config.Idle))
	}
}
