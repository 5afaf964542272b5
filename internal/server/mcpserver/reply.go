package mcpserver

import (
	"context"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/server/lifecycle"
	"github.com/underpaint/underpaint/page"
)

const longestError = 1500

// argumentNames spells the options that errors name as the tools' arguments.
var argumentNames = map[fault.Option]string{
	"canvas": `"ref" or "selector"`, "clear": `"clear"`, "colors": `"colors"`, "dry-run": `"dry_run"`, "resume": `"resume"`, "url": `open's "url"`,
}

var errPanic = errors.New("internal error")

// A reply is what a tool has to show.
type reply struct {
	text string
	// explains is set when the text already holds the error that comes with it.
	explains bool
	// stopped is set when input may have been sent before that error.
	stopped bool
	jpegs   [][]byte
}

func (r reply) result(err error) *mcp.CallToolResult {
	var lines []string
	if r.text != "" {
		lines = append(lines, strings.TrimRight(r.text, "\n"))
	}
	if err != nil && !r.explains {
		lines = append(lines, "error: "+safetext.Cut(safetext.Line(fault.Message(err, argumentNames)), longestError))
	}
	if err != nil {
		lines = append(lines, "next: "+r.advice(err))
	}
	result := &mcp.CallToolResult{IsError: err != nil, Content: []mcp.Content{&mcp.TextContent{Text: strings.Join(lines, "\n")}}}
	for _, jpeg := range r.jpegs {
		result.Content = append(result.Content, &mcp.ImageContent{MIMEType: "image/jpeg", Data: jpeg})
	}
	return result
}

// advised is an error that knows what to do about itself.
type advised struct {
	error
	advice string
}

func (a advised) Unwrap() error { return a.error }

// advice says what an agent should do after an error.
func (r reply) advice(err error) string {
	if known, ok := errors.AsType[advised](err); ok {
		return known.advice
	}
	_, dialog := errors.AsType[*page.Dialog](err)
	_, refused := errors.AsType[*executor.Refusal](err)
	switch {
	case errors.Is(err, errNoPage):
		return "call open with a URL"
	case errors.Is(err, page.ErrUnresponsive):
		return "observe to see whether it has recovered; if not, call open with the URL for a new tab"
	case lifecycle.NeedsOpening(err):
		return "call open with the URL to go on; old refs will not work"
	case dialog:
		return `answer it: act with {"act":"dialog","accept":true or false}`
	case errors.Is(err, errPanic):
		return "only this call failed; observe before going on, as input may have been sent"
	case errors.Is(err, underpaint.ErrNoChart):
		return "observe shows the text on a canvas, and screenshot its pixels"
	case r.stopped && (refused || errors.Is(err, fault.ErrInput)):
		return "go on from the failed step, with refs as they are now (observe with whole lists them)"
	case r.stopped:
		return "see what changed (observe with whole lists all refs) before sending anything again"
	case errors.Is(err, fault.ErrInput):
		return "correct the arguments and call again"
	case errors.Is(err, fault.ErrEnvironment), errors.Is(err, context.DeadlineExceeded):
		return "call open to try again; if this repeats, tell the user"
	}
	return "observe with whole to see the page and its refs as they are now"
}
