//go:build linux && (amd64 || arm64)

package sandbox

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"sync"

	"golang.org/x/sys/unix"

	"cosym/internal/limit"
	"cosym/internal/sandbox/launcher"
)

const self = "/proc/self/exe"

// Supported says what this system can confine.
func Supported() Support {
	switch k := thisKernel(); {
	case !k.seccomp:
		return None
	case k.landlock == 0:
		return StaticPrograms
	}
	return AllPrograms
}

// kernel is what the system offers.
type kernel struct {
	seccomp  bool
	landlock int // the version of its interface, or 0
}

var thisKernel = sync.OnceValue(func() kernel {
	// A kernel that would take a filter complains of its address.
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, 0)
	return kernel{seccomp: errno == unix.EFAULT && canRelaunch(), landlock: landlockVersion()}
})

// canRelaunch reports whether a new copy of this process would get to the launcher, as one of a C program would not.
func canRelaunch() bool {
	info, known := debug.ReadBuildInfo()
	isLibrary := func(s debug.BuildSetting) bool {
		return s.Key == "-buildmode" && s.Value != "exe" && s.Value != "pie"
	}
	_, err := os.Stat(self)
	return err == nil && known && !slices.ContainsFunc(info.Settings, isLibrary)
}

func (c Command) startConfined(ctx context.Context) (*exec.Cmd, error) {
	return thisKernel().start(ctx, c)
}

func (k kernel) start(ctx context.Context, c Command) (*exec.Cmd, error) {
	if !k.seccomp {
		return nil, ErrUnavailable
	}
	loader, err := loaderOf(c.Path)
	if err != nil {
		return nil, err
	} else if k.landlock == 0 && loader != "" {
		return nil, ErrUnavailable
	}
	ours, theirs, err := socketPair()
	if err != nil {
		return nil, err
	}
	defer ours.Close()
	defer theirs.Close()
	cmd := limit.Command(ctx, self)
	cmd.Dir = c.Dir
	cmd.Env = []string{launcher.Variable + "=1", "GOMAXPROCS=1"}
	cmd.Stderr = c.Stderr
	cmd.ExtraFiles = []*os.File{theirs}
	var files *ruleset
	if k.landlock > 0 {
		if files, err = newRuleset(k.landlock); err != nil {
			return nil, err
		}
		defer files.Close()
		cmd.ExtraFiles = append(cmd.ExtraFiles, files.File)
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	theirs.Close()
	// The launcher waits for its request, so the rules can name its process.
	if files != nil {
		err = files.allowFor(c, loader, cmd.Process.Pid)
	}
	if err == nil {
		err = launch(ours, c.request(cmd.Process.Pid, files != nil))
	}
	if err != nil {
		_ = cmd.Cancel()
		_ = cmd.Wait()
		return nil, fmt.Errorf("the sandbox: %w", err)
	}
	return cmd, nil
}

func socketPair() (ours, theirs *os.File, err error) {
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	return os.NewFile(uintptr(fds[0]), "launcher"), os.NewFile(uintptr(fds[1]), "launcher"), nil
}

func (c Command) request(pid int, landlock bool) launcher.Request {
	var random [8]byte
	_, _ = rand.Read(random[:]) // it never fails
	key := binary.NativeEndian.Uint64(random[:])
	return launcher.Request{
		Landlock: landlock, Filter: assemble(allowedCalls(pid, key, landlock)), Key: key,
		Args: append([]string{c.Path}, c.Args...), Env: c.Env, AddressSpace: c.AddressSpace,
	}
}

// launch returns once the launcher has become the program, or has failed to.
func launch(channel *os.File, request launcher.Request) error {
	if _, err := channel.Write(request.Encode()); err != nil {
		return err
	} else if err := unix.Shutdown(int(channel.Fd()), unix.SHUT_WR); err != nil {
		return err
	}
	switch reply, err := io.ReadAll(channel); {
	case err != nil:
		return err
	case len(reply) == 0:
		return errors.New("its launcher did not answer")
	case string(reply) != launcher.Confined:
		return errors.New(launcher.Complaint(string(reply)))
	}
	return nil
}
