package browser

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// passPipes hands the browser its ends as inherited handles. Its own process
// group keeps a console's Ctrl-C from ending it before we have saved the work.
func passPipes(process *exec.Cmd, commands, answers *os.File) error {
	handles := []syscall.Handle{syscall.Handle(commands.Fd()), syscall.Handle(answers.Fd())}
	for _, handle := range handles {
		if err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return err
		}
	}
	process.Args = append(process.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1]))
	process.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP, AdditionalInheritedHandles: handles}
	return nil
}

// Alive reports whether a process of this machine exists.
func Alive(pid int) bool {
	process, err := os.FindProcess(pid)
	return err == nil && process.Release() == nil
}

// killTree ends the main process; its helpers are in a job that ends with it.
func killTree(process *exec.Cmd) { _ = process.Process.Kill() }
