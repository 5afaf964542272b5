package executor

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/underpaint/underpaint/internal/browser/tablock"
	"github.com/underpaint/underpaint/page"
)

const (
	// heartbeat renews the guard's lease; see js/guard.js.
	heartbeat = tablock.GuardLease / 3
	// cleanupPatience bounds the work that must follow even a cancellation.
	cleanupPatience = 5 * time.Second
)

// arm closes every document, and each one born from now on, to all input but what it is told to expect.
func (b *batch) arm(ctx context.Context) error {
	if err := b.page.Err(); err != nil || b.stopGuard != nil {
		return err
	}
	if err := b.page.Ready(ctx); err != nil {
		return err
	}
	stopArming, err := b.page.AtBirth("guard.arm")
	if err != nil {
		return err
	}
	beating, stopBeating := context.WithCancel(context.WithoutCancel(ctx))
	var beats sync.WaitGroup
	beats.Go(func() { b.renew(beating) })
	choosers := make(chan func(context.Context) (*page.Element, error), 1)
	stopChoosers := b.page.InterceptFileChoosers(func(input func(context.Context) (*page.Element, error)) {
		select {
		case choosers <- input:
		default:
		}
	})
	b.choosers = choosers
	b.stopGuard = func(ctx context.Context) {
		stopChoosers()
		stopBeating()
		beats.Wait()
		stopArming(ctx)
		b.disarmFrames(ctx)
	}
	if frames := b.page.Frames(); len(frames) == 1 {
		// Calls to one frame keep their order, so this is done before anything is expected.
		frames[0].Start(page.Isolated, "guard.arm")
		return nil
	}
	return b.page.Broadcast(ctx, "guard.arm", nil)
}

// disarmFrames disarms every document, and then those that were born armed meanwhile, as the page navigated.
func (b *batch) disarmFrames(ctx context.Context) {
	const mostRounds = 3
	for range mostRounds {
		told := b.page.Frames()
		if b.page.Broadcast(ctx, "guard.disarm", nil) != nil {
			return
		}
		if _, err := b.page.Top(ctx); err != nil || slices.Equal(told, b.page.Frames()) {
			return
		}
	}
}

func (b *batch) renew(ctx context.Context) {
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			for _, frame := range b.page.Frames() {
				frame.Start(page.Isolated, "guard.renew")
			}
		}
	}
}

// end releases a drag that is still held, and disarms.
func (b *batch) end(ctx context.Context) {
	if b.hold != nil {
		ctx, cancel := b.cleanupContext(ctx)
		defer cancel()
		if b.arm(ctx) == nil {
			b.release(ctx, Action{})
		}
		b.hold = nil
		_ = b.lift(ctx)
	}
	b.disarm(ctx)
}

// disarm lets go of all but a held drag, and gives the page back to its user.
func (b *batch) disarm(ctx context.Context) {
	if b.stopGuard == nil {
		return
	}
	ctx, cancel := b.cleanupContext(ctx)
	defer cancel()
	_ = b.lift(ctx)
	b.stopGuard(ctx)
	b.stopGuard = nil
}

// cleanupContext returns a context for cleaning up, which outlives ctx by a bounded time.
func (b *batch) cleanupContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(context.WithoutCancel(ctx), min(cleanupPatience, b.page.Timeout()), page.ErrUnresponsive)
}

// withGrace returns a context that ends cleanupPatience after ctx does, so that input which is
// already under way when the caller cancels is still accounted for.
func withGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	longer, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		select {
		case <-time.After(cleanupPatience):
			cancel(context.Cause(ctx))
		case <-longer.Done():
		}
	})
	return longer, func() {
		stop()
		cancel(nil)
	}
}
