package native

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var getProcessMemoryInfo = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")

// memoryCounters is PROCESS_MEMORY_COUNTERS.
type memoryCounters struct {
	size, _       uint32
	_, workingSet uintptr
	_             [6]uintptr
}

// resident returns the bytes of memory that a process occupies, or 0 if it has ended.
func resident(pid int) uint64 {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return 0
	}
	defer func() { _ = windows.CloseHandle(process) }()
	counters := memoryCounters{size: uint32(unsafe.Sizeof(memoryCounters{}))}
	// A failed call leaves the counters at zero.
	_, _, _ = getProcessMemoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&counters)), uintptr(counters.size))
	return uint64(counters.workingSet)
}
