package bounds

import "math/bits"

// wide is a 128-bit signed integer, for sums of products that int64 cannot hold.
type wide struct {
	hi int64
	lo uint64
}

func widen(v int64) wide { return wide{v >> 63, uint64(v)} }

func product(a, b int64) wide {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	return wide{int64(hi) - a>>63&b - b>>63&a, lo}
}

func (w wide) plus(o wide) wide {
	lo, carry := bits.Add64(w.lo, o.lo, 0)
	return wide{w.hi + o.hi + int64(carry), lo}
}

func (w wide) less(o wide) bool { return w.hi < o.hi || w.hi == o.hi && w.lo < o.lo }
