package models

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"testing"

	"pgregory.net/rapid"
)

func TestFloats(t *testing.T) {
	special := []float64{0, math.Copysign(0, -1), 1, -2, math.Inf(1), math.Inf(-1), math.NaN(), math.MaxFloat64}
	float := rapid.OneOf(rapid.SampledFrom(special), rapid.Float64())
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.SliceOfN(float, 4, 4).Draw(t, "floats")
		x, y := complex(f[0], f[1]), complex(f[2], f[3])
		// Text tells the zeros apart, and makes NaNs equal.
		same(t, "min", fmt.Sprint(extremeFloat(f[0], f[1], false)), fmt.Sprint(min(f[0], f[1])))
		same(t, "max", fmt.Sprint(extremeFloat(f[0], f[1], true)), fmt.Sprint(max(f[0], f[1])))
		same(t, "abs", fmt.Sprint(abs(f[0])), fmt.Sprint(math.Abs(f[0])))
		same(t, "product", fmt.Sprint(multiplyComplex(x, y)), fmt.Sprint(x*y))
		same(t, "quotient", fmt.Sprint(divideComplex(x, y)), fmt.Sprint(x/y))
		same(t, "order", compareFloats(f[0], f[1]), cmp.Compare(f[0], f[1]))
	})
}

func TestRuntimeErrors(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.OneOf(rapid.IntRange(-3, -1), rapid.IntRange(4, 9)).Draw(t, "x")
		s, text := make([]int, 3), "abc"
		var array [3]int
		for bound, f := range map[Bound]func(){
			Index: func() { _ = s[x] }, HighOfLength: func() { _ = text[:x] }, HighOfCapacity: func() { _ = s[:x] },
			LowOfHigh: func() { _ = s[x:] }, MaxOfLength: func() { _ = array[:0:x] }, MaxOfCapacity: func() { _ = s[:0:x] },
			HighOfMax: func() { _ = s[:x:3] }, LowOfHighAndMax: func() { _ = s[x:3:3] },
		} {
			same(t, "bounds", boundsError{x, 3, bound, false}.Error(), failure(f))
		}
		same(t, "overflow", overflowError().Error(), failure(func() { bits.Div64(99, 0, uint64(x&3+1)) }))
		same(t, "division", divideError().Error(), failure(func() { bits.Div64(0, uint64(x), 0) }))
	})
}

var grown []int64 // on the heap, where the size classes apply

func TestGrowth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		old, added := rapid.IntRange(0, 32).Draw(t, "old"), rapid.IntRange(1, 32).Draw(t, "added")
		grown = make([]int64, old)
		grown = append(grown, make([]int64, added)...)
		same(t, "spare", spareAfterGrowth(old, old+added, 8), cap(grown)-len(grown))
	})
}
