//go:build linux && (amd64 || arm64)

package sandbox

import (
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// What a runtime reads.
var (
	everyRuntimeReads = []string{"/dev/urandom", "/dev/random", "/etc/localtime", "/usr/share/zoneinfo"}
	libraries         = []string{
		"/etc/ld.so.cache", "/lib", "/lib64", "/usr/lib", "/usr/lib64",
		"/usr/local/lib", "/usr/local/lib64", "/nix/store",
	}
	aboutTheMachine = []string{
		"/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu", "/sys/fs/cgroup",
	}
)

// Rights of access. Whatever may be read may be executed too, since the filter allows only one exec.
const (
	toReadFile  = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_EXECUTE
	toWriteFile = unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
	toRead      = toReadFile | unix.LANDLOCK_ACCESS_FS_READ_DIR
	toWrite     = toWriteFile | unix.LANDLOCK_ACCESS_FS_MAKE_REG | unix.LANDLOCK_ACCESS_FS_REMOVE_FILE |
		unix.LANDLOCK_ACCESS_FS_MAKE_DIR | unix.LANDLOCK_ACCESS_FS_REMOVE_DIR | unix.LANDLOCK_ACCESS_FS_REFER
)

func landlockVersion() int {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0
	}
	return int(version)
}

// A ruleset refuses every access to a file that it is not told to allow.
type ruleset struct {
	*os.File
	handled uint64
}

// newRuleset handles all the rights of a version. The filter makes up for those that early versions lack.
func newRuleset(version int) (*ruleset, error) {
	handled := uint64(unix.LANDLOCK_ACCESS_FS_MAKE_SYM<<1 - 1)
	if version >= 2 {
		handled |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if version >= 3 {
		handled |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	attributes := unix.LandlockRulesetAttr{Handled_access_fs: handled}
	fd, _, errno := unix.Syscall(
		unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attributes)), unsafe.Sizeof(attributes), 0)
	if errno != 0 {
		return nil, os.NewSyscallError("landlock_create_ruleset", errno)
	}
	return &ruleset{os.NewFile(fd, "ruleset"), handled}, nil
}

// allowFor adds what a command needs. The loader is empty for a static program.
func (r *ruleset) allowFor(c Command, loader string, pid int) error {
	readable := slices.Concat([]string{c.Path}, everyRuntimeReads, c.Readable)
	if loader != "" {
		readable = slices.Concat(readable, []string{loader}, libraries)
	}
	if c.Introspects {
		readable = slices.Concat(readable, []string{fmt.Sprint("/proc/", pid)}, aboutTheMachine)
	}
	err := errors.Join(r.allow(c.Folder, toRead|toWrite), r.allow(os.DevNull, toReadFile|toWriteFile))
	for _, path := range readable {
		err = errors.Join(err, r.allow(path, toRead))
	}
	return err
}

// allow gives rights to a file, or to all that is below a folder. One that is out of the user's reach needs none.
func (r *ruleset) allow(path string, rights uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if errors.Is(err, unix.ENOENT) || errors.Is(err, unix.EACCES) || errors.Is(err, unix.ENOTDIR) {
		return nil
	} else if err != nil {
		return &os.PathError{Op: "open", Path: path, Err: err}
	}
	defer unix.Close(fd)
	var info unix.Stat_t
	if err := unix.Fstat(fd, &info); err != nil {
		return &os.PathError{Op: "stat", Path: path, Err: err}
	} else if info.Mode&unix.S_IFMT != unix.S_IFDIR {
		rights &= toReadFile | toWriteFile
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: rights & r.handled, Parent_fd: int32(fd)}
	_, _, errno := unix.Syscall6(
		unix.SYS_LANDLOCK_ADD_RULE, r.Fd(), unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
	if errno != 0 {
		return &os.PathError{Op: "landlock_add_rule", Path: path, Err: errno}
	}
	return nil
}

// loaderOf gives the dynamic loader of a program, or "" if it is static.
func loaderOf(program string) (string, error) {
	file, err := elf.Open(program)
	if err != nil {
		return "", fmt.Errorf("reading %s as a program: %w", program, err)
	}
	defer file.Close()
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_INTERP {
			path, err := io.ReadAll(segment.Open())
			return strings.TrimRight(string(path), "\x00"), err
		}
	}
	return "", nil
}
