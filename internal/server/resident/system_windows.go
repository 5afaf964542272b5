package resident

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

// isPrivate relies on the access list that a folder inherits from the user's own temporary folder.
func isPrivate(fs.FileInfo) bool { return true }

func shortTemp() string { return os.TempDir() }

// detached puts a process out of reach of its starter's console.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.DETACHED_PROCESS}
}
