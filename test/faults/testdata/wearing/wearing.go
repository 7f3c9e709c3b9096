package wearing

func Easy(n int) int { return n + 1 }

// Factors keeps the solver busy.
func Factors(a, b uint32) {
	x := uint64(a) * uint64(b)
	for range 4 {
		x = (x ^ x>>29) * (uint64(a) | 1) * 0xbf58476d1ce4e5b9
	}
	if x == 0x1234567890abcdef && uint64(a)*uint64(b) == 4611685975477714963 {
		panic("factored")
	}
}
