package lifecycle

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// newBrowser returns a Browser, and a function that counts the profiles of the browsers that it has running.
func newBrowser(t *testing.T, config Config) (*Browser, func() int) {
	folder, err := os.MkdirTemp("", "keep") // short, as the browser puts a socket in it
	testbed.Must(t, err)
	t.Setenv("TMPDIR", folder)
	b := New(config)
	t.Cleanup(func() { testbed.Must(t, errors.Join(b.Close(Asked), os.RemoveAll(folder))) })
	return b, func() int {
		profiles, _ := filepath.Glob(filepath.Join(folder, "underpaint-profile-*"))
		return len(profiles)
	}
}

func nothing(*underpaint.Session) error { return nil }

func wantClosed(t *testing.T, err error, reason string) {
	t.Helper()
	if closed, ok := errors.AsType[*Closed](err); !ok || !strings.Contains(closed.Reason, reason) {
		t.Errorf("want closed because %s, got %v", reason, err)
	}
}

func TestClosedBeforeUseNeverLaunches(t *testing.T) {
	b, running := newBrowser(t, Config{})
	if status := b.Status(t.Context()); status.State != Starting || running() != 0 {
		t.Errorf("%+v with %d browsers", status, running())
	}
	testbed.Must(t, errors.Join(b.Close(Asked), b.Close(Signalled)))
	wantClosed(t, b.Do(t.Context(), Turn{}, nothing), Asked)
	wantClosed(t, b.Share(t.Context(), nothing), Asked)
	if status := b.Status(t.Context()); status.State != Ended || running() != 0 {
		t.Errorf("%+v with %d browsers", status, running())
	}
}

func TestCloseDuringLaunchWaitsForItAndEndsIt(t *testing.T) {
	testbed.NeedBrowser(t)
	b, running := newBrowser(t, Config{})
	result := make(chan error)
	go func() {
		result <- b.Do(t.Context(), Turn{}, func(*underpaint.Session) error {
			<-b.alive.Done() // on a loaded machine the launch may finish first
			return b.Err()
		})
	}()
	for running() == 0 && b.Err() == nil {
		time.Sleep(time.Millisecond)
	}
	testbed.Must(t, b.Close(Asked))
	if b.session == nil || b.session.Page().Err() == nil || running() != 0 {
		t.Errorf("the launch gave %v, and %d browsers are left", b.launchErr, running())
	}
	wantClosed(t, <-result, Asked)
}

func TestAFailedLaunchIsEveryCallsError(t *testing.T) {
	b, _ := newBrowser(t, Config{Options: underpaint.Options{Browser: "no-such-browser"}})
	for range 2 {
		if err := b.Do(t.Context(), Turn{}, nothing); !errors.Is(err, fault.ErrEnvironment) || !strings.Contains(err.Error(), "no-such-browser") {
			t.Errorf("got %v", err)
		}
		<-b.Done()
	}
}

func TestOnlyTurnsQueueAndCloseCancelsThem(t *testing.T) {
	testbed.NeedBrowser(t)
	b, running := newBrowser(t, Config{})
	ctx, cancel := b.Bind(t.Context())
	defer cancel()
	working, result := make(chan struct{}), make(chan error, 1)
	go func() {
		result <- b.Do(ctx, Turn{Name: "paint"}, func(session *underpaint.Session) error {
			close(working)
			<-ctx.Done()
			// The browser must still be there, for the pointer to be released.
			_, err := session.Page().URL(context.WithoutCancel(ctx))
			return err
		})
	}()
	select {
	case <-working:
	case err := <-result:
		t.Fatal(err)
	}
	if err := b.Do(ctx, Turn{Timeout: time.Millisecond}, nothing); err == nil || !strings.Contains(err.Error(), "busy with paint") {
		t.Errorf("a second turn gave %v", err)
	}
	testbed.Must(t, b.Share(ctx, nothing))
	if status := b.Status(ctx); status.Busy != "paint" || status.State != Open {
		t.Errorf("%+v", status)
	}
	testbed.Must(t, errors.Join(b.Close(Signalled), <-result))
	wantClosed(t, context.Cause(ctx), Signalled)
	if running() != 0 {
		t.Error("the browser is left")
	}
}

func TestIdleClosesDespitePollsButNotDuringWork(t *testing.T) {
	testbed.NeedBrowser(t)
	const idle = 300 * time.Millisecond
	b, running := newBrowser(t, Config{Idle: idle})
	b.idle.Stop() // the first turn starts it again
	testbed.Must(t, b.Do(t.Context(), Turn{Name: "work"}, func(*underpaint.Session) error {
		time.Sleep(2 * idle)
		return b.Err()
	}))
	for b.Status(t.Context()).State != Ended {
		_ = b.Share(t.Context(), nothing)
		time.Sleep(10 * time.Millisecond)
	}
	wantClosed(t, b.Do(t.Context(), Turn{}, nothing), "idle")
	if running() != 0 {
		t.Error("the browser is left")
	}
}

func TestLeastRecentlyUsed(t *testing.T) {
	at := func(seconds int64, busy string) Status {
		return Status{State: Open, Busy: busy, LastUsed: time.Unix(seconds, 0)}
	}
	if got := LeastRecentlyUsed([]Status{at(3, ""), at(1, "paint"), at(2, ""), {State: Starting}}); got != 2 {
		t.Errorf("chose %d", got)
	}
	if got := LeastRecentlyUsed([]Status{at(1, "paint")}); got != -1 {
		t.Errorf("chose %d, which is at work", got)
	}
}
