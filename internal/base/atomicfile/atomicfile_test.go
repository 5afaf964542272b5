//go:build unix

package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/base/fault"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestAFailureLeavesTheOldFileAndNothingElse(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plan.json")
	must(t, Check(path), WriteBytes(path, []byte("old")))
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return io.ErrShortWrite
	})
	content, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, io.ErrShortWrite) || string(content) != "old" || len(entries) != 1 {
		t.Errorf("%v left %d bytes and the files %v", err, len(content), entries)
	}
}

func TestLinksAndPermissionsSurvive(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	must(t, os.WriteFile(target, nil, 0o600), os.Symlink(target, link), WriteBytes(link, []byte("new")))
	info, err := os.Stat(target)
	must(t, err)
	if _, err := os.Readlink(link); err != nil || info.Size() != 3 || info.Mode().Perm() != 0o600 {
		t.Errorf("link: %v; target: %d bytes, %v", err, info.Size(), info.Mode())
	}
}

func TestBadPathsAreTheUsersFault(t *testing.T) {
	dir := t.TempDir()
	must(t, WriteBytes(filepath.Join(dir, "file"), nil))
	for path, want := range map[string]string{
		dir:                             "it is a folder",
		filepath.Join(dir, "none", "a"): "does not exist",
		filepath.Join(dir, "file", "a"): "is not a folder",
		"":                              "the file name is empty",
	} {
		for _, err := range []error{Check(path), WriteBytes(path, nil)} {
			if !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %q", path, err, want)
			}
		}
	}
}
