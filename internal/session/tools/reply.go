package tools

import (
	"context"
	"errors"
	"strings"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/session/request"
	"github.com/underpaint/underpaint/page"
)

const longestError = 1500

// argumentNames spells the options that errors name as the tools' arguments.
var argumentNames = map[fault.Option]string{
	"canvas": `"ref" or "selector"`, "clear": `"clear"`, "colors": `"colors"`, "dry-run": `"dry_run"`, "resume": `"resume"`, "url": `open's "url"`,
}

// A reply is what a tool has to show.
type reply struct {
	text string
	// explains is set when the text already holds the error that comes with it.
	explains bool
	// stopped is set when input may have been sent before that error.
	stopped bool
	jpegs   [][]byte
}

// A Result is a reply as an agent reads it. After an error its last line says what to do next.
type Result struct {
	Text  string
	JPEGs [][]byte
	Err   error
}

// Failure returns the result of a call that has nothing to show but an error.
func Failure(err error) Result { return reply{}.result(err) }

func (r reply) result(err error) Result {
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
	return Result{strings.Join(lines, "\n"), r.jpegs, err}
}

// Advise adds to an error what an agent should do about it.
func Advise(err error, advice string) error { return advised{err, advice} }

// Lost marks an error after which only opening a page again helps.
func Lost(err error) error { return lost{err} }

type lost struct{ error }

func (l lost) Unwrap() error { return l.error }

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
	_, needsOpening := errors.AsType[lost](err)
	switch {
	case errors.Is(err, ErrNoPage):
		return "call open with a URL"
	case errors.Is(err, page.ErrUnresponsive):
		return "observe to see whether it has recovered; if not, call open with the URL for a new tab"
	case needsOpening:
		return "call open with the URL to go on; old refs will not work"
	case dialog:
		return `answer it: act with {"act":"dialog","accept":true or false}`
	case errors.Is(err, request.ErrNoChart):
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
