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

// keep returns a keeper, and a function that counts the profiles of the browsers that it has running.
func keep(t *testing.T, config Config) (*Keeper, func() int) {
	folder, err := os.MkdirTemp("", "keep") // short, as the browser puts a socket in it
	testbed.Must(t, err)
	t.Setenv("TMPDIR", folder)
	k := New(config)
	t.Cleanup(func() { testbed.Must(t, errors.Join(k.Close(Asked), os.RemoveAll(folder))) })
	return k, func() int {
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
	k, running := keep(t, Config{})
	if status := k.Status(t.Context()); status.State != Starting || running() != 0 {
		t.Errorf("%+v with %d browsers", status, running())
	}
	testbed.Must(t, errors.Join(k.Close(Asked), k.Close(Signalled)))
	wantClosed(t, k.Do(t.Context(), Turn{}, nothing), Asked)
	wantClosed(t, k.Share(t.Context(), nothing), Asked)
	if status := k.Status(t.Context()); status.State != Ended || running() != 0 {
		t.Errorf("%+v with %d browsers", status, running())
	}
}

func TestCloseDuringLaunchWaitsForItAndEndsIt(t *testing.T) {
	testbed.NeedBrowser(t)
	k, running := keep(t, Config{})
	result := make(chan error)
	go func() {
		result <- k.Do(t.Context(), Turn{}, func(*underpaint.Session) error { return errors.New("the work ran") })
	}()
	for running() == 0 && k.Err() == nil {
		time.Sleep(time.Millisecond)
	}
	testbed.Must(t, k.Close(Asked))
	if k.session == nil || k.session.Page().Err() == nil || running() != 0 {
		t.Errorf("the launch gave %v, and %d browsers are left", k.launchErr, running())
	}
	wantClosed(t, <-result, Asked)
}

func TestAFailedLaunchIsEveryCallsError(t *testing.T) {
	k, _ := keep(t, Config{Options: underpaint.Options{Browser: "no-such-browser"}})
	for range 2 {
		if err := k.Do(t.Context(), Turn{}, nothing); !errors.Is(err, fault.ErrEnvironment) || !strings.Contains(err.Error(), "no-such-browser") {
			t.Errorf("got %v", err)
		}
		<-k.Done()
	}
}

func TestOnlyTurnsQueueAndCloseCancelsThem(t *testing.T) {
	testbed.NeedBrowser(t)
	k, running := keep(t, Config{})
	ctx, cancel := k.Bind(t.Context())
	defer cancel()
	working, result := make(chan struct{}), make(chan error, 1)
	go func() {
		result <- k.Do(ctx, Turn{Name: "paint"}, func(session *underpaint.Session) error {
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
	if err := k.Do(ctx, Turn{Patience: time.Millisecond}, nothing); err == nil || !strings.Contains(err.Error(), "busy with paint") {
		t.Errorf("a second turn gave %v", err)
	}
	testbed.Must(t, k.Share(ctx, nothing))
	if status := k.Status(ctx); status.Busy != "paint" || status.State != Open {
		t.Errorf("%+v", status)
	}
	testbed.Must(t, errors.Join(k.Close(Signalled), <-result))
	wantClosed(t, context.Cause(ctx), Signalled)
	if running() != 0 {
		t.Error("the browser is left")
	}
}

func TestIdleClosesDespitePollsButNotDuringWork(t *testing.T) {
	testbed.NeedBrowser(t)
	const idle = 300 * time.Millisecond
	k, running := keep(t, Config{Idle: idle})
	testbed.Must(t, k.Do(t.Context(), Turn{Name: "work"}, func(*underpaint.Session) error {
		time.Sleep(2 * idle)
		return k.Err()
	}))
	for k.Status(t.Context()).State != Ended {
		_ = k.Share(t.Context(), nothing)
		time.Sleep(10 * time.Millisecond)
	}
	wantClosed(t, k.Do(t.Context(), Turn{}, nothing), "idle")
	if running() != 0 {
		t.Error("the browser is left")
	}
}

func TestStalest(t *testing.T) {
	at := func(seconds int64, busy string) Status {
		return Status{State: Open, Busy: busy, LastUsed: time.Unix(seconds, 0)}
	}
	if got := Stalest([]Status{at(3, ""), at(1, "paint"), at(2, ""), {State: Starting}}); got != 2 {
		t.Errorf("chose %d", got)
	}
	if got := Stalest([]Status{at(1, "paint")}); got != -1 {
		t.Errorf("chose %d, which is at work", got)
	}
}
