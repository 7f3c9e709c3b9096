//go:build unix

package limit

import (
	"os/exec"
	"syscall"
)

func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// watchOver leaves a shell waiting on a pipe, which only the end of this process closes.
// A compiler may still be writing by then, so the shell tries twice.
func watchOver(dir string) (dismiss func()) {
	cmd := exec.Command("/bin/sh", "-c", `read -r _; rm -rf -- "$0" || { sleep 3; rm -rf -- "$0"; }`, dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := cmd.StdinPipe(); err != nil || cmd.Start() != nil {
		return func() {}
	}
	return func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
}
