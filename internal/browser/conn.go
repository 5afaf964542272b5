// Package browser finds, launches and attaches to a Chromium browser, and speaks its protocol.
package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// ErrGone is the cause of every failure after the connection has ended.
var ErrGone = fault.Environment("the connection to the browser ended: it was closed, it crashed or the link was cut")

// Event is a protocol notification.
type Event struct {
	Session string
	Method  string
	Params  json.RawMessage
}

// ProtocolError is the browser's refusal of one command.
type ProtocolError struct {
	Method  string `json:"-"`
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *ProtocolError) Error() string { return e.Method + ": " + e.Message }

type request struct {
	ID      int64           `json:"id"`
	Session string          `json:"sessionId,omitempty"`
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params,omitempty"`
}

// Conn is a protocol connection. Commands reach the browser in the order in which they are
// sent, and Send does not wait for the answer, so input can be pipelined.
type Conn struct {
	// hangUp closes the transport.
	hangUp     func()
	done, wake chan struct{}

	mu          sync.Mutex
	lastID      int64
	queued      []request // senders bound it themselves, by waiting for answers
	pending     map[int64]*Reply
	subscribers []*func(Event)
	ended       bool
}

func newConn(hangUp func()) *Conn {
	return &Conn{hangUp: hangUp, done: make(chan struct{}), wake: make(chan struct{}, 1), pending: map[int64]*Reply{}}
}

// drain passes queued requests to a transport, in order, until that fails or the connection ends.
func (c *Conn) drain(write func([]request) error) {
	defer c.Close()
	for {
		select {
		case <-c.done:
			return
		case <-c.wake:
		}
		c.mu.Lock()
		requests := c.queued
		c.queued = nil
		c.mu.Unlock()
		if len(requests) > 0 && write(requests) != nil {
			return
		}
	}
}

// Reply is the future answer to a command.
type Reply struct {
	session, method string
	done            chan struct{}
	result          json.RawMessage
	err             error
}

// Done is closed when the answer has come, or can no longer come.
func (r *Reply) Done() <-chan struct{} { return r.done }

// Wait waits for the answer and decodes it into out, unless out is nil.
func (r *Reply) Wait(ctx context.Context, out any) error {
	select {
	case <-r.done:
	default:
		select {
		case <-r.done:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	if r.err != nil || out == nil {
		return r.err
	}
	if err := json.Unmarshal(r.result, out); err != nil {
		return fmt.Errorf("%s: unreadable answer: %w", r.method, err)
	}
	return nil
}

func (r *Reply) settle(result json.RawMessage, err error) *Reply {
	r.result, r.err = result, err
	close(r.done)
	return r
}

// Send queues a command for a session, or for the browser itself when session is empty.
// It never blocks on the browser, so event subscribers may call it.
func (c *Conn) Send(session, method string, params any) *Reply {
	reply := &Reply{session: session, method: method, done: make(chan struct{})}
	req := request{Session: session, Method: method}
	if params != nil {
		var err error
		if req.Params, err = json.Marshal(params); err != nil {
			return reply.settle(nil, fault.Input("%s: %w", method, err))
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended {
		return reply.settle(nil, ErrGone)
	}
	c.lastID++
	req.ID = c.lastID
	c.queued, c.pending[req.ID] = append(c.queued, req), reply
	select {
	case c.wake <- struct{}{}:
	default:
	}
	return reply
}

// Call sends a command and waits for its answer.
func (c *Conn) Call(ctx context.Context, session, method string, params, out any) error {
	return c.Send(session, method, params).Wait(ctx, out)
}

// Subscribe calls handle with every event, in order and before any later answer is seen.
// The handler runs on the reading goroutine and must not block.
func (c *Conn) Subscribe(handle func(Event)) (cancel func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.subscribers = append(slices.Clone(c.subscribers), &handle)
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.subscribers = slices.DeleteFunc(slices.Clone(c.subscribers), func(h *func(Event)) bool { return h == &handle })
	}
}

// Abandon fails the unanswered commands of a session that has gone, which the browser never answers.
func (c *Conn) Abandon(session string, cause error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, reply := range c.pending {
		if reply.session == session {
			delete(c.pending, id)
			reply.settle(nil, cause)
		}
	}
}

// Done is closed when the connection has ended.
func (c *Conn) Done() <-chan struct{} { return c.done }

// Close ends the connection. It sends nothing to the browser.
func (c *Conn) Close() {
	c.mu.Lock()
	if c.ended {
		c.mu.Unlock()
		return
	}
	c.ended = true
	for _, reply := range c.pending {
		reply.settle(nil, ErrGone)
	}
	clear(c.pending)
	close(c.done)
	c.mu.Unlock()
	c.hangUp()
}

func (c *Conn) answer(id int64, result json.RawMessage, refusal *ProtocolError) {
	c.mu.Lock()
	reply := c.pending[id]
	delete(c.pending, id)
	c.mu.Unlock()
	switch {
	case reply == nil:
	case refusal != nil:
		refusal.Method = reply.method
		reply.settle(nil, refusal)
	default:
		reply.settle(result, nil)
	}
}

func (c *Conn) publish(event Event) {
	c.mu.Lock()
	subscribers := c.subscribers
	c.mu.Unlock()
	for _, handle := range subscribers {
		(*handle)(event)
	}
}
