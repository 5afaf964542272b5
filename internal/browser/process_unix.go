//go:build unix

package browser

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
)

// passPipes hands the browser its ends as descriptors 3 and 4. Its own process
// group keeps a terminal's Ctrl-C from ending it before we have saved the work.
func passPipes(process *exec.Cmd, commands, answers *os.File) error {
	process.ExtraFiles = []*os.File{commands, answers}
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(process.SysProcAttr)
	return nil
}

// Alive reports whether a process of this machine exists.
func Alive(pid int) bool { return pid > 0 && !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }

func killTree(process *exec.Cmd) { _ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
