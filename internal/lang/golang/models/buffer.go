package models

// growsBuffer fails as a make does. The real function turns that into a panic of its own, which hides that it is only out of memory.
//
//cosym:promise bytes.growSlice
func growsBuffer(b []byte, n int) (bool, []byte) {
	_ = make([]byte, len(b)+n)
	capacity := anyLength()
	assume(len(b)+n <= capacity)
	grown := make([]byte, len(b), capacity)
	copy(grown, b)
	return true, grown
}
