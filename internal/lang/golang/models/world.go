package models

// While cosym searches by concrete runs, or replays what it has found, the clock stands still and chance is fixed. The native run has the last word.

//cosym:model time.runtimeNow time.now
func readClock() (seconds int64, nanoseconds int32, monotonic int64) {
	if !trying() {
		unmodelled("reading the clock")
	}
	return 1_800_000_000, 0, 1
}

//cosym:model math/rand.runtime_rand math/rand/v2.runtime_rand
func drawRandom() uint64 {
	if !trying() {
		unmodelled("a random number")
	}
	return 0x9E3779B97F4A7C15
}
