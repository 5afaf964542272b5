// Package tablock keeps a tab to one driver.
//
// The lock is kept in the tab, so it holds between processes, users and machines. Its holder
// shows that it lives by a heartbeat, and the lock of one that has died is passed over.
package tablock

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/browser"
)

//go:embed lock.js
var script string

const (
	worldPrefix = "underpaint-driver-"
	heartbeat   = 500 * time.Millisecond
)

// Expiry is how long a holder may miss its heartbeat before it counts as dead.
const Expiry = 4 * time.Second

// GuardLease is how long the guard of a holder that has died goes on swallowing the tab's input.
const GuardLease = 3 * time.Second

type holder struct {
	Program string    `json:"program"`
	Host    string    `json:"host"`
	PID     int       `json:"pid"`
	Since   time.Time `json:"since"`
}

func self() holder {
	host, _ := os.Hostname()
	return holder{filepath.Base(os.Args[0]), host, os.Getpid(), time.Now()}
}

// Lock is this process's hold on a tab.
type Lock struct {
	conn         *browser.Conn
	tab, session string
	unsubscribe  func()
	stop         chan struct{}
	beating      sync.WaitGroup
	releasing    sync.Once

	mu sync.Mutex
	// own is our world in the top document, and earlier the other drivers' worlds that were there first.
	own     string
	earlier []browser.ExecutionContext
	order   int
}

// Acquire locks a tab, or says who holds it.
func Acquire(ctx context.Context, conn *browser.Conn, tab string) (*Lock, error) {
	session, err := browser.AttachTab(ctx, conn, tab)
	if err != nil {
		return nil, err
	}
	l := &Lock{conn: conn, tab: tab, session: session, stop: make(chan struct{})}
	l.unsubscribe = conn.Subscribe(l.noteWorld)
	if err := l.acquire(ctx); err != nil {
		l.Release()
		return nil, err
	}
	return l, nil
}

// acquire puts our lock in the tab and then looks for older ones. The page numbers
// its worlds in order, so of two drivers that come at once exactly one is first.
func (l *Lock) acquire(ctx context.Context) error {
	who, err := json.Marshal(self())
	if err != nil {
		return err
	}
	l.conn.Send(l.session, "Page.enable", nil)
	l.conn.Send(l.session, "Page.addScriptToEvaluateOnNewDocument", map[string]any{
		"source": fmt.Sprintf("%s\nlock(%s)", script, who), "worldName": worldPrefix + l.session, "runImmediately": true,
	})
	if err := l.conn.Call(ctx, l.session, "Runtime.enable", nil, nil); err != nil {
		return err
	}
	l.beating.Go(l.beat)
	l.mu.Lock()
	earlier, order := l.earlier, l.order
	l.mu.Unlock()
	for _, other := range earlier {
		if other.ID < order {
			if err := l.awaitRelease(ctx, other.Unique); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *Lock) noteWorld(event browser.Event) {
	var created struct {
		Context browser.ExecutionContext `json:"context"`
	}
	if event.Session != l.session || event.Method != "Runtime.executionContextCreated" || json.Unmarshal(event.Params, &created) != nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	switch w := created.Context; {
	case w.Owner.Frame != l.tab:
	case w.Name == worldPrefix+l.session:
		l.own, l.order = w.Unique, w.ID
	case strings.HasPrefix(w.Name, worldPrefix) && len(l.earlier) < 10_000:
		l.earlier = append(l.earlier, w)
	}
}

type state struct {
	Holder   holder `json:"holder"`
	Beats    int    `json:"beats"`
	Released bool   `json:"released"`
}

// awaitRelease returns nil once another driver's lock is known to be released or dead.
func (l *Lock) awaitRelease(ctx context.Context, other string) error {
	first := -1
	for deadline := time.Now().Add(Expiry); time.Now().Before(deadline); {
		var answer struct {
			Result struct {
				Value *state `json:"value"`
			} `json:"result"`
		}
		err := l.call(other, "read").Wait(ctx, &answer)
		now := answer.Result.Value
		if err != nil || now == nil || now.Released {
			return context.Cause(ctx)
		}
		if now.Holder.Host == self().Host && !browser.Alive(now.Holder.PID) && first >= 0 && now.Beats == first {
			break
		}
		if first >= 0 && now.Beats != first {
			return now.Holder.refusal()
		}
		first = now.Beats
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(heartbeat + 100*time.Millisecond):
		}
	}
	l.call(other, "release") // the next driver need not wait for it again
	return nil
}

func (h holder) refusal() error {
	return fault.Environment("this tab is held by another driver: %s, pid %d on %s, since %s; end it, or open a tab of your own with %s",
		safetext.Line(h.Program), h.PID, safetext.Line(h.Host), h.Since.Local().Format(time.TimeOnly), fault.Option("url"))
}

func (l *Lock) call(world, function string) *browser.Reply {
	return l.conn.Send(l.session, "Runtime.evaluate", map[string]any{"expression": function + "()", "uniqueContextId": world, "returnByValue": true})
}

func (l *Lock) callOwn(function string) *browser.Reply {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.call(l.own, function)
}

func (l *Lock) beat() {
	for {
		// Waiting for the answer keeps beats from piling up behind a stuck page.
		select {
		case <-l.callOwn("beat").Done():
		case <-l.stop:
			return
		}
		select {
		case <-time.After(heartbeat):
		case <-l.stop:
			return
		}
	}
}

// Release gives the tab up. It does nothing on a nil Lock.
func (l *Lock) Release() {
	if l == nil {
		return
	}
	l.releasing.Do(func() {
		close(l.stop)
		l.beating.Wait()
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = l.callOwn("release").Wait(ctx, nil)
		_ = browser.Detach(l.conn, l.session).Wait(ctx, nil)
		l.conn.Abandon(l.session, context.Canceled)
		l.unsubscribe()
	})
}
