package sandbox

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_AARCH64

// This instruction set has only the newer form of each call.
var olderOwnCalls, olderPathCalls []rule
