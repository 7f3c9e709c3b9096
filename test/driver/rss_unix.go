//go:build unix

package driver

import (
	"os"
	"runtime"
	"syscall"
)

// PeakRSS is the most memory, in bytes, that a process or any child that it waited for has held, or zero if the system does not say.
func PeakRSS(state *os.ProcessState) int64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0
	}
	peak := int64(usage.Maxrss) //nolint:unconvert // An int32 on 32-bit systems.
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10 // The others count KiB.
}
