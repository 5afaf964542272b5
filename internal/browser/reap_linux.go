package browser

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// inheritsOrphans reports whether a browser's helpers become our children when it dies, as in a container with no init.
func inheritsOrphans() bool {
	var subreaper int32
	_ = unix.Prctl(unix.PR_GET_CHILD_SUBREAPER, uintptr(unsafe.Pointer(&subreaper)), 0, 0, 0)
	return os.Getpid() == 1 || subreaper != 0
}

// reapOrphans waits for the helpers of a browser that has been killed, so that none stays as a zombie.
// It waits for no other child, whose exit status belongs to the program that started it.
func reapOrphans(group int) {
	if !inheritsOrphans() {
		return
	}
	for {
		if _, err := syscall.Wait4(-group, nil, 0, nil); err != nil && !errors.Is(err, syscall.EINTR) {
			break
		}
	}
	// Crash handlers leave the group and do not say whose they are, so each is waited for until its own browser ends.
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range stats {
		stat, _ := os.ReadFile(path)
		name, rest, _ := bytes.Cut(stat, []byte(") "))
		fields := bytes.Fields(rest)
		if !bytes.Contains(name, []byte("_crashpad")) || len(fields) < 2 || string(fields[1]) != strconv.Itoa(os.Getpid()) {
			continue
		}
		pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
		if _, waiting := reaping.LoadOrStore(pid, true); !waiting {
			go func() {
				defer reaping.Delete(pid)
				_, _ = syscall.Wait4(pid, nil, 0, nil)
			}()
		}
	}
}

// reaping holds the ids of the crash handlers that are being waited for.
var reaping sync.Map
