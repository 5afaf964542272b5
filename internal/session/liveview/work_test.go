package liveview

import (
	"context"
	"testing"
	"time"
)

func TestWorkWaitsWhilePausedAndCanBeStopped(t *testing.T) {
	var state State
	state.Pause()
	go func() {
		for state.snapshot().Activity != "paused" {
			time.Sleep(time.Millisecond)
		}
		state.stopPainting()
	}()
	err := state.Work(t.Context(), func(ctx context.Context, pause func()) error {
		pause()
		return ctx.Err()
	})
	if now := state.snapshot(); err == nil || now.Activity != "idle" || now.Outcome != "stopped from the live view" {
		t.Errorf("%v, and the view shows %+v", err, now.status)
	}
}
