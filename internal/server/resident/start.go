package resident

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/server/lifecycle"
)

const (
	// ServeCommand is the hidden command of this program that must call Serve.
	ServeCommand = "resident"
	// listening is the line by which a new process says that it is ready. Any other is its error.
	listening = "listening"
)

// startup is what a new process reads from its standard input, where no other user can see an address's secrets.
type startup struct {
	Name, Folder string
	Config       lifecycle.Config
}

// Start says what Ensure did.
type Start struct {
	// Fresh is false when the session was running already.
	Fresh bool
	// Evicted names the sessions that were closed to make room.
	Evicted []string
}

// Ensure starts the session's process, unless that is running. The first command launches its browser.
// At most limit sessions run at once: the one that has been unused for longest makes room.
func (s Session) Ensure(ctx context.Context, config lifecycle.Config, limit int) (start Start, err error) {
	if err := os.MkdirAll(s.folder, 0o700); err != nil {
		return start, fault.Environment("cannot create the folder for sessions: %w; set %s to another", err, FolderVariable)
	}
	if err := s.checkFolder(); err != nil {
		return start, err
	}
	unlock, err := s.lockStarts(ctx)
	if err != nil {
		return start, err
	}
	defer unlock()
	status, err := s.Status(ctx)
	if err != nil || status.State != lifecycle.Ended && status.State != lifecycle.Closing {
		return start, err
	}
	if start.Evicted, err = s.makeRoom(ctx, limit); err != nil {
		return start, err
	}
	start.Fresh = true
	return start, s.spawn(config)
}

func (s Session) makeRoom(ctx context.Context, limit int) (evicted []string, err error) {
	others, err := All(ctx)
	others = slices.DeleteFunc(others, func(other Status) bool { return other.State == lifecycle.Closing })
	for err == nil && len(others) >= limit {
		var states []lifecycle.Status
		for _, other := range others {
			states = append(states, other.Status)
		}
		oldest := lifecycle.LeastRecentlyUsed(states)
		if oldest < 0 {
			return evicted, fault.Environment("the limit on open browsers is %d, and all are at work: wait, or close one", limit)
		}
		evicted = append(evicted, others[oldest].Name)
		err = Session{Name: others[oldest].Name, folder: s.folder}.close(ctx, lifecycle.Evicted)
		others = slices.Delete(others, oldest, oldest+1)
	}
	return evicted, err
}

func (s Session) spawn(config lifecycle.Config) error {
	program, findErr := os.Executable()
	input, encodeErr := json.Marshal(startup{Name: s.Name, Folder: s.folder, Config: config})
	log, logErr := os.OpenFile(s.file(logFile), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	defer func() { _ = log.Close() }()
	process := exec.Command(program, ServeCommand)
	process.Dir, process.SysProcAttr = s.folder, detached()
	process.Stdin, process.Stderr = bytes.NewReader(input), log
	answer, err := process.StdoutPipe()
	if err = errors.Join(findErr, encodeErr, logErr, err); err == nil {
		err = process.Start()
	}
	if err != nil {
		return fault.Environment("cannot start a resident process: %w", err)
	}
	defer time.AfterFunc(2*lockWait, func() { _ = process.Process.Kill() }).Stop()
	line, _ := bufio.NewReader(answer).ReadString('\n')
	go func() { _ = process.Wait() }()
	switch line = strings.TrimSpace(line); line {
	case listening:
		return nil
	case "":
		return fault.Environment("the resident process did not start: see %s", s.file(logFile))
	}
	return fault.Environment("%s", line)
}
