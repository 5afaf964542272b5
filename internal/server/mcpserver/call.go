package mcpserver

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/textfile"
	"github.com/underpaint/underpaint/internal/server/lifecycle"
)

// A call is one use of a tool.
type call struct {
	server  *Server
	client  *client
	request *mcp.CallToolRequest
	// roots holds the client's roots once they have been asked for.
	roots *folders
}

// A pageWork is the part of a tool that needs the page.
type pageWork func(context.Context, *underpaint.Session) (reply, error)

// decoding makes a tool of a function that takes its arguments as a struct, and refuses any others.
func decoding[A any](work func(context.Context, *call, A) (reply, error)) tool {
	return func(ctx context.Context, c *call) (reply, error) {
		var arguments A
		if raw := c.request.Params.Arguments; len(raw) > 0 && string(raw) != "null" {
			if err := textfile.DecodeJSON("arguments", raw, &arguments, textfile.RefuseUnknown); err != nil {
				return reply{}, err
			}
		}
		return work(ctx, c, arguments)
	}
}

// onPage runs work on the client's page, if that is at an address that tools may see.
func (c *call) onPage(ctx context.Context, work pageWork) (reply, error) {
	rule, err := c.addressRule(ctx)
	if err != nil {
		return reply{}, err
	}
	browser, err := c.browser()
	if err != nil {
		return reply{}, err
	}
	return c.inTurn(ctx, browser, func(ctx context.Context, session *underpaint.Session) (reply, error) {
		if err := rule.checkTab(ctx, session.Page()); err != nil {
			return reply{}, err
		}
		return rule.watch(ctx, session, work)
	})
}

// inTurn runs work when the calls before it have finished, and cancels it if the browser begins to close.
func (c *call) inTurn(ctx context.Context, browser *lifecycle.Browser, work pageWork) (answer reply, err error) {
	ctx, cancel := browser.Bind(ctx)
	defer cancel()
	err = browser.Do(ctx, lifecycle.Turn{Name: c.request.Params.Name}, func(session *underpaint.Session) (err error) {
		answer, err = work(ctx, session)
		return err
	})
	if errors.Is(err, context.Canceled) && browser.Err() != nil {
		err = browser.Err()
	}
	return answer, err
}
