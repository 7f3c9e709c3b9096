package limit

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Terms die young and in bulk, so collecting seldom pays while the heap is small. A loaded application is large
// and stays, so any fixed percentage would either waste gigabytes on it or collect small heaps too often.
const (
	mostPercent    = 400
	leastPercent   = 30
	garbagePerCore = 160 << 20
)

// PaceCollector sets, after each collection, how much garbage the process may make before the next.
func PaceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	garbage := garbagePerCore * uint64(max(runtime.GOMAXPROCS(0), 2))
	percent := 100 * garbage / max(live[0].Value.Uint64(), 1)
	debug.SetGCPercent(int(min(max(percent, leastPercent), mostPercent)))
	runtime.AddCleanup(new(*int), func(struct{}) { PaceCollector() }, struct{}{})
}
