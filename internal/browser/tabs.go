package browser

import (
	"context"
	_ "embed"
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
	var tab Tab
	params := map[string]any{"url": "about:blank"}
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
		return "", fault.Input("the browser has no open tab: name a page with --url")
	}
	ranks := make([]int, len(tabs))
	var asking sync.WaitGroup
	for i, tab := range tabs {
		if len(tabs) > 1 {
			asking.Go(func() { ranks[i] = c.prominence(ctx, tab) })
		}
	}
	asking.Wait()
	return tabs[slices.Index(ranks, slices.Max(ranks))].ID, nil
}

// prominence ranks a tab: showing a page counts least, then having the focus, and being visible most.
func (c *Conn) prominence(ctx context.Context, tab Tab) (rank int) {
	if tab.URL != "about:blank" && !strings.HasPrefix(tab.URL, "chrome:") {
		rank = 1
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	var attached struct {
		Session string `json:"sessionId"`
	}
	if c.Call(ctx, "", "Target.attachToTarget", map[string]any{"targetId": tab.ID, "flatten": true}, &attached) != nil {
		return rank
	}
	defer c.Send("", "Target.detachFromTarget", attached)
	var answer struct {
		Result struct {
			Value int `json:"value"`
		} `json:"result"`
	}
	_ = c.Call(ctx, attached.Session, "Runtime.evaluate", map[string]any{"expression": prominenceScript}, &answer)
	return rank + answer.Result.Value
}

//go:embed prominence.js
var prominenceScript string
