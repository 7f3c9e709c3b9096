// Package window keeps the latest readings of a sensor.
package window

// Window is a sliding window of readings, the oldest first.
type Window struct {
	limit    int
	readings []int32
}

// New returns a window that keeps the latest limit readings, or all of them if
// limit is not positive.
func New(limit int) *Window {
	return &Window{limit: limit}
}

// Push adds a reading, and drops the oldest if the window is full.
func (w *Window) Push(reading int32) {
	w.readings = append(w.readings, reading)
	if w.limit > 0 && len(w.readings) > w.limit {
		w.readings = w.readings[1:]
	}
}

// Len returns the number of readings.
func (w *Window) Len() int {
	return len(w.readings)
}

// At returns the i'th oldest reading.
func (w *Window) At(i int) int32 {
	return w.readings[i]
}

// Latest returns the newest reading, if there is one.
func (w *Window) Latest() (reading int32, ok bool) {
	if w.Len() == 0 {
		return 0, false
	}
	return w.At(w.Len() - 1), true
}

// Mean returns the average reading, or zero for an empty window.
func (w *Window) Mean() int32 {
	if len(w.readings) == 0 {
		return 0
	}
	var sum int64
	for _, reading := range w.readings {
		sum += int64(reading)
	}
	return int32(sum / int64(len(w.readings)))
}

// SteepestRise returns the largest increase from one reading to the next.
func (w *Window) SteepestRise() int64 {
	var steepest int64
	for i := 1; i < w.Len(); i++ {
		steepest = max(steepest, int64(w.At(i))-int64(w.At(i-1)))
	}
	return steepest
}
