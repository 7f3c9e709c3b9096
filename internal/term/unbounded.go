package term

import "math"

// far is the magnitude from which a Range does not tell Integers apart. It has all
// the values from far up or none of them, and the words from far to the greatest
// stand for them; likewise below. Operations on sets then need no special case, and
// a Range with a Span of 0 is still one value. Signed gives these for no bound at all:
const (
	far = 1 << 62

	NoLowerBound = math.MinInt64
	NoUpperBound = math.MaxInt64
)

func integerRange(lo, hi int64) Range {
	if lo = min(lo, far); lo <= -far {
		lo = NoLowerBound
	}
	if hi = max(hi, -far); hi >= far {
		hi = NoUpperBound
	}
	return Unsigned(Integer, uint64(lo), uint64(hi))
}

// Fits reports whether a range of Integers plainly holds only signed values of a bit-vector sort.
func (r Range) Fits(s Sort) bool {
	lo, hi := r.Signed()
	return lo != NoLowerBound && hi != NoUpperBound && r.SignedWidth() <= s.Width()
}

func sumOfIntegers(a, b Range) Range {
	aLo, aHi := a.Signed()
	bLo, bHi := b.Signed()
	lo, hi := int64(NoLowerBound), int64(NoUpperBound)
	if aLo != NoLowerBound && bLo != NoLowerBound {
		lo = min(aLo, far-1) + bLo
	}
	if aHi != NoUpperBound && bHi != NoUpperBound {
		hi = aHi + bHi
	}
	return integerRange(lo, hi)
}

func productOfIntegers(a, b Range) Range {
	// A missing bound is of a magnitude beyond far, and so is its product with anything but 0.
	times := func(x, y int64) int64 {
		switch {
		case productBelow(x, y, far):
			return x * y
		case (x < 0) == (y < 0):
			return far
		}
		return -far
	}
	aLo, aHi := a.Signed()
	bLo, bHi := b.Signed()
	return corners(Integer, times(aLo, bLo), times(aLo, bHi), times(aHi, bLo), times(aHi, bHi))
}

func binaryOfIntegers(op Op, a, b Range) Range {
	aLo, aHi := a.Signed()
	bLo, bHi := b.Signed()
	switch {
	case op == OpAdd:
		return sumOfIntegers(a, b)
	case op == OpMul:
		return productOfIntegers(a, b)
	case op == OpFloorMod && bLo > 0:
		return integerRange(0, bHi-1)
	case op == OpFloorMod && bHi < 0:
		return integerRange(bLo+1, 0)
	case op == OpFloorDiv && bLo > 0:
		return integerRange(min(aLo, 0), max(aHi, 0))
	}
	return Full(Integer)
}

func withinIntegers(t Term, r Range) Term {
	lo, hi := int64(r.Lo), int64(r.Hi())
	above := Or(Truth(lo == NoLowerBound), Le(Whole(lo), t))
	below := Or(Truth(hi == NoUpperBound), Le(t, Whole(hi)))
	switch {
	case r.Span == Integer.Mask():
		return True
	case hi < lo:
		return Or(above, below)
	}
	return And(above, below)
}
