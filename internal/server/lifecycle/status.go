package lifecycle

import (
	"context"
	"errors"
	"net/url"
	"time"

	"github.com/underpaint/underpaint/internal/session/request"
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
	// TabError says why the tab cannot answer: it has closed or crashed, or shows a dialog.
	TabError string    `json:"trouble,omitempty"`
	Attached bool      `json:"attached,omitempty"`
	Started  time.Time `json:"started,omitzero"`
	LastUsed time.Time `json:"last_used,omitzero"`
	// IdleLimit is the seconds without a call after which it closes.
	IdleLimit float64 `json:"idle_limit,omitempty"`
}

// CachedStatus returns the status without asking the browser anything, and so without the URL.
func (b *Browser) CachedStatus() Status {
	b.mu.Lock()
	defer b.mu.Unlock()
	status := Status{
		State: Starting, Busy: b.busy, Attached: b.config.Options.CDP != "",
		Started: b.started, LastUsed: b.lastUsed, IdleLimit: b.config.Idle.Seconds(),
	}
	if closed, ok := errors.AsType[*Closed](b.Err()); ok {
		status.State, status.Reason = Closing, closed.Reason
		select {
		case <-b.closed:
			status.State = Ended
		default:
		}
	} else if b.page != nil {
		status.State = Open
		if err := b.page.Err(); err != nil {
			status.TabError = err.Error()
		}
	}
	return status
}

// Status returns the status. It takes no turn, launches nothing and does not keep the browser from idling.
func (b *Browser) Status(ctx context.Context) Status {
	status := b.CachedStatus()
	if status.State != Open {
		return status
	}
	b.mu.Lock()
	tab, navigated := b.page, b.navigated
	b.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, statusWait)
	defer cancel()
	address, _ := request.Address(ctx, tab)
	if parsed, err := url.Parse(address); err == nil {
		// A form may have put a password in the query.
		if parsed.User = nil; address != navigated {
			parsed.RawQuery = ""
		}
		status.URL = parsed.String()
	}
	return status
}

// LastRef returns the number of the last ref that the browser gave out.
func (b *Browser) LastRef() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.page == nil {
		return b.config.LastRef
	}
	return b.page.RefCount()
}

// LeastRecentlyUsed returns the index of the browser that should make room for a new one: the one
// unused for longest. It returns -1 when every one of them is at work.
func LeastRecentlyUsed(all []Status) int {
	oldest := -1
	for i, status := range all {
		if status.Busy == "" && status.State != Starting && (oldest < 0 || status.LastUsed.Before(all[oldest].LastUsed)) {
			oldest = i
		}
	}
	return oldest
}
