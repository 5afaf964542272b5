package mcpserver

import (
	"context"
	"errors"
	"image"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/server/lifecycle"
	"github.com/underpaint/underpaint/internal/session/tools"
)

// A call is one use of a tool, and its tools.Host.
type call struct {
	server  *Server
	client  *client
	request *mcp.CallToolRequest
	// roots holds the client's roots once they have been asked for.
	roots *tools.Folders
	// session is set during Use, and owner is its browser.
	session *underpaint.Session
	owner   *lifecycle.Browser
}

func (c *call) Rule() tools.Rule {
	return tools.Rule{AllowNonWeb: c.server.config.AllowFileURLs, Granted: c.server.config.Options.URL}
}

// Use runs work when the calls before it have finished, and cancels it if the browser begins to close.
func (c *call) Use(ctx context.Context, start bool, work func(context.Context, tools.Session) error) (err error) {
	if start {
		c.owner, err = c.start("about:blank")
	} else {
		c.owner, err = c.browser()
	}
	if err != nil {
		return err
	}
	ctx, cancel := c.owner.Bind(ctx)
	defer cancel()
	err = c.owner.Do(ctx, lifecycle.Turn{Name: c.request.Params.Name}, func(session *underpaint.Session) error {
		c.session = session
		return work(ctx, session)
	})
	if errors.Is(err, context.Canceled) && c.owner.Err() != nil {
		err = c.owner.Err()
	}
	if lifecycle.NeedsOpening(err) {
		return tools.Lost(err)
	}
	return err
}

func (c *call) Navigate(ctx context.Context, address string, viewport image.Point) error {
	return c.owner.Navigate(ctx, c.session, address, viewport)
}

func (c *call) Close() (string, error) {
	browser, text := c.current(), "closed"
	switch {
	case browser == nil:
		return "no browser is open", nil
	case browser.Err() != nil:
		text = browser.Err().Error()
	case browser.Options().CDP != "":
		text = "let go of the user's browser, which stays open"
	}
	if err := browser.Close(lifecycle.Asked); err != nil {
		return "", tools.Advise(err, "tell the user that a browser may still be running")
	}
	return text, nil
}

// Progress returns a function that tells the client how far a painting is, or nil if it did not ask.
func (c *call) Progress(ctx context.Context) func(easel.Progress) {
	token := c.request.Params.GetProgressToken()
	if token == nil {
		return nil
	}
	// The protocol wants every report to be further on than the last, also between strokes.
	const nudge = 1.0 / 1024
	last := -nudge
	return func(now easel.Progress) {
		last = max(last+nudge, float64(now.Done))
		report := &mcp.ProgressNotificationParams{ProgressToken: token, Progress: last, Message: now.Phase}
		if now.Total > 0 {
			report.Total = max(float64(now.Total), last)
		}
		_ = c.request.Session.NotifyProgress(ctx, report) // a client that has gone cancels the call
	}
}
