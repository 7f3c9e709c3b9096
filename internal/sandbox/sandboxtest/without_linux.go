package sandboxtest

import (
	"os/exec"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A Feature is the system calls that an older kernel would not have.
type Feature []uint32

// The features.
var (
	Landlock = Feature{unix.SYS_LANDLOCK_CREATE_RULESET, unix.SYS_CLOSE_RANGE}
	Seccomp  = Feature{unix.SYS_SECCOMP}
)

// RunWithout runs a command for which, as for all that it starts, the kernel lacks a feature.
func RunWithout(feature Feature, cmd *exec.Cmd) error {
	filter := []unix.SockFilter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}}
	for _, call := range feature {
		filter = append(filter,
			unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: call, Jf: 1},
			unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)})
	}
	filter = append(filter, unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW})
	done := make(chan error)
	go func() {
		runtime.LockOSThread() // for good, so that the filter ends with the thread
		done <- runFiltered(filter, cmd)
	}()
	return <-done
}

func runFiltered(filter []unix.SockFilter, cmd *exec.Cmd) error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	_, _, errno := unix.Syscall(
		unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return errno
	}
	return cmd.Run()
}
