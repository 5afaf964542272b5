package resident

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/server/lifecycle"
)

// ErrNotOpen means that no process is serving a session.
var ErrNotOpen = errors.New("the session is not open")

const (
	// Unresponsive is the state of a session whose process is there and does not answer.
	Unresponsive = "unresponsive"

	answerWait = 10 * time.Second
	killed     = "its process was killed"
)

func (s Session) dial() (*wire, error) {
	if err := s.checkFolder(); err != nil {
		return nil, err
	}
	conn, err := net.DialTimeout("unix", s.file(socketFile), answerWait)
	if err != nil {
		return nil, ErrNotOpen
	}
	return newWire(conn), nil
}

// ask sends a request that has one answer.
func (s Session) ask(ctx context.Context, request message, timeout time.Duration) (message, error) {
	w, err := s.dial()
	if err != nil {
		return message{}, err
	}
	defer w.close()
	defer context.AfterFunc(ctx, w.close)()
	_ = w.SetDeadline(time.Now().Add(timeout))
	if err := w.send(request); err != nil {
		return message{}, err
	}
	return w.receive()
}

// Status describes the session. It starts nothing, and does not keep a browser from idling.
func (s Session) Status(ctx context.Context) (Status, error) {
	answer, err := s.ask(ctx, message{Protocol: protocol}, answerWait)
	switch {
	case answer.Status != nil:
		return *answer.Status, nil
	case ctx.Err() != nil:
		return Status{}, ctx.Err()
	case errors.Is(err, fault.ErrEnvironment):
		return Status{}, err
	case errors.Is(err, os.ErrDeadlineExceeded):
		return Status{Name: s.Name, Status: lifecycle.Status{State: Unresponsive, Busy: "unknown"}}, nil
	}
	return s.Among(nil), nil
}

// Among returns the session's own entry in a list of those that are running, or else says that it has ended.
func (s Session) Among(running []Status) Status {
	for _, status := range running {
		if status.Name == s.Name {
			return status
		}
	}
	return Status{Name: s.Name, Status: lifecycle.Status{State: lifecycle.Ended, Reason: s.Ending()}}
}

// Ending returns why the session ended, or "" if it never ran or was closed on request.
func (s Session) Ending() string {
	if _, err := os.Lstat(s.file(socketFile)); err == nil {
		return killed
	}
	reason, _ := os.ReadFile(s.file(endFile))
	return string(reason)
}

// All describes every session that is running.
func All(ctx context.Context) ([]Status, error) {
	running := []Status{}
	for _, session := range Sessions() {
		status, err := session.Status(ctx)
		if err != nil {
			return nil, err
		}
		if status.State != lifecycle.Ended {
			running = append(running, status)
		}
	}
	return running, nil
}

// Close ends the session and waits until its browser has gone. It reports whether the session was open.
func (s Session) Close(ctx context.Context) (wasOpen bool, err error) {
	if err := s.checkFolder(); errors.Is(err, ErrNotOpen) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	// A process that is being started is not listening yet.
	unlock, err := s.lockStarts(ctx)
	if err != nil {
		return false, err
	}
	status, err := s.Status(ctx)
	if status.State == lifecycle.Ended {
		s.removeFiles()
	}
	unlock()
	switch {
	case err != nil || status.State == lifecycle.Ended:
		return false, err
	case status.State == Unresponsive:
		return true, fault.Environment("unconfirmed: the process of session %s does not answer", s.Name)
	}
	return true, s.close(ctx, lifecycle.Asked)
}

func (s Session) close(ctx context.Context, reason string) error {
	answer, err := s.ask(ctx, message{Protocol: protocol, Close: reason}, lifecycle.LongestClose)
	switch {
	case errors.Is(err, ErrNotOpen):
		return nil
	case err != nil:
		return fault.Environment("unconfirmed: session %s did not report that it had closed: %w", s.Name, err)
	case answer.Error != "":
		return fault.Environment("%s", answer.Error)
	}
	return nil
}

// removeFiles removes what a session that is not running has left. The caller holds the lock on starts.
func (s Session) removeFiles() {
	for _, extension := range []string{socketFile, endFile, logFile} {
		_ = os.Remove(s.file(extension))
	}
}

// Run runs a command in the session's process and returns its exit code.
// When ctx ends, the command is interrupted there, and Run waits for it to finish.
func (s Session) Run(ctx context.Context, command Command, streams Streams) (int, error) {
	w, err := s.dial()
	if err != nil {
		return 0, err
	}
	defer w.close()
	// The resident greets a command at once, so silence means that it is stopped or hung.
	_ = w.SetDeadline(time.Now().Add(3 * answerWait))
	if err = w.send(message{Protocol: protocol, Command: &command}); err == nil {
		_, err = w.receive()
	}
	if err != nil {
		return 0, fault.Environment("session %s does not answer: see underpaint status", s.Name)
	}
	_ = w.SetDeadline(time.Time{})
	defer context.AfterFunc(ctx, func() {
		_ = w.SetDeadline(time.Now().Add(time.Minute))
		_ = w.send(message{Interrupt: true})
	})()
	return s.relay(w, streams)
}

func (s Session) relay(w *wire, streams Streams) (int, error) {
	for {
		m, err := w.receive()
		switch {
		case err != nil:
			return 0, fault.Environment("session %s ended in the middle of the command, so what was sent is unknown: see underpaint status", s.Name)
		case m.Error != "":
			return 0, fault.Environment("%s", m.Error)
		case m.Exit != nil:
			return *m.Exit, nil
		case m.Read:
			go sendInput(w, streams.Stdin)
		case m.Stderr != nil:
			_, _ = streams.Stderr.Write(m.Stderr)
		case m.Stdout != nil:
			if _, err := streams.Stdout.Write(m.Stdout); err != nil {
				return 0, fault.Environment("cannot print the result: %w", err)
			}
		}
	}
}

func sendInput(w *wire, stdin io.Reader) {
	buffer := make([]byte, chunk)
	n, err := io.ReadAtLeast(stdin, buffer, 1)
	answer := message{Stdin: buffer[:n], EOF: errors.Is(err, io.EOF)}
	if err != nil && !answer.EOF {
		answer.Error = err.Error()
	}
	_ = w.send(answer)
}
