//go:build linux && (amd64 || arm64)

package launcher

import (
	"syscall"
	"unsafe"
)

const (
	channel = 3
	ruleset = 4
)

// What package syscall has no names for. They are the same on both instruction sets.
const (
	sysCloseRange           = 436
	sysLandlockRestrictSelf = 446
	closeRangeCloexec       = 4
	prSetNoNewPrivs         = 38
	seccompModeFilter       = 2
)

// Initialisers run on the main thread. Confinement is by the thread, and exec ends all the others.
func init() {
	if _, asked := syscall.Getenv(Variable); !asked {
		return
	}
	step, err := launch()
	_, _ = syscall.Write(channel, []byte(step+": "+err.Error()))
	syscall.Exit(1)
}

// launch returns only if it fails.
func launch() (step string, err error) {
	if syscall.Getuid() != syscall.Geteuid() || syscall.Getgid() != syscall.Getegid() {
		return "a program with more rights than its user", syscall.EPERM
	}
	data, err := readAll()
	if err != nil {
		return "reading the request", err
	}
	request := decode(data)
	args, err := syscall.SlicePtrFromStrings(request.Args)
	if err != nil {
		return "the arguments", err
	}
	env, err := syscall.SlicePtrFromStrings(request.Env)
	if err != nil {
		return "the environment", err
	}
	if step, err := confine(request); err != nil {
		return step, err
	} else if _, err := syscall.Write(channel, []byte(Confined)); err != nil {
		return "replying", err
	}
	_, _, errno := syscall.RawSyscall6(syscall.SYS_EXECVE,
		uintptr(unsafe.Pointer(args[0])), uintptr(unsafe.Pointer(&args[0])), uintptr(unsafe.Pointer(&env[0])),
		uintptr(request.Key), 0, 0)
	return "exec " + request.Args[0], errno
}

func readAll() (data []byte, err error) {
	buffer := make([]byte, 8<<10)
	for {
		switch n, err := syscall.Read(channel, buffer); {
		case err == syscall.EINTR:
		case err != nil || n == 0:
			return data, err
		default:
			data = append(data, buffer[:n]...)
		}
	}
}

func confine(request Request) (step string, err error) {
	// The system may hand a core dump to another program.
	if err := syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{}); err != nil {
		return "setrlimit", err
	} else if err := closeOnExec(); err != nil {
		return "closing descriptors", err
	}
	if size := request.AddressSpace; size != 0 {
		if err := syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: size, Max: size}); err != nil {
			return "setrlimit", err
		}
	}
	if _, _, errno := syscall.RawSyscall6(syscall.SYS_PRCTL, prSetNoNewPrivs, 1, 0, 0, 0, 0); errno != 0 {
		return "no_new_privs", errno
	}
	if request.Landlock {
		if _, _, errno := syscall.RawSyscall(sysLandlockRestrictSelf, ruleset, 0, 0); errno != 0 {
			return "landlock_restrict_self", errno
		}
	}
	program := syscall.SockFprog{Len: uint16(len(request.Filter)), Filter: &request.Filter[0]}
	_, _, errno := syscall.RawSyscall(
		syscall.SYS_PRCTL, syscall.PR_SET_SECCOMP, seccompModeFilter, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return "seccomp", errno
	}
	return "", nil
}

// closeOnExec keeps from the program the descriptors that cosym has inherited, which may be the user's files.
func closeOnExec() error {
	if _, _, errno := syscall.RawSyscall(sysCloseRange, channel, uintptr(^uint32(0)), closeRangeCloexec); errno == 0 {
		return nil
	}
	dir, err := syscall.Open("/proc/self/fd", syscall.O_RDONLY|syscall.O_CLOEXEC, 0) // before Linux 5.11
	if err != nil {
		return err
	}
	buffer := make([]byte, 8<<10)
	for {
		n, err := syscall.ReadDirent(dir, buffer)
		if err != nil || n == 0 {
			return err
		}
		_, _, names := syscall.ParseDirent(buffer[:n], -1, nil)
		for _, name := range names {
			fd := 0
			for _, digit := range name {
				fd = 10*fd + int(digit-'0')
			}
			if fd >= channel {
				syscall.CloseOnExec(fd)
			}
		}
	}
}
