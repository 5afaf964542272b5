package browser

import "syscall"

// dieWithParent has the kernel kill the browser when we die, even a browser too stuck to notice its closed pipe.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
