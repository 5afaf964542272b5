package liveview

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/underpaint/underpaint/page"
)

const (
	// framePeriod is the least time between frames. Taking them never gets more than a fifth of the time.
	framePeriod, idlePerCapture = 100 * time.Millisecond, 4
	// closeWait bounds the last messages to a viewer that may not be listening.
	closeWait = 2 * time.Second
)

// ending is why a connection is over: its view is "replaced" or "ended".
type ending struct{ view, why string }

func (e ending) Error() string { return e.why }

// connection is one viewer. It gets a frame only after showing the last one, so a slow viewer gets fewer.
type connection struct {
	state  *State
	socket *websocket.Conn
	ctx    context.Context
	cancel context.CancelCauseFunc
	shown  chan struct{}
	input  forwarder
	draft  *draft
	last   []byte
}

func newConnection(state *State, profile *draft, socket *websocket.Conn) *connection {
	ctx, cancel := context.WithCancelCause(context.Background())
	c := &connection{state: state, draft: profile, socket: socket, ctx: ctx, cancel: cancel, shown: make(chan struct{}, 1)}
	c.shown <- struct{}{}
	return c
}

// end refuses the viewer's input from now on, and has it told why.
func (c *connection) end(view, why string) {
	c.cancel(ending{view, why})
	c.input.releaseAll()
}

// update is the text message to the view's page. Frames are binary messages.
type update struct {
	status
	// View is live, replaced or ended.
	View string `json:"view"`
	Why  string `json:"why,omitempty"`
	// Width and Height are the viewport's, in which Marks, the failed strokes, are given.
	Width  float64        `json:"width,omitempty"`
	Height float64        `json:"height,omitempty"`
	Marks  [][]page.Point `json:"marks"`
	Draft  draftStatus    `json:"draft"`
}

func (c *connection) serve() {
	// Cancelling a read or a write closes the socket, so they end only a while after the connection does.
	socketCtx, cut := context.WithCancel(context.Background())
	defer cut()
	context.AfterFunc(c.ctx, func() { time.AfterFunc(closeWait, cut) })
	var listening sync.WaitGroup
	listening.Go(func() { c.listen(socketCtx) })

	for c.ctx.Err() == nil {
		started := time.Now()
		c.cancelOn(c.show(c.ctx, socketCtx, update{View: "live"}))
		select {
		case <-time.After(max(framePeriod, min(idlePerCapture*time.Since(started), time.Second))):
		case <-c.ctx.Done():
		}
	}
	var end ending
	if errors.As(context.Cause(c.ctx), &end) {
		last := update{View: end.view, Why: end.why, status: c.state.snapshot().status}
		if end.view != "ended" || c.show(socketCtx, socketCtx, last) != nil {
			_ = wsjson.Write(socketCtx, c.socket, last)
		}
		// The viewer hangs up when it has read that.
		listening.Wait()
	}
	_ = c.socket.CloseNow()
	listening.Wait()
	c.input.releaseAll()
}

func (c *connection) cancelOn(err error) {
	if err != nil {
		c.cancel(err)
	}
}

// show sends the status, with a frame if the viewer is ready for one and the screen has changed.
func (c *connection) show(ctx, socketCtx context.Context, message update) error {
	now := c.state.snapshot()
	message.status, message.Draft = now.status, c.draft.status()
	var dialog *page.Dialog
	switch err := now.page.Err(); {
	case errors.As(err, &dialog):
		message.Why = dialog.Error()
		return wsjson.Write(socketCtx, c.socket, message)
	case err != nil:
		return ending{"ended", err.Error()}
	}
	ctx, cancel := context.WithTimeout(ctx, closeWait)
	defer cancel()
	if len(c.shown) > 0 || message.View == "ended" {
		if frame := capture(ctx, now, &message); frame != nil && !bytes.Equal(frame, c.last) {
			select {
			case <-c.shown:
			default:
			}
			c.last = frame
			if err := c.socket.Write(socketCtx, websocket.MessageBinary, frame); err != nil {
				return err
			}
		}
	}
	return wsjson.Write(socketCtx, c.socket, message)
}

// capture returns the screen as a JPEG, or nil if it cannot be had just now, and measures it for the message.
func capture(ctx context.Context, now snapshot, message *update) []byte {
	top, err := now.page.Top(ctx)
	if err != nil {
		return nil
	}
	if viewport, err := top.Viewport(ctx); err == nil {
		message.Width, message.Height = viewport.Width, viewport.Height
	}
	if len(now.failures) > 0 && now.surface != nil {
		if geometry, err := now.surface.Geometry(ctx); err == nil {
			for _, failure := range now.failures {
				var mark []page.Point
				for _, p := range failure.Path {
					mark = append(mark, geometry.ToViewport.Apply(p))
				}
				message.Marks = append(message.Marks, mark)
			}
		}
	}
	var shot struct {
		Data []byte `json:"data"`
	}
	_ = now.page.Command(ctx, "Page.captureScreenshot", map[string]any{"format": "jpeg", "quality": 75, "optimizeForSpeed": true}, &shot)
	return shot.Data
}

func (c *connection) listen(socketCtx context.Context) {
	for {
		var r request
		if err := wsjson.Read(socketCtx, c.socket, &r); err != nil {
			c.cancel(err)
			return
		}
		if c.ctx.Err() == nil {
			c.handle(r)
		}
	}
}

func (c *connection) handle(r request) {
	switch r.Type {
	case "shown":
		select {
		case c.shown <- struct{}{}:
		default:
		}
	case "pause":
		if c.state.snapshot().Activity == "painting" {
			c.state.Pause()
		}
	case "resume":
		c.input.releaseAll()
		c.state.Resume()
	case "stop":
		c.input.releaseAll()
		c.state.stopPainting()
	case "point":
		if now := c.state.snapshot(); now.usable() {
			c.draft.point(c.ctx, now.page, r)
		}
	case "save":
		c.draft.save()
	case "reset":
		c.draft.reset()
	default:
		if now := c.state.snapshot(); now.usable() {
			c.input.forward(c.ctx, now.page, r)
		}
	}
}
