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
	Crowded   = "it had been unused the longest when the limit on open browsers was reached"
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
func (k *Keeper) Err() error { return context.Cause(k.life) }

// Done is closed when closing has finished.
func (k *Keeper) Done() <-chan struct{} { return k.closed }

// Condemn cancels the call under way and refuses all others, without waiting. Close must follow.
func (k *Keeper) Condemn(reason string) { k.end(&Closed{Reason: reason}) }

// Close cancels the call under way, waits for it and for any launch, and ends the browser; an attached
// one is only let go. Every caller waits for that and gets the same result. The first reason stands.
func (k *Keeper) Close(reason string) error {
	k.closing.Do(func() {
		defer close(k.closed)
		k.Condemn(reason)
		k.mu.Lock()
		if k.idle != nil {
			k.idle.Stop()
		}
		k.mu.Unlock()
		k.closeErr = k.shut()
	})
	return k.closeErr
}

func (k *Keeper) shut() error {
	k.launching.Do(func() { close(k.launched) })
	select {
	case <-k.launched:
	case <-time.After(launchWait):
		go func() {
			<-k.launched
			_ = k.shut()
		}()
		return fault.Environment("unconfirmed: the browser was still starting after %s, and will be ended when it has", launchWait)
	}
	if k.session == nil {
		return nil
	}
	var stuck error
	select {
	case k.turn <- struct{}{}:
	case <-time.After(stopWait):
		stuck = fault.Environment("unconfirmed: %s had not stopped after %s, so its keys and buttons may not have been released", k.Brief().Busy, stopWait)
	}
	return errors.Join(stuck, k.session.Close())
}
