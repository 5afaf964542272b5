package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/underpaint/underpaint/internal/base/fault"
)

func TestAReadOnlyFolderIsRefusedBeforeAnyWork(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "plan.json")
	must(t, WriteBytes(path, []byte("old")), os.Chmod(filepath.Dir(dir), 0o755), os.Chmod(dir, 0o555))
	t.Cleanup(func() { must(t, os.Chmod(dir, 0o755)) })
	if os.Geteuid() == 0 {
		const nobody = 65534 // no permission stops root
		must(t, syscall.Seteuid(nobody))
		defer func() { must(t, syscall.Seteuid(0)) }()
	}
	for _, err := range []error{Check(path), WriteBytes(path, []byte("new"))} {
		if !errors.Is(err, fault.ErrEnvironment) || !strings.Contains(err.Error(), "plan.json: permission denied") {
			t.Errorf("got %v", err)
		}
	}
	if content, err := os.ReadFile(path); string(content) != "old" {
		t.Errorf("the file holds %q: %v", content, err)
	}
}
