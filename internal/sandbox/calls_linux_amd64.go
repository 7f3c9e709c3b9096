package sandbox

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_X86_64

// The calls that later instruction sets do without.
var (
	olderOwnCalls = always(
		unix.SYS_ARCH_PRCTL, unix.SYS_TIME, unix.SYS_PIPE, unix.SYS_DUP2, unix.SYS_POLL, unix.SYS_SELECT,
		unix.SYS_EPOLL_WAIT, unix.SYS_GETDENTS, unix.SYS_GETPGRP,
	)
	olderPathCalls = append(opening(unix.SYS_OPEN, 1), always(
		unix.SYS_MKDIR, unix.SYS_RMDIR, unix.SYS_UNLINK, unix.SYS_RENAME,
		unix.SYS_STAT, unix.SYS_LSTAT, unix.SYS_ACCESS, unix.SYS_READLINK,
	)...)
)
