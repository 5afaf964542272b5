package browser

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

// Borrow speaks through a caller's rod connection. Closing the Conn leaves that connection open.
func Borrow(host *rod.Browser) *Conn {
	ctx, cancel := context.WithCancel(host.GetContext())
	conn := newConn(cancel)
	events := host.Context(ctx).Event()
	go func() {
		defer conn.Close()
		for message := range events {
			if params := eventParams(message); params != nil {
				conn.publish(Event{string(message.SessionID), message.Method, params})
			}
		}
	}()
	go conn.drain(func(requests []request) error {
		for _, req := range requests {
			forward(ctx, host, conn, req)
		}
		return ctx.Err()
	})
	return conn
}

// forward starts one call and returns once it is on the wire. rod's Call blocks until the answer,
// but first asks its context for Done right after writing, which is what keeps the order.
func forward(ctx context.Context, host *rod.Browser, conn *Conn, req request) {
	written := make(chan struct{})
	signal := sync.OnceFunc(func() { close(written) })
	go func() {
		defer signal()
		var params any
		if req.Params != nil {
			params = req.Params
		}
		result, err := host.Call(watchedContext{ctx, signal}, req.Session, req.Method, params)
		var refusal *cdp.Error
		switch {
		case err == nil:
			conn.answer(req.ID, result, nil)
		case errors.As(err, &refusal):
			conn.answer(req.ID, nil, &ProtocolError{Code: refusal.Code, Message: refusal.Message})
		default:
			conn.Close()
		}
	}()
	<-written
}

type watchedContext struct {
	context.Context
	asked func()
}

func (w watchedContext) Done() <-chan struct{} {
	w.asked()
	return w.Context.Done()
}

// eventParams returns an event's parameters as JSON, or nil for an event that we have no use for.
// rod only offers them decoded into its own types, and panics when the browser has outgrown those.
func eventParams(message *rod.Message) (params json.RawMessage) {
	defer func() { _ = recover() }()
	domain, _, _ := strings.Cut(message.Method, ".")
	kind := proto.GetType(message.Method)
	if kind == nil || !slices.Contains([]string{"Inspector", "Network", "Page", "Runtime", "Target"}, domain) {
		return nil
	}
	if event, ok := reflect.New(kind).Interface().(proto.Event); ok && message.Load(event) {
		params, _ = json.Marshal(event)
	}
	return params
}
