package browser

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// Options says how to launch a browser.
type Options struct {
	// Path is the executable; empty finds an installed one.
	Path   string
	Headed bool
	// Flags are added to the command line.
	Flags []string
}

// Browser is a connection, and the process behind it when we launched that.
type Browser struct {
	*Conn

	process *exec.Cmd
	exited  chan struct{}
	profile *profile

	closing  sync.Once
	closeErr error
}

const exitWait = 10 * time.Second

// Launch starts a browser with a temporary profile. The context bounds the launch alone.
// The browser is driven over a pipe, so it opens no port, and it quits when that pipe closes.
func Launch(ctx context.Context, options Options) (*Browser, error) {
	path, err := Find(options.Path)
	if err != nil {
		return nil, err
	}
	removeStaleProfiles()
	profile, err := newProfile()
	if err != nil {
		return nil, err
	}
	var log logTail
	process := exec.Command(path, flags(options, profile.path, os.Geteuid() == 0)...)
	process.Stderr = &log
	process.WaitDelay = time.Second
	b := &Browser{process: process, exited: make(chan struct{}), profile: profile}
	started := make(chan error)
	go b.run(started)
	if err := <-started; err != nil {
		return nil, errors.Join(fault.Environment("cannot start %s: %w", path, err), profile.remove())
	}
	if err := b.Call(ctx, "", "Browser.getVersion", nil, nil); err != nil {
		_ = b.Close()
		if errors.Is(err, context.Canceled) {
			return nil, err
		}
		return nil, fault.Environment("%s did not start as a browser: %s", path, log.explain(err))
	}
	return b, nil
}

// run starts the process and waits for it. On Linux the browser dies with the thread that started it, so that is kept.
func (b *Browser) run(started chan<- error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var pipe wire
	var err error
	withThroughputScheduling(func() { pipe, err = startPiped(b.process) })
	if err != nil {
		started <- err
		return
	}
	b.Conn = connect(pipe)
	started <- nil
	_ = b.process.Wait()
	close(b.exited)
	b.Conn.Close()
}

// PID returns the process id of a launched browser, and 0 for an attached one.
func (b *Browser) PID() int {
	if b.process == nil {
		return 0
	}
	return b.process.Process.Pid
}

// Close ends the connection. A browser that we launched is ended too, and its profile removed.
func (b *Browser) Close() error {
	b.closing.Do(func() {
		b.Conn.Close()
		if b.process != nil {
			b.closeErr = b.end()
		}
	})
	return b.closeErr
}

// end kills the browser outright: its profile is about to go, so it has nothing to save.
func (b *Browser) end() error {
	killTree(b.process)
	deadline := time.After(exitWait)
	select {
	case <-b.exited:
	case <-deadline:
		return fault.Environment("unconfirmed: browser process %d had not exited after %s", b.PID(), exitWait)
	}
	for {
		// A dying helper process can still be writing to the profile.
		err := b.profile.remove()
		if err == nil {
			return nil
		}
		select {
		case <-deadline:
			return fault.Environment("unconfirmed: the temporary profile was not removed: %w", err)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// logTail keeps the end of the browser's log, to explain a failed launch.
type logTail struct {
	mu   sync.Mutex
	text []byte
}

func (l *logTail) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.text = append(l.text, data...)
	l.text = l.text[max(0, len(l.text)-4096):]
	return len(data), nil
}

func (l *logTail) explain(err error) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	text := strings.TrimSpace(string(l.text))
	switch {
	case strings.Contains(text, "$DISPLAY"):
		return "there is no display for --headed"
	case !errors.Is(err, ErrGone):
		return "it did not answer in time"
	case text == "":
		return "it exited at once"
	}
	return safetext.Cut(safetext.Line(text[strings.LastIndexByte(text, '\n')+1:]), 300)
}
