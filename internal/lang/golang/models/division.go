package models

import "math/bits"

// divide64Contract leaves long division, which solvers cannot follow, to the arguments on which it panics.
//
//cosym:contract math/bits.Div64
func divide64Contract(hi, lo, y uint64) (quotient, remainder uint64) {
	if y == 0 { // apart, so that each precondition names its own test
		return bits.Div64(hi, lo, y)
	} else if y <= hi {
		return bits.Div64(hi, lo, y)
	}
	quotient, remainder = uint64(anyInt()), uint64(anyInt())
	assume(remainder < y)
	return quotient, remainder
}
