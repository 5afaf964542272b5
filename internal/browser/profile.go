package browser

import (
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/underpaint/underpaint/internal/base/fault"
)

const (
	profilePrefix = "underpaint-profile-"
	// lockName is a file in each profile that its owner keeps locked. The system frees the lock when the owner dies.
	lockName = "underpaint.lock"
	// ownedName appears once the lock is held, so that a profile that is just being made never counts as stale.
	ownedName = "underpaint.owned"
	// socketName is the browser's own name for its socket, and for the link to it.
	socketName = "SingletonSocket"
)

// profile is a temporary profile folder. A user's own profile is never one.
type profile struct {
	path string
	lock *flock.Flock
	// socket is the file, in a folder outside the profile, by which the browser keeps to one instance.
	socket string
}

// profileParent returns the folder for a browser's temporary profiles. A snap has a /tmp of its own, which we cannot clean.
func profileParent(executable string) string {
	if home, err := os.UserHomeDir(); err == nil && isSnap(executable) {
		if shared := filepath.Join(home, "snap", "chromium", "common"); os.MkdirAll(shared, 0o700) == nil {
			return shared
		}
	}
	return os.TempDir()
}

func newProfile(parent string) (*profile, error) {
	path, err := os.MkdirTemp(parent, profilePrefix)
	if err != nil {
		return nil, fault.Environment("cannot create a browser profile: %w", err)
	}
	p := &profile{path: path, lock: flock.New(filepath.Join(path, lockName))}
	if err = p.lock.Lock(); err == nil {
		err = os.WriteFile(filepath.Join(path, ownedName), nil, 0o600)
	}
	if err != nil {
		_ = p.remove()
		return nil, fault.Environment("cannot create a browser profile: %w", err)
	}
	return p, nil
}

// noteSocket reads the link to the socket. A browser that is killed as it quits has removed the link, and not the socket.
func (p *profile) noteSocket() {
	if socket, err := os.Readlink(filepath.Join(p.path, socketName)); err == nil && filepath.Base(socket) == socketName {
		p.socket = socket
	}
}

// remove does nothing on a nil profile.
func (p *profile) remove() error {
	if p == nil {
		return nil
	}
	if p.noteSocket(); p.socket != "" {
		folder := filepath.Dir(p.socket)
		for _, path := range []string{p.socket, filepath.Join(folder, "SingletonCookie"), folder} {
			_ = os.Remove(path)
		}
	}
	_ = p.lock.Close()
	return os.RemoveAll(p.path)
}

// removeStaleProfiles removes the temporary profiles whose owners have died.
func removeStaleProfiles(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if ours, _ := filepath.Match(profilePrefix+"[0-9]*", entry.Name()); !ours || !entry.IsDir() {
			continue
		}
		p := &profile{path: filepath.Join(parent, entry.Name())}
		if _, err := os.Stat(filepath.Join(p.path, ownedName)); err != nil {
			continue
		}
		p.lock = flock.New(filepath.Join(p.path, lockName))
		if free, _ := p.lock.TryLock(); free {
			_ = p.remove()
		}
	}
}
