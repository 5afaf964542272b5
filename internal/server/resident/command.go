package resident

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"slices"
	"time"
)

// run carries out a client's command, and returns the message that ends the exchange.
func (s *server) run(w *wire, request message) (last message) {
	if request.Protocol != protocol {
		return message{Error: fmt.Sprintf("session %s was opened by another version of underpaint: close it and open it again", s.Name)}
	}
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("panic: %v\n%s", cause, debug.Stack())
			last = message{Error: fmt.Sprintf("internal error: %v; the session is still open, and %s has the details", cause, s.file(logFile))}
		}
	}()
	ctx, cancel := s.browser.Bind(context.Background())
	defer cancel()
	// A client that has stopped reading must not hold up a close.
	defer context.AfterFunc(ctx, func() { _ = w.SetWriteDeadline(time.Now().Add(time.Minute)) })()
	stdin := &remoteInput{ctx: ctx, wire: w, messages: make(chan message, 1)}
	go stdin.listen(cancel)
	code := s.handle(ctx, s.browser, *request.Command, Streams{
		Stdin:  stdin,
		Stdout: remoteOutput(func(data []byte) error { return w.send(message{Stdout: data}) }),
		Stderr: remoteOutput(func(data []byte) error { return w.send(message{Stderr: data}) }),
	})
	return message{Exit: &code}
}

// A remoteOutput is one of the client's output streams.
type remoteOutput func([]byte) error

func (send remoteOutput) Write(data []byte) (written int, err error) {
	for part := range slices.Chunk(data, chunk) {
		if err := send(part); err != nil {
			return written, err
		}
		written += len(part)
	}
	return written, nil
}

// A remoteInput is the client's standard input.
type remoteInput struct {
	ctx      context.Context
	wire     *wire
	messages chan message
	unread   []byte
	err      error
}

// listen takes the client's messages until it goes away, which interrupts its command as Ctrl-C does.
func (r *remoteInput) listen(interrupt func()) {
	defer interrupt()
	for {
		m, err := r.wire.receive()
		if err != nil || m.Interrupt {
			return
		}
		select {
		case r.messages <- m:
		case <-r.ctx.Done():
			return
		}
	}
}

func (r *remoteInput) Read(p []byte) (int, error) {
	if len(r.unread) == 0 && r.err == nil {
		r.err = r.fetch()
	}
	if len(r.unread) == 0 {
		return 0, r.err
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (r *remoteInput) fetch() error {
	if err := r.wire.send(message{Read: true}); err != nil {
		return err
	}
	select {
	case <-r.ctx.Done():
		return r.ctx.Err()
	case m := <-r.messages:
		r.unread = m.Stdin
		if m.EOF {
			return io.EOF
		} else if m.Error != "" {
			return errors.New(m.Error)
		}
		return nil
	}
}
