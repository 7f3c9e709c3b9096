//go:build !linux && !windows

package native

import (
	"os/exec"
	"strconv"
	"strings"
)

// resident returns the bytes of memory that a process occupies, or 0 if it has ended.
func resident(pid int) uint64 {
	out, err := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(pid)).Output()
	if err != nil {
		return 0
	}
	kibibytes, _ := strconv.ParseUint(strings.TrimSpace(string(out)), 10, 64)
	return kibibytes << 10
}
