package act

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/page"
)

// mostTabs bounds how many pop-ups a session keeps track of.
const mostTabs = 100

type params = map[string]any

// tab is the session's first tab, or a pop-up. Its number is its place in the list.
type tab struct {
	id     string
	opener *tab
	// ready is closed once page or err is set.
	ready chan struct{}
	page  *page.Page
	err   error

	// dialogSession is the protocol session that watches a pop-up for dialogs.
	dialogSession     string
	url               string
	announced, closed bool
}

// tabs follows the pop-ups that a session's pages open. Each is instrumented at once, so that its drawing
// is on record and its dialogs are seen: a pop-up that shares its opener's process blocks that too.
type tabs struct {
	conn              *browser.Conn
	ctx               context.Context
	stop, unsubscribe func()
	work              sync.WaitGroup

	mu      sync.Mutex
	list    []*tab
	current *tab
	notices []string
	// older holds the ids of the tabs from before the session, which are none of its business.
	older map[string]bool
}

func newTabs(first *page.Page) *tabs {
	root := &tab{id: first.ID(), page: first, ready: make(chan struct{}), announced: true}
	close(root.ready)
	t := &tabs{conn: first.Conn(), list: []*tab{root}, current: root, unsubscribe: func() {}}
	t.ctx, t.stop = context.WithCancel(context.Background())
	return t
}

// close lets go of every tab but the current one, which its session closes.
func (t *tabs) close() {
	t.mu.Lock()
	t.stop()
	t.mu.Unlock()
	t.work.Wait()
	t.unsubscribe()
	for _, other := range slices.Backward(t.list) {
		if other.dialogSession != "" {
			t.conn.Send("", "Target.detachFromTarget", params{"sessionId": other.dialogSession})
		}
		if other.page != nil && other != t.current {
			other.page.Close()
		}
	}
}

func (t *tabs) find(id string) *tab {
	for _, known := range t.list {
		if known.id == id {
			return known
		}
	}
	return nil
}

// note records that a tab has opened, gone to another address or closed.
func (t *tabs) note(info browser.Tab, closed bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	known, opener := t.find(info.ID), t.find(info.Opener)
	switch {
	case known != nil && closed:
		known.closed = true
		if known.announced && known.opener != nil {
			t.notices = append(t.notices, fmt.Sprintf("tab %d closed", slices.Index(t.list, known)))
		}
	case known != nil:
		known.url = info.URL
	case opener != nil && info.Type == "page" && !t.older[info.ID] && len(t.list) < mostTabs && t.ctx.Err() == nil:
		popup := &tab{id: info.ID, url: info.URL, opener: opener, ready: make(chan struct{})}
		t.list = append(t.list, popup)
		from := t.current.page
		t.work.Go(func() { t.attach(popup, from) })
	}
}

// report returns what has happened to tabs since the last call.
func (t *tabs) report(redact func(string) string) []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	var lines []string
	for number, popup := range t.list {
		if popup.announced || popup.closed {
			continue
		}
		popup.announced = true
		lines = append(lines, fmt.Sprintf("pop-up: tab %d opened %s; act follow goes there", number, safetext.Quote(redact(popup.url), 120)))
	}
	lines, t.notices = append(lines, t.notices...), nil
	return lines
}

// choose returns the tab with a number or, without one, the newest pop-up that is open.
func (t *tabs) choose(number *int) (*tab, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if number == nil {
		for _, popup := range slices.Backward(t.list[1:]) {
			if !popup.closed {
				return popup, nil
			}
		}
		return nil, errors.New("no pop-up is open")
	}
	if *number < 0 || *number >= len(t.list) || t.list[*number].closed {
		return nil, fmt.Errorf("there is no open tab %d; the first tab is 0", *number)
	}
	return t.list[*number], nil
}

// enter makes a tab the current one.
func (t *tabs) enter(next *tab) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.current, next.announced = next, true
}

// fallback returns the nearest open opener of the current tab, or nil.
func (t *tabs) fallback() *tab {
	t.mu.Lock()
	defer t.mu.Unlock()
	opener := t.current.opener
	for opener != nil && (opener.closed || !opener.attached()) {
		opener = opener.opener
	}
	return opener
}

func (t *tab) attached() bool {
	select {
	case <-t.ready:
		return t.err == nil
	default:
		return false
	}
}
