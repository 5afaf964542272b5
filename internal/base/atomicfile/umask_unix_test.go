//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestANewFileFollowsTheUmask(t *testing.T) {
	folder := t.TempDir()
	defer syscall.Umask(syscall.Umask(0))
	for umask, want := range map[int]fs.FileMode{0o077: 0o600, 0o002: 0o664} {
		syscall.Umask(umask)
		path := filepath.Join(folder, want.String())
		if err := WriteBytes(path, nil); err != nil {
			t.Fatal(err)
		}
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("umask %o: %v, %v", umask, info.Mode(), err)
		}
	}
}
