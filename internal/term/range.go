package term

import "math/bits"

// Range is the values Lo, Lo+1, ... Lo+Span of a sort, counted with wraparound.
// One form thus serves signed and unsigned bounds, and "anything but c".
// For Integers, see far. It is never empty, and it does not promise that all its values occur.
type Range struct {
	Sort     Sort
	Lo, Span uint64
}

// Full is every value of the sort.
func Full(s Sort) Range { return Range{Sort: s, Span: s.Mask()} }

// Unsigned is the values from lo to hi.
func Unsigned(s Sort, lo, hi uint64) Range { return Range{s, lo & s.Mask(), (hi - lo) & s.Mask()} }

// Signed is the values from lo to hi.
func Signed(s Sort, lo, hi int64) Range {
	if s == Integer {
		return integerRange(lo, hi)
	}
	return Unsigned(s, uint64(lo), uint64(hi))
}

// Hi is the last value.
func (r Range) Hi() uint64 { return (r.Lo + r.Span) & r.Sort.Mask() }

// Contains reports whether v is in the range.
func (r Range) Contains(v uint64) bool { return (v-r.Lo)&r.Sort.Mask() <= r.Span }

// Overlaps reports whether the ranges share a value.
func (r Range) Overlaps(o Range) bool { return r.Contains(o.Lo) || o.Contains(r.Lo) }

// Covers reports whether every value of o is in r.
func (r Range) Covers(o Range) bool {
	mask := r.Sort.Mask()
	return r.Span == mask || o.Span <= r.Span && (o.Lo-r.Lo)&mask <= r.Span-o.Span
}

// Unsigned returns bounds on the values as unsigned numbers.
func (r Range) Unsigned() (lo, hi uint64) {
	if r.Hi() < r.Lo {
		return 0, r.Sort.Mask()
	}
	return r.Lo, r.Hi()
}

// Signed returns bounds on the values as signed numbers. For Integers they may be NoLowerBound and NoUpperBound.
func (r Range) Signed() (lo, hi int64) {
	if lo, hi = r.Sort.Signed(r.Lo), r.Sort.Signed(r.Hi()); hi < lo {
		return r.Sort.Signed(r.Sort.signBit()), int64(r.Sort.signBit() - 1)
	}
	return lo, hi
}

// NonNegative reports whether the signed and unsigned readings agree.
func (r Range) NonNegative() bool {
	lo, _ := r.Signed()
	return lo >= 0
}

// Negative reports whether every value is below zero, read as signed.
func (r Range) Negative() bool {
	_, hi := r.Signed()
	return hi < 0
}

// NearestZero is the value of least magnitude.
func (r Range) NearestZero() uint64 {
	switch {
	case r.Contains(0):
		return 0
	case -r.Hi()&r.Sort.Mask() < r.Lo && r.Sort > I8:
		return r.Hi()
	}
	return r.Lo
}

func (r Range) ones() uint64 {
	_, hi := r.Unsigned()
	return 1<<bits.Len64(hi) - 1
}

// Join contains both ranges.
func (r Range) Join(o Range) Range {
	best := Full(r.Sort)
	for _, c := range [...]Range{r, o, Unsigned(r.Sort, r.Lo, o.Hi()), Unsigned(r.Sort, o.Lo, r.Hi())} {
		if c.Span < best.Span && c.Covers(r) && c.Covers(o) {
			best = c
		}
	}
	return best
}

// Meet contains the values that both ranges have; ok is false if there are none.
func (r Range) Meet(o Range) (both Range, ok bool) {
	switch {
	case o.Covers(r):
		return r, true
	case r.Covers(o):
		return o, true
	case r.Contains(o.Lo) && o.Contains(r.Lo): // two pieces
		if o.Span < r.Span {
			return o, true
		}
		return r, true
	case r.Contains(o.Lo):
		return Unsigned(r.Sort, o.Lo, r.Hi()), true
	case o.Contains(r.Lo):
		return Unsigned(r.Sort, r.Lo, o.Hi()), true
	}
	return r, false
}

// Add contains every sum of a value from each range.
func (r Range) Add(o Range) Range {
	if r.Sort == Integer {
		return sumOfIntegers(r, o)
	}
	span, carry := bits.Add64(r.Span, o.Span, 0)
	if carry != 0 || span >= r.Sort.Mask() {
		return Full(r.Sort)
	}
	return Range{r.Sort, (r.Lo + o.Lo) & r.Sort.Mask(), span}
}

// Scale contains c times each value.
func (r Range) Scale(c uint64) Range {
	if r.Sort == Integer {
		return productOfIntegers(r, Const(Integer, c).Range())
	}
	lo, size := r.Lo*c, c&r.Sort.Mask()
	if r.Sort.Signed(c) < 0 {
		lo, size = r.Hi()*c, -c&r.Sort.Mask()
	}
	over, span := bits.Mul64(r.Span, size)
	if over != 0 || span >= r.Sort.Mask() {
		return Full(r.Sort)
	}
	return Range{r.Sort, lo & r.Sort.Mask(), span}
}
