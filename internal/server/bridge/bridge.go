// Package bridge serves one tab of Playwright's browser to the npm package, over standard input and output.
//
// Each line is a letter and a JSON value. A "p" line is a message of the browser's protocol, which the package
// carries to and from the tab. An "r" line is a request from the package, or its reply. Requests run in order.
// The package holds a binary of its own version, so these lines are no part of the public interface.
package bridge

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

const (
	protocolLine, requestLine = 'p', 'r'
	// maxLine bounds one line; screenshots are the longest. maxQueued bounds the requests that wait their turn.
	maxLine, maxQueued = 512 << 20, 4096
)

type request struct {
	ID     int    `json:"id"`
	Method string `json:"method"`
	// Milliseconds bounds the request, unless it is 0.
	Milliseconds int `json:"milliseconds"`
	// Selector limits a reading to one element's canvases. Text or Object names a thing on them.
	Selector string  `json:"selector"`
	Text     *string `json:"text"`
	Object   string  `json:"object"`

	Action executor.Action `json:"action"`
	Paint  painting        `json:"paint"`
}

type reply struct {
	ID     int    `json:"id"`
	Result any    `json:"result,omitempty"`
	Error  string `json:"error,omitempty"`
	// Retry means that nothing was done, and that the page may yet change so that the request works.
	Retry bool `json:"retry,omitempty"`
}

// final marks an error that another try must not follow, since input has reached the page.
type final struct{ error }

type bridge struct {
	tab     string
	pipe    *pipe
	session *underpaint.Session

	writing sync.Mutex
	out     io.Writer
}

var methods = map[string]func(*bridge, context.Context, request) (any, error){
	"open": (*bridge).open, "act": (*bridge).act, "paint": (*bridge).paint, "observe": (*bridge).observe,
	"visible": (*bridge).visible, "locate": (*bridge).locate, "text": (*bridge).text, "charts": (*bridge).charts, "scene": (*bridge).scene,
}

// Serve answers requests about a tab until its input ends.
func Serve(ctx context.Context, tab string, in io.Reader, out io.Writer) error {
	b := &bridge{tab: tab, out: out}
	b.pipe = newPipe(func(message []byte) error { return b.write(protocolLine, message) })
	ctx, cancel := context.WithCancel(ctx)
	queue := make(chan []byte, maxQueued)
	var working sync.WaitGroup
	working.Go(func() {
		for line := range queue {
			b.answer(ctx, line)
		}
	})
	err := b.read(in, queue)
	_ = b.pipe.Close()
	cancel()
	close(queue)
	working.Wait()
	if b.session != nil {
		err = errors.Join(err, b.session.Close())
	}
	return err
}

func (b *bridge) read(in io.Reader, queue chan<- []byte) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(make([]byte, 1<<16), maxLine)
	for lines.Scan() {
		switch line := lines.Bytes(); {
		case len(line) > 0 && line[0] == protocolLine:
			b.pipe.deliver(line[1:])
		case len(line) == 0 || line[0] != requestLine:
			return fault.Input("this command is for the npm package, and cannot read %s", safetext.Quote(string(line), 40))
		case len(queue) == maxQueued:
			return fault.Input("more than %d requests are waiting", maxQueued)
		default:
			queue <- bytes.Clone(line[1:])
		}
	}
	return lines.Err()
}

func (b *bridge) write(kind byte, message []byte) error {
	b.writing.Lock()
	defer b.writing.Unlock()
	_, err := b.out.Write(append(append([]byte{kind}, message...), '\n'))
	return err
}

func (b *bridge) answer(ctx context.Context, line []byte) {
	var r request
	var result any
	err := json.Unmarshal(line, &r)
	if r.Milliseconds > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, time.Duration(r.Milliseconds)*time.Millisecond)
		defer cancel()
	}
	switch method := methods[r.Method]; {
	case err != nil:
		// A value that refuses itself ends the decoding, perhaps before the id.
		_ = json.Unmarshal(line, &struct{ ID *int }{&r.ID})
		err = fault.Input("bad arguments: %w", err)
	case method == nil || (b.session == nil) != (r.Method == "open"):
		err = fault.Input("unexpected request %s", safetext.Quote(r.Method, 40))
	default:
		result, err = method(b, ctx, r)
	}
	answer := reply{ID: r.ID, Result: result}
	if err != nil {
		answer = reply{ID: r.ID, Error: safetext.Line(err.Error()), Retry: mayPass(err)}
	}
	text, err := json.Marshal(answer)
	if err != nil {
		text, _ = json.Marshal(reply{ID: r.ID, Error: err.Error()})
	}
	_ = b.write(requestLine, text) // the input ends too
}

func mayPass(err error) bool {
	return !errors.As(err, new(final)) && !errors.Is(err, gl.ErrAmbiguous) && !errors.Is(err, fault.ErrInput) && !errors.Is(err, fault.ErrEnvironment)
}

func (b *bridge) open(ctx context.Context, _ request) (_ any, err error) {
	if b.session, err = underpaint.Open(ctx, underpaint.Options{Pipe: b.pipe, Tab: b.tab}); err != nil {
		return nil, err
	}
	return map[string]any{"recorder": b.pipe.mainScript.Load()}, nil
}
