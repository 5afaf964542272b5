package browser

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// Options says how to launch a browser.
type Options struct {
	// Path is the executable; empty finds an installed one.
	Path   string
	Headed bool
	// UserDataDir is a profile of the user's, which is kept. Empty makes a temporary one.
	UserDataDir string
	// PixelRatio is the screen's, unless it is 0.
	PixelRatio float64
	// Flags are added to the command line.
	Flags []string
}

const exitWait = 10 * time.Second

// process is a browser that we launched.
type process struct {
	*exec.Cmd
	conn   *Conn
	exited chan struct{}
	// temporary is nil with a profile of the user's.
	temporary *profile
}

// Launch starts a browser. The context bounds the launch alone.
// The browser is driven over a pipe, so it opens no port, and it quits when that pipe closes.
func Launch(ctx context.Context, options Options) (*Browser, error) {
	path, err := Find(options.Path)
	if err != nil {
		return nil, err
	}
	p := &process{exited: make(chan struct{})}
	folder, err := p.prepareProfile(path, options.UserDataDir)
	if err != nil {
		return nil, err
	}
	var log startLog
	p.Cmd = exec.Command(path, localFlags(options, folder, runtime.GOOS, os.Geteuid() == 0)...)
	p.Stdout, p.Stderr, p.WaitDelay = &log, &log, time.Second
	started := make(chan error)
	go p.run(started)
	if err := <-started; err != nil {
		return nil, errors.Join(fault.Environment("cannot start %s: %w", path, err), p.temporary.remove())
	}
	b := &Browser{Conn: p.conn, pid: p.Process.Pid, end: p.kill}
	if err := b.Call(ctx, "", "Browser.getVersion", nil, nil); err != nil {
		exit := p.exitStatus(err)
		_ = b.Close()
		if errors.Is(err, context.Canceled) {
			return nil, err
		}
		return nil, fault.Environment("%s did not start as a browser: %s", path, explainFailure(log.String(), err, exit))
	}
	if p.temporary == nil {
		b.quit = p.quit
	} else {
		p.temporary.noteSocket()
	}
	return b, nil
}

// prepareProfile returns the user's folder, or else a new temporary one.
func (p *process) prepareProfile(executable, own string) (folder string, err error) {
	if own != "" {
		if err := os.MkdirAll(own, 0o700); err != nil {
			return "", fault.Input("--user-data-dir needs a folder: %w", err)
		}
		return filepath.Abs(own)
	}
	parent := profileParent(executable)
	removeStaleProfiles(parent)
	if p.temporary, err = newProfile(parent); err != nil {
		return "", err
	}
	return p.temporary.path, nil
}

// run starts the process and waits for it. On Linux the browser dies with the thread that started it, so that is kept.
func (p *process) run(started chan<- error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var pipe wire
	var err error
	withThroughputScheduling(func() { pipe, err = startPiped(p.Cmd) })
	if err != nil {
		started <- err
		return
	}
	p.conn = connect(pipe)
	started <- nil
	_ = p.Wait()
	close(p.exited)
	p.conn.Close()
}

func (p *process) exitsWithin(limit time.Duration) bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(limit):
		return false
	}
}

// exitStatus lets a process that has closed its pipe finish its log, and says how it ended.
func (p *process) exitStatus(cause error) string {
	if errors.Is(cause, ErrGone) && p.exitsWithin(2*p.WaitDelay) {
		return p.ProcessState.String()
	}
	return "it closed its pipe"
}

// quit has the browser write its cookies and storage, and exit.
func (p *process) quit() {
	p.conn.Send("", "Browser.close", nil)
	p.exitsWithin(exitWait)
}

// kill ends the browser and its helpers outright, and removes a temporary profile.
func (p *process) kill() error {
	killTree(p.Cmd)
	if !p.exitsWithin(exitWait) {
		return fault.Environment("unconfirmed: browser process %d had not exited after %s", p.Process.Pid, exitWait)
	}
	reapOrphans(p.Process.Pid)
	for deadline := time.Now().Add(exitWait); ; time.Sleep(20 * time.Millisecond) {
		// A dying helper process can still be writing to the profile.
		err := p.temporary.remove()
		if err == nil {
			return nil
		}
		if time.Now().After(deadline) {
			return fault.Environment("unconfirmed: the temporary profile was not removed: %w", err)
		}
	}
}
