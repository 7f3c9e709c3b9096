//go:build linux && (amd64 || arm64)

package sandbox

import (
	"slices"

	"golang.org/x/sys/unix"
)

// allowedCalls is all that a confined process may ask of the kernel. Only the launcher knows the key to its one exec.
func allowedCalls(pid int, key uint64, landlock bool) []rule {
	rules := slices.Concat(ownCalls, olderOwnCalls, limitedCalls(uint32(pid)), ignoredCalls)
	if landlock {
		rules = slices.Concat(rules, pathCalls, opening(unix.SYS_OPENAT, 2), olderPathCalls)
	} else { // programs know what to do without a file, as package testing does without its seeds
		rules = append(rules, answer(unix.SYS_OPENAT, unix.ENOENT))
	}
	return append(rules, allow(unix.SYS_EXECVE, isWord(3, key)...))
}

// ownCalls touch only the process itself, and the descriptors that it has.
var ownCalls = always(
	// Threads and time.
	unix.SYS_FUTEX, unix.SYS_SCHED_YIELD, unix.SYS_NANOSLEEP, unix.SYS_CLOCK_NANOSLEEP, unix.SYS_CLOCK_GETTIME,
	unix.SYS_CLOCK_GETRES, unix.SYS_GETTIMEOFDAY, unix.SYS_SET_TID_ADDRESS, unix.SYS_SET_ROBUST_LIST, unix.SYS_RSEQ,
	unix.SYS_MEMBARRIER, unix.SYS_RESTART_SYSCALL, unix.SYS_EXIT, unix.SYS_EXIT_GROUP,
	unix.SYS_SETITIMER, unix.SYS_TIMER_CREATE, unix.SYS_TIMER_SETTIME, unix.SYS_TIMER_DELETE,
	// Memory.
	unix.SYS_BRK, unix.SYS_MMAP, unix.SYS_MUNMAP, unix.SYS_MREMAP, unix.SYS_MPROTECT, unix.SYS_MINCORE, unix.SYS_MSYNC,
	unix.SYS_MLOCK, unix.SYS_MUNLOCK, unix.SYS_MEMFD_CREATE,
	// Its own signals.
	unix.SYS_RT_SIGACTION, unix.SYS_RT_SIGPROCMASK, unix.SYS_RT_SIGRETURN, unix.SYS_RT_SIGSUSPEND,
	unix.SYS_RT_SIGTIMEDWAIT, unix.SYS_SIGALTSTACK,
	// Descriptors.
	unix.SYS_READ, unix.SYS_READV, unix.SYS_PREAD64, unix.SYS_WRITE, unix.SYS_WRITEV,
	unix.SYS_PWRITE64, unix.SYS_LSEEK,
	unix.SYS_CLOSE, unix.SYS_DUP, unix.SYS_DUP3, unix.SYS_PIPE2, unix.SYS_EVENTFD2, unix.SYS_FSTAT, unix.SYS_FSTATFS,
	unix.SYS_GETDENTS64, unix.SYS_FTRUNCATE, unix.SYS_FSYNC, unix.SYS_FDATASYNC, unix.SYS_FADVISE64,
	unix.SYS_EPOLL_CREATE1, unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_PWAIT, unix.SYS_PPOLL, unix.SYS_PSELECT6,
	// Questions.
	unix.SYS_GETPID, unix.SYS_GETPPID, unix.SYS_GETTID, unix.SYS_GETUID, unix.SYS_GETEUID, unix.SYS_GETGID,
	unix.SYS_GETEGID, unix.SYS_GETGROUPS, unix.SYS_GETSID, unix.SYS_GETCWD, unix.SYS_GETRANDOM, unix.SYS_GETRLIMIT,
	unix.SYS_GETRUSAGE, unix.SYS_GETCPU, unix.SYS_GETPRIORITY, unix.SYS_TIMES, unix.SYS_UNAME, unix.SYS_SYSINFO,
	unix.SYS_SCHED_GETAFFINITY, unix.SYS_SCHED_GETPARAM, unix.SYS_SCHED_GETSCHEDULER,
	unix.SYS_SCHED_GET_PRIORITY_MAX, unix.SYS_SCHED_GET_PRIORITY_MIN,
)

// limitedCalls could reach other processes, or the terminal, with other arguments.
func limitedCalls(pid uint32) []rule {
	return slices.Concat(
		[]rule{
			allow(unix.SYS_CLONE, bits(0, unix.CLONE_THREAD, unix.CLONE_THREAD)),
			allow(unix.SYS_KILL, is(0, pid)),
			allow(unix.SYS_TGKILL, is(0, pid)),
			allow(unix.SYS_PRLIMIT64, isWord(2, 0)...),       // it sets nothing
			allow(unix.SYS_MADVISE, bits(2, ^uint32(31), 0)), // later advice takes pages from the machine
		},
		oneOf(unix.SYS_PRCTL, 0, unix.PR_SET_NAME, unix.PR_GET_NAME, unix.PR_SET_VMA),
		oneOf(unix.SYS_IOCTL, 1, unix.TCGETS, unix.TIOCGWINSZ),
		oneOf(unix.SYS_FCNTL, 1,
			unix.F_DUPFD, unix.F_DUPFD_CLOEXEC, unix.F_GETFD, unix.F_SETFD, unix.F_GETFL, unix.F_SETFL),
	)
}

// ignoredCalls are how .NET and Mono schedule their threads. They give up if that fails, but a filter cannot tell
// their threads from those of other processes.
var ignoredCalls = []rule{answer(unix.SYS_SCHED_SETAFFINITY, 0), answer(unix.SYS_SCHED_SETSCHEDULER, 0)}

// pathCalls are those that Landlock judges, and those that only look. It does not judge changes to a file's mode,
// owner, times or attributes, so none of those is here.
var pathCalls = always(
	unix.SYS_MKDIRAT, unix.SYS_UNLINKAT, unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2, unix.SYS_CHDIR, unix.SYS_FCHDIR,
	unix.SYS_NEWFSTATAT, unix.SYS_STATX, unix.SYS_STATFS, unix.SYS_FACCESSAT, unix.SYS_FACCESSAT2, unix.SYS_READLINKAT,
)

// opening truncates only what it opens for writing. Before its version 3, Landlock would let it empty any other file.
func opening(call, flags uint32) []rule {
	return []rule{
		allow(call, bits(flags, unix.O_TRUNC|unix.O_ACCMODE, unix.O_RDONLY)),
		allow(call, bits(flags, unix.O_ACCMODE, unix.O_WRONLY)),
		allow(call, bits(flags, unix.O_ACCMODE, unix.O_RDWR)),
	}
}
