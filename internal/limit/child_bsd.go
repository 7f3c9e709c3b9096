//go:build unix && !linux

package limit

import "syscall"

func dieWithParent(*syscall.SysProcAttr) {}
