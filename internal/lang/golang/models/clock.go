package models

import "time"

// While an input is tried, the clock and chance give unknown values. A path that only passes them
// on is the one that a native run takes too; one that branches on them ends.

//cosym:model time.Now
func readClock() time.Time {
	if !trying() {
		return time.Now()
	}
	return recast[time.Time](instant{int64(unknownBits()), int64(unknownBits()), recast[*struct{}](time.Local)})
}
