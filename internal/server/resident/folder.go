// Package resident keeps a browser in a process of its own between commands. A command line is
// passed to that process over a socket that only its user can open, and runs there.
package resident

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

const (
	// FolderVariable names the environment variable that moves the sockets' folder.
	FolderVariable = "UNDERPAINT_RUNTIME_DIR"
	// DefaultName is the session that commands use when they name none.
	DefaultName = "default"

	// longestFolder leaves room for a name in the 104 bytes that a socket's path may have.
	longestFolder = 64
	lockWait      = time.Minute
)

// The files of a session, by extension.
const (
	socketFile = ".sock"
	// lockFile is locked for as long as the session's process lives.
	lockFile = ".lock"
	logFile  = ".log"
	// endFile holds the reason why the session ended, for the next command.
	endFile = ".end"
)

var namePattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,31}$`)

// A Session is the name of a resident browser, whether or not that is running.
type Session struct {
	Name   string
	folder string
}

// Named returns the session with a name. It creates nothing.
func Named(name string) (Session, error) {
	if !namePattern.MatchString(name) {
		return Session{}, fault.Input("the session name %s must be 1 to 32 letters, digits, dots, dashes or underscores, and start with a letter or digit", safetext.Quote(name, 40))
	}
	return Session{Name: name, folder: folder()}, nil
}

func folder() string {
	path := filepath.Join(os.TempDir(), fmt.Sprintf("underpaint-%d", os.Getuid()))
	for _, variable := range []string{"XDG_RUNTIME_DIR", FolderVariable} {
		if base, err := filepath.Abs(os.Getenv(variable)); err == nil && os.Getenv(variable) != "" {
			if _, err := os.Stat(base); err == nil || variable == FolderVariable {
				path = filepath.Join(base, "underpaint")
			}
		}
	}
	if len(path) > longestFolder {
		sum := sha256.Sum256([]byte(path))
		return filepath.Join(shortTemp(), fmt.Sprintf("underpaint-%x", sum[:6]))
	}
	return path
}

func (s Session) file(extension string) string { return filepath.Join(s.folder, s.Name+extension) }

// checkFolder refuses a folder in which another user could open a socket, or plant one.
func (s Session) checkFolder() error {
	info, err := os.Lstat(s.folder)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return ErrNotOpen
	case err != nil:
		return fault.Environment("cannot use the folder for sessions: %w", err)
	case !info.IsDir() || !isPrivate(info):
		return fault.Environment("%s must be a folder of your own that no one else can open (mode 700); or set %s", s.folder, FolderVariable)
	}
	return nil
}

// Sessions returns every session that has a socket, alive or not, in the order of their files.
func Sessions() []Session {
	folder := folder()
	entries, _ := os.ReadDir(folder)
	var sessions []Session
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), socketFile); ok {
			sessions = append(sessions, Session{Name: name, folder: folder})
		}
	}
	return sessions
}

// lockStarts keeps any other process from starting a session until unlock is called.
func (s Session) lockStarts(ctx context.Context) (unlock func(), err error) {
	return lock(ctx, filepath.Join(s.folder, "_starts"+lockFile), "another session is still starting")
}

// lock takes a file lock, which the system releases when its holder dies.
func lock(ctx context.Context, path, holder string) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	file := flock.New(path)
	_, err = file.TryLockContext(ctx, 20*time.Millisecond)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, fault.Environment("%s after %s", holder, lockWait)
	case err != nil:
		return nil, fault.Environment("cannot lock %s: %w", path, err)
	}
	return func() { _ = file.Unlock() }, nil
}
