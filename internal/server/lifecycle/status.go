package lifecycle

import (
	"context"
	"errors"
	"net/url"
	"time"

	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/page"
)

// The values of Status.State.
const (
	Starting = "starting"
	Open     = "open"
	Closing  = "closing"
	Ended    = "closed"
)

// statusWait is how long a browser gets to say where its tab is.
const statusWait = 2 * time.Second

// Status describes a browser without disturbing it.
type Status struct {
	State string `json:"state"`
	// Reason says why it is closing or closed.
	Reason string `json:"reason,omitempty"`
	// Busy names the call that has the turn.
	Busy string `json:"busy,omitempty"`
	URL  string `json:"url,omitempty"`
	// Trouble says why the tab cannot answer: it has closed or crashed, or shows a dialog.
	Trouble  string    `json:"trouble,omitempty"`
	Attached bool      `json:"attached,omitempty"`
	Started  time.Time `json:"started,omitzero"`
	LastUsed time.Time `json:"last_used,omitzero"`
	// IdleLimit is the seconds without a call after which it closes.
	IdleLimit float64 `json:"idle_limit,omitempty"`
}

// Brief returns the status without asking the browser anything, and so without the URL.
func (k *Keeper) Brief() Status {
	k.mu.Lock()
	defer k.mu.Unlock()
	status := Status{
		State: Starting, Busy: k.busy, Attached: k.config.Options.CDP != "",
		Started: k.started, LastUsed: k.lastUsed, IdleLimit: k.config.Idle.Seconds(),
	}
	if closed, ok := errors.AsType[*Closed](k.Err()); ok {
		status.State, status.Reason = Closing, closed.Reason
		select {
		case <-k.closed:
			status.State = Ended
		default:
		}
	} else if k.page != nil {
		status.State = Open
		if err := k.page.Err(); err != nil {
			status.Trouble = err.Error()
		}
	}
	return status
}

// Status returns the status. It takes no turn, launches nothing and does not keep the browser from idling.
func (k *Keeper) Status(ctx context.Context) Status {
	status := k.Brief()
	if status.State != Open {
		return status
	}
	k.mu.Lock()
	tab, visited := k.page, k.visited
	k.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, statusWait)
	defer cancel()
	address, _ := Address(ctx, tab)
	if parsed, err := url.Parse(address); err == nil {
		// A form may have put a password in the query.
		if parsed.User = nil; address != visited {
			parsed.RawQuery = ""
		}
		status.URL = parsed.String()
	}
	return status
}

// LastRef returns the number of the last ref that the browser gave out.
func (k *Keeper) LastRef() int {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.page == nil {
		return k.config.LastRef
	}
	return k.page.RefCount()
}

// Address asks the browser where a tab is, which works even while the page itself cannot answer.
func Address(ctx context.Context, tab *page.Page) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, tab.Timeout(), page.ErrUnresponsive)
	defer cancel()
	var answer struct {
		Tab browser.Tab `json:"targetInfo"`
	}
	err := tab.Conn().Call(ctx, "", "Target.getTargetInfo", map[string]string{"targetId": tab.ID()}, &answer)
	return answer.Tab.URL, err
}

// Stalest returns the index of the browser that should make room for a new one: the one
// unused for longest. It returns -1 when every one of them is at work.
func Stalest(all []Status) int {
	stalest := -1
	for i, status := range all {
		if status.Busy == "" && status.State != Starting && (stalest < 0 || status.LastUsed.Before(all[stalest].LastUsed)) {
			stalest = i
		}
	}
	return stalest
}
