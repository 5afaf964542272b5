package resident

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"sync"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/server/lifecycle"
)

const (
	// drainWait is how long the last clients get to hear how their commands ended.
	drainWait = 5 * time.Second
	// socketCheck is how often the process makes sure that it can still be reached.
	socketCheck = 5 * time.Second
)

// A Handler runs one command and returns its exit code. Its context ends
// when the client is interrupted or goes away, and when the browser begins to close.
type Handler func(ctx context.Context, browser *lifecycle.Browser, command Command, streams Streams) int

type server struct {
	Session
	browser *lifecycle.Browser
	handle  Handler
	// releaseName frees the session's name for a new process.
	releaseName func()
}

// Serve is the resident process. It returns when its browser has closed, which the end of ctx also brings about.
func Serve(ctx context.Context, own Streams, handle Handler) error {
	var c startup
	if err := json.NewDecoder(own.Stdin).Decode(&c); err != nil || !namePattern.MatchString(c.Name) {
		return fault.Input("this command is for underpaint open to start")
	}
	s := &server{Session: Session{Name: c.Name, folder: c.Folder}, handle: handle}
	listener, unlock, err := s.listen(ctx)
	if err != nil {
		fmt.Fprintln(own.Stdout, safetext.Line(err.Error()))
		return err
	}
	s.browser = lifecycle.New(c.Config)
	s.releaseName = sync.OnceFunc(func() {
		if reason := s.browser.CachedStatus().Reason; reason != lifecycle.Asked {
			_ = os.WriteFile(s.file(endFile), []byte(reason), 0o600)
		}
		_ = listener.Close()
		unlock()
	})
	fmt.Fprintln(own.Stdout, listening)
	go s.supervise(ctx, listener)
	s.accept(listener)
	return s.browser.Close("its socket failed")
}

func (s *server) listen(ctx context.Context) (*net.UnixListener, func(), error) {
	if err := s.checkFolder(); err != nil {
		return nil, nil, err
	}
	unlock, err := lock(ctx, s.file(lockFile), "the last process of session "+s.Name+" is still closing")
	if err != nil {
		return nil, nil, err
	}
	// With the lock held, any socket here is a dead process's.
	_ = os.Remove(s.file(socketFile))
	_ = os.Remove(s.file(endFile))
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: s.file(socketFile), Net: "unix"})
	if err == nil {
		err = os.Chmod(s.file(socketFile), 0o600)
	}
	if err != nil {
		unlock()
		return nil, nil, fault.Environment("cannot open the session's socket: %w", err)
	}
	return listener, unlock, nil
}

// supervise closes the browser on a signal, or when no command could reach it any more, and frees the name once it has closed.
func (s *server) supervise(ctx context.Context, listener *net.UnixListener) {
	defer s.releaseName()
	ours, _ := os.Lstat(s.file(socketFile))
	for {
		select {
		case <-s.browser.Done():
			return
		case <-ctx.Done():
			_ = s.browser.Close(lifecycle.Signalled)
		case <-time.After(socketCheck):
			if now, err := os.Lstat(s.file(socketFile)); err != nil || !os.SameFile(ours, now) {
				listener.SetUnlinkOnClose(false)
				_ = s.browser.Close("its socket was removed")
			}
		}
	}
}

func (s *server) accept(listener net.Listener) {
	var clients sync.WaitGroup
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			break
		} else if err != nil {
			time.Sleep(100 * time.Millisecond) // out of descriptors, most likely
			continue
		}
		clients.Go(func() { s.answer(newWire(conn)) })
	}
	gone := make(chan struct{})
	go func() {
		clients.Wait()
		close(gone)
	}()
	select {
	case <-gone:
	case <-time.After(drainWait):
	}
}

func (s *server) answer(w *wire) {
	defer w.close()
	_ = w.SetReadDeadline(time.Now().Add(answerWait))
	request, err := w.receive()
	if err != nil {
		return
	}
	_ = w.SetReadDeadline(time.Time{})
	var answer message
	switch {
	case request.Command != nil:
		_ = w.send(message{Protocol: protocol})
		answer = s.run(w, request)
	case request.Close != "":
		if err := s.browser.Close(request.Close); err != nil {
			answer.Error = err.Error()
		}
		s.releaseName()
	default:
		answer.Status = new(Describe(context.Background(), s.Name, s.browser))
	}
	_ = w.send(answer)
}

// Describe returns the status of the session that this process serves.
func Describe(ctx context.Context, name string, browser *lifecycle.Browser) Status {
	return Status{Name: name, Status: browser.Status(ctx), PID: os.Getpid()}
}
