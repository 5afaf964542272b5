package act

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/page"
)

// freezeTimeout is how long a pop-up, and then its opener, get to answer before they count as frozen.
const freezeTimeout = 4 * time.Second

// discover has the browser announce the tabs that open from now on.
func (t *tabs) discover(first *page.Page) {
	t.unsubscribe = t.conn.Subscribe(t.handle)
	listing := first.Send("Target.getTargets", nil)
	t.work.Go(func() {
		var existing struct {
			Tabs []browser.Tab `json:"targetInfos"`
		}
		if listing.Wait(t.ctx, &existing) != nil {
			return
		}
		older := map[string]bool{}
		for _, known := range existing.Tabs {
			older[known.ID] = true
		}
		t.mu.Lock()
		t.older = older
		t.mu.Unlock()
		first.Send("Target.setDiscoverTargets", params{"discover": true, "filter": []params{{"type": "page"}}})
	})
}

func (t *tabs) handle(event browser.Event) {
	var fields struct {
		page.Dialog
		Info browser.Tab `json:"targetInfo"`
		ID   string      `json:"targetId"`
	}
	switch event.Method {
	case "Target.targetCreated", "Target.targetInfoChanged":
		if json.Unmarshal(event.Params, &fields) == nil {
			t.note(fields.Info, false)
		}
	case "Target.targetDestroyed":
		if json.Unmarshal(event.Params, &fields) == nil {
			t.note(browser.Tab{ID: fields.ID}, true)
		}
	case "Page.javascriptDialogOpening":
		if json.Unmarshal(event.Params, &fields) == nil {
			t.dismiss(event.Session, fields.Dialog)
		}
	}
}

// dismiss answers the dialog of a pop-up that is not the current tab, as no one is there to do it.
func (t *tabs) dismiss(session string, dialog page.Dialog) {
	t.mu.Lock()
	defer t.mu.Unlock()
	number := slices.IndexFunc(t.list, func(popup *tab) bool { return popup.dialogSession == session && popup != t.current })
	if number < 0 {
		return
	}
	t.conn.Send(session, "Page.handleJavaScriptDialog", params{"accept": false})
	t.notices = append(t.notices, fmt.Sprintf("tab %d showed a dialog, which was dismissed: %s %s",
		number, safetext.Line(dialog.Kind), safetext.Quote(dialog.Message, 200)))
}

// attach instruments a pop-up, after a session that watches for its dialogs.
func (t *tabs) attach(popup *tab, opener *page.Page) {
	defer close(popup.ready)
	t.work.Go(func() { t.closeIfFrozen(popup, opener) })
	var attached struct {
		Session string `json:"sessionId"`
	}
	if popup.err = t.conn.Call(t.ctx, "", "Target.attachToTarget", params{"targetId": popup.id, "flatten": true}, &attached); popup.err != nil {
		return
	}
	t.mu.Lock()
	popup.dialogSession = attached.Session
	t.mu.Unlock()
	t.conn.Send(attached.Session, "Page.enable", nil)
	const attempts = 5
	for range attempts {
		var dialog *page.Dialog
		if popup.page, popup.err = opener.Sibling(t.ctx, popup.id); !errors.As(popup.err, &dialog) {
			return
		}
	}
}

// closeIfFrozen closes a pop-up that froze its opener with a dialog before its dialogs were watched: nothing can answer that one.
func (t *tabs) closeIfFrozen(popup *tab, opener *page.Page) {
	select {
	case <-popup.ready:
		return
	case <-time.After(freezeTimeout):
	}
	ctx, cancel := context.WithTimeout(t.ctx, freezeTimeout)
	defer cancel()
	top, err := opener.Top(ctx)
	if err == nil {
		_, err = top.Viewport(ctx)
	}
	if !errors.Is(err, context.DeadlineExceeded) || popup.attached() {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	popup.closed = true
	t.notices = append(t.notices, fmt.Sprintf("tab %d opened and froze the page, so it was closed", slices.Index(t.list, popup)))
	t.conn.Send("", "Target.closeTarget", params{"targetId": popup.id})
}
