// Package tools holds the tools that an agent is given, by the MCP server and by the loop of Session.Run alike,
// and the limits on the files and addresses that they reach.
package tools

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"image"

	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/base/textfile"
	"github.com/underpaint/underpaint/internal/session/act"
	"github.com/underpaint/underpaint/internal/session/chartread"
	"github.com/underpaint/underpaint/internal/session/observe"
	"github.com/underpaint/underpaint/internal/session/screenshot"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap/chart"
)

var (
	// List describes the tools in JSON, as MCP lists them.
	//go:embed tools.json
	List []byte
	// Instructions tell an agent how to use them.
	//go:embed instructions.txt
	Instructions string
)

// ErrNoPage is a Host's answer when it has no page yet.
var ErrNoPage = errors.New("no page is open")

// Session is what the tools use of underpaint.Session.
type Session interface {
	Page() *page.Page
	Observe(context.Context, observe.Options) (observe.Observation, error)
	Batch(context.Context, []executor.Action, act.Options) (act.Outcome, error)
	Click(context.Context, string, act.Options) (act.Outcome, error)
	Screenshot(context.Context, screenshot.Options) (screenshot.Picture, error)
	ReadCharts(context.Context, chartread.Options) (chart.Reading, error)
	Scenes(context.Context) ([]gl.Scene, error)
	Paint(context.Context, easel.Job) (*easel.Result, error)
	PaintOnBoard(context.Context, easel.Job) (*easel.Result, error)
}

// A Host gives one call its browser and its limits.
type Host interface {
	Rule() Rule
	Folders(context.Context) (Folders, error)
	// Use runs work on the session. With start, it opens a browser if there is none.
	Use(ctx context.Context, start bool, work func(context.Context, Session) error) error
	// Navigate is called during Use. An empty address and a zero viewport change nothing.
	Navigate(ctx context.Context, address string, viewport image.Point) error
	// Close closes the browser, and says what became of it.
	Close() (string, error)
	// Checkpoint returns the file that follows the latest painting.
	Checkpoint() (string, error)
	// Progress returns what hears how far a painting is, or nil.
	Progress(context.Context) func(easel.Progress)
}

// A call is one use of a tool.
type call struct{ Host }

// A tool does the work of one call. It may return a reply beside an error.
type tool func(context.Context, *call, json.RawMessage) (reply, error)

var byName = map[string]tool{
	"open": decoding(openPage), "observe": decoding(observePage), "act": decoding(runActions), "click": decoding(click),
	"read_chart": decoding(readChart), "read_scene": decoding(readScene), "paint": decoding(paint),
	"screenshot": decoding(takeScreenshot), "close": decoding(closeBrowser),
}

// Call uses the tool of a name.
func Call(ctx context.Context, host Host, name string, arguments json.RawMessage) Result {
	work, found := byName[name]
	if !found {
		return Failure(fault.Input("there is no tool %s", safetext.Quote(name, 40)))
	}
	answer, err := work(ctx, &call{host}, arguments)
	return answer.result(err)
}

// decoding makes a tool of a function that takes its arguments as a struct.
func decoding[A any](work func(context.Context, *call, A) (reply, error)) tool {
	return func(ctx context.Context, c *call, raw json.RawMessage) (reply, error) {
		var arguments A
		if err := Decode(raw, &arguments, textfile.RefuseUnknown); err != nil {
			return reply{}, err
		}
		return work(ctx, c, arguments)
	}
}

// A pageWork is the part of a tool that needs the page.
type pageWork func(context.Context, Session) (reply, error)

// onPage runs work on the host's page, if that is at an address that tools may see.
func (c *call) onPage(ctx context.Context, work pageWork) (reply, error) {
	rule, err := c.addressRule(ctx)
	if err != nil {
		return reply{}, err
	}
	return c.inTurn(ctx, false, func(ctx context.Context, session Session) (reply, error) {
		if err := rule.checkTab(ctx, session.Page()); err != nil {
			return reply{}, err
		}
		return rule.watch(ctx, session, work)
	})
}

func (c *call) inTurn(ctx context.Context, start bool, work pageWork) (answer reply, err error) {
	err = c.Use(ctx, start, func(ctx context.Context, session Session) (err error) {
		answer, err = work(ctx, session)
		return err
	})
	return answer, err
}
