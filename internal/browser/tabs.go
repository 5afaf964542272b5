package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// Tab is one of the browser's tabs.
type Tab struct {
	ID     string `json:"targetId"`
	Type   string `json:"type"`
	URL    string `json:"url"`
	Opener string `json:"openerId"`
}

// NewTab opens a blank tab and returns its id.
func (c *Conn) NewTab(ctx context.Context, ownWindow bool) (string, error) {
	return newTab(ctx, c, "", ownWindow)
}

// inContext adds a browser context to a command's parameters, unless it is the default one.
func inContext(id string, params map[string]any) map[string]any {
	if id != "" {
		params["browserContextId"] = id
	}
	return params
}

func newTab(ctx context.Context, c *Conn, browserContext string, ownWindow bool) (string, error) {
	var tab Tab
	params := inContext(browserContext, map[string]any{"url": "about:blank"})
	if ownWindow {
		params["newWindow"] = true
	}
	err := c.Call(ctx, "", "Target.createTarget", params, &tab)
	return tab.ID, err
}

// CloseTab closes a tab.
func (c *Conn) CloseTab(ctx context.Context, id string) error {
	return c.Call(ctx, "", "Target.closeTarget", map[string]any{"targetId": id}, nil)
}

// AttachTab opens a protocol session with a tab and returns its id.
func AttachTab(ctx context.Context, c *Conn, id string) (string, error) {
	var attached struct {
		Session string `json:"sessionId"`
	}
	err := c.Call(ctx, "", "Target.attachToTarget", map[string]any{"targetId": id, "flatten": true}, &attached)
	return attached.Session, err
}

// Detach ends a protocol session.
func Detach(c *Conn, session string) *Reply {
	return c.Send("", "Target.detachFromTarget", map[string]any{"sessionId": session})
}

// Tabs lists the tabs that show pages, without the browser's own tools.
func (c *Conn) Tabs(ctx context.Context) ([]Tab, error) {
	var list struct {
		Targets []Tab `json:"targetInfos"`
	}
	if err := c.Call(ctx, "", "Target.getTargets", nil, &list); err != nil {
		return nil, err
	}
	var tabs []Tab
	for _, tab := range list.Targets {
		if tab.Type == "page" && !strings.HasPrefix(tab.URL, "devtools:") && !strings.HasPrefix(tab.URL, "chrome-extension:") {
			tabs = append(tabs, tab)
		}
	}
	return tabs, nil
}

// CurrentTab returns the id of the tab that the browser's user is looking at.
func (c *Conn) CurrentTab(ctx context.Context) (string, error) {
	tabs, err := c.Tabs(ctx)
	if err != nil {
		return "", err
	}
	if len(tabs) == 0 {
		return "", fault.Input("the browser has no open tab: name a page with %s", fault.Option("url"))
	}
	ranks := make([]int, len(tabs))
	var asking sync.WaitGroup
	for i, tab := range tabs {
		if len(tabs) > 1 {
			asking.Go(func() { ranks[i] = c.rank(ctx, tab) })
		}
	}
	asking.Wait()
	return tabs[slices.Index(ranks, slices.Max(ranks))].ID, nil
}

// rank says how likely a tab is to be the one in use: showing a page counts least, then having the focus, and being visible most.
func (c *Conn) rank(ctx context.Context, tab Tab) (rank int) {
	if tab.URL != "about:blank" && !strings.HasPrefix(tab.URL, "chrome:") {
		rank = 1
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	session, err := AttachTab(ctx, c, tab.ID)
	if err != nil {
		return rank
	}
	defer Detach(c, session)
	var answer Evaluation
	var shown int
	if c.Call(ctx, session, "Runtime.evaluate", map[string]any{"expression": foregroundScript}, &answer) == nil {
		_ = json.Unmarshal(answer.Result.Value, &shown)
	}
	return rank + shown
}

//go:embed foreground.js
var foregroundScript string
