//go:build unix && !linux

package browser

import "syscall"

// dieWithParent has nothing to ask of this system: the browser quits when its pipe closes.
func dieWithParent(*syscall.SysProcAttr) {}
