package lifecycle

import (
	"context"
	"errors"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// The reasons for closing that both servers have.
const (
	Asked     = "it was asked to close"
	Signalled = "its process was told to stop"
	Lost      = "it crashed, quit or lost its connection"
	Evicted   = "it had been unused the longest when the limit on open browsers was reached"
)

const (
	// launchWait is past every limit that a launch sets itself by default.
	launchWait = 3 * time.Minute
	// stopWait is how long a cancelled call gets to release the pointer and save its work.
	stopWait = 15 * time.Second
	// LongestClose bounds Close.
	LongestClose = launchWait + stopWait + 30*time.Second
)

// Closed is the error of every call from the moment that a browser begins to close.
type Closed struct {
	Reason string
	// cause is the failure of the launch, if that is the reason.
	cause error
}

func (c *Closed) Error() string {
	if c.cause != nil {
		return c.cause.Error()
	}
	return "the browser is closed: " + c.Reason
}

// Unwrap gives the error its class.
func (c *Closed) Unwrap() error {
	if c.cause != nil {
		return c.cause
	}
	return fault.ErrEnvironment
}

// Err returns a *Closed once closing has begun, and nil until then.
func (b *Browser) Err() error { return context.Cause(b.alive) }

// Done is closed when closing has finished.
func (b *Browser) Done() <-chan struct{} { return b.closed }

// BeginClose cancels the call under way and refuses all others, without waiting. Close must follow.
func (b *Browser) BeginClose(reason string) { b.end(&Closed{Reason: reason}) }

// Close cancels the call under way, waits for it and for any launch, and ends the browser; an attached
// one is only let go. Every caller waits for that and gets the same result. The first reason stands.
func (b *Browser) Close(reason string) error {
	b.closing.Do(func() {
		defer close(b.closed)
		b.BeginClose(reason)
		b.mu.Lock()
		if b.idle != nil {
			b.idle.Stop()
		}
		b.mu.Unlock()
		b.closeErr = b.shutDown()
	})
	return b.closeErr
}

func (b *Browser) shutDown() error {
	b.launching.Do(func() { close(b.launched) })
	select {
	case <-b.launched:
	case <-time.After(launchWait):
		go func() {
			<-b.launched
			_ = b.shutDown()
		}()
		return fault.Environment("unconfirmed: the browser was still starting after %s, and will be ended when it has", launchWait)
	}
	if b.session == nil {
		return nil
	}
	var stuck error
	select {
	case b.turn <- struct{}{}:
	case <-time.After(stopWait):
		stuck = fault.Environment("unconfirmed: %s had not stopped after %s, so its keys and buttons may not have been released", b.CachedStatus().Busy, stopWait)
	}
	return errors.Join(stuck, b.session.Close())
}
