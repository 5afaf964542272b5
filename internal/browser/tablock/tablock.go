// Package tablock keeps a tab to one driver.
//
// The claim is kept in the tab, so it holds between processes, users and machines. Its holder
// shows that it lives by a heartbeat, and the claim of one that has died is passed over.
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

//go:embed claim.js
var script string

const (
	worldPrefix = "underpaint-driver-"
	heartbeat   = 500 * time.Millisecond
)

// Patience is how long a holder may miss its heartbeat before it counts as dead.
const Patience = 4 * time.Second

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

// Claim is a tab that this process drives.
type Claim struct {
	conn         *browser.Conn
	tab, session string
	unsubscribe  func()
	stop         chan struct{}
	beating      sync.WaitGroup
	releasing    sync.Once

	mu sync.Mutex
	// own is our world in the top document, and earlier the other drivers' worlds that were there first.
	own     string
	earlier []world
	order   int
}

type world struct {
	ID     int    `json:"id"`
	Unique string `json:"uniqueId"`
	Name   string `json:"name"`
	Owner  struct {
		Frame string `json:"frameId"`
	} `json:"auxData"`
}

// Take claims a tab, or says who holds it.
func Take(ctx context.Context, conn *browser.Conn, tab string) (*Claim, error) {
	var attached struct {
		Session string `json:"sessionId"`
	}
	if err := conn.Call(ctx, "", "Target.attachToTarget", map[string]any{"targetId": tab, "flatten": true}, &attached); err != nil {
		return nil, err
	}
	c := &Claim{conn: conn, tab: tab, session: attached.Session, stop: make(chan struct{})}
	c.unsubscribe = conn.Subscribe(c.noteWorld)
	if err := c.stake(ctx); err != nil {
		c.Release()
		return nil, err
	}
	return c, nil
}

// stake puts our claim in the tab and then looks for older ones. The page numbers
// its worlds in order, so of two drivers that come at once exactly one is first.
func (c *Claim) stake(ctx context.Context) error {
	who, err := json.Marshal(self())
	if err != nil {
		return err
	}
	c.conn.Send(c.session, "Page.enable", nil)
	c.conn.Send(c.session, "Page.addScriptToEvaluateOnNewDocument", map[string]any{
		"source": fmt.Sprintf("%s\nclaim(%s)", script, who), "worldName": worldPrefix + c.session, "runImmediately": true,
	})
	if err := c.conn.Call(ctx, c.session, "Runtime.enable", nil, nil); err != nil {
		return err
	}
	c.beating.Go(c.beat)
	c.mu.Lock()
	earlier, order := c.earlier, c.order
	c.mu.Unlock()
	for _, rival := range earlier {
		if rival.ID < order {
			if err := c.outlive(ctx, rival.Unique); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Claim) noteWorld(event browser.Event) {
	var created struct {
		Context world `json:"context"`
	}
	if event.Session != c.session || event.Method != "Runtime.executionContextCreated" || json.Unmarshal(event.Params, &created) != nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	switch w := created.Context; {
	case w.Owner.Frame != c.tab:
	case w.Name == worldPrefix+c.session:
		c.own, c.order = w.Unique, w.ID
	case strings.HasPrefix(w.Name, worldPrefix) && len(c.earlier) < 10_000:
		c.earlier = append(c.earlier, w)
	}
}

type state struct {
	Holder   holder `json:"holder"`
	Beats    int    `json:"beats"`
	Released bool   `json:"released"`
}

// outlive returns nil once a rival's claim is known to be released or dead.
func (c *Claim) outlive(ctx context.Context, rival string) error {
	first := -1
	for deadline := time.Now().Add(Patience); time.Now().Before(deadline); {
		var answer struct {
			Result struct {
				Value *state `json:"value"`
			} `json:"result"`
		}
		err := c.call(rival, "read").Wait(ctx, &answer)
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
	c.call(rival, "release") // the next driver need not wait for it again
	return nil
}

func (h holder) refusal() error {
	return fault.Environment("this tab is held by another driver: %s, pid %d on %s, since %s; end it, or open a tab of your own with --url",
		safetext.Line(h.Program), h.PID, safetext.Line(h.Host), h.Since.Local().Format(time.TimeOnly))
}

func (c *Claim) call(world, function string) *browser.Reply {
	return c.conn.Send(c.session, "Runtime.evaluate", map[string]any{"expression": function + "()", "uniqueContextId": world, "returnByValue": true})
}

func (c *Claim) callOwn(function string) *browser.Reply {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.call(c.own, function)
}

func (c *Claim) beat() {
	for {
		// Waiting for the answer keeps beats from piling up behind a stuck page.
		select {
		case <-c.callOwn("beat").Done():
		case <-c.stop:
			return
		}
		select {
		case <-time.After(heartbeat):
		case <-c.stop:
			return
		}
	}
}

// Release gives the tab up. It does nothing on a nil Claim.
func (c *Claim) Release() {
	if c == nil {
		return
	}
	c.releasing.Do(func() {
		close(c.stop)
		c.beating.Wait()
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = c.callOwn("release").Wait(ctx, nil)
		_ = c.conn.Send("", "Target.detachFromTarget", map[string]any{"sessionId": c.session}).Wait(ctx, nil)
		c.conn.Abandon(c.session, context.Canceled)
		c.unsubscribe()
	})
}
