package facts

import (
	"math/bits"

	"cosym/internal/term"
)

// number is an integer of 128 bits, so that sums of machine words cannot overflow.
type number struct {
	Hi int64
	Lo uint64
}

// infinity stands for no bound. A sum has few terms and small coefficients, so arithmetic on it stays within 128 bits.
var infinity = number{Hi: 1 << 36}

var zero, one = num(0), num(1)

func num(v int64) number { return number{v >> 63, uint64(v)} }

func (a number) plus(b number) number {
	lo, carry := bits.Add64(a.Lo, b.Lo, 0)
	return number{a.Hi + b.Hi + int64(carry), lo}
}

func (a number) negated() number { return number{^a.Hi, ^a.Lo}.plus(number{Lo: 1}) }

func (a number) minus(b number) number { return a.plus(b.negated()) }

func (a number) times(c int64) number {
	if c < 0 {
		return a.times(-c).negated()
	}
	carry, lo := bits.Mul64(a.Lo, uint64(c))
	return number{a.Hi*c + int64(carry), lo}
}

// floorDiv divides by a positive number, and rounds down.
func (a number) floorDiv(c int64) number {
	if c == 1 {
		return a
	} else if a.Hi < 0 {
		return a.negated().plus(num(c - 1)).floorDiv(c).negated()
	}
	lo, _ := bits.Div64(uint64(a.Hi%c), a.Lo, uint64(c))
	return number{a.Hi / c, lo}
}

func (a number) atMost(b number) bool { return a.Hi < b.Hi || a.Hi == b.Hi && a.Lo <= b.Lo }

// small gives the number as an int64, if it is one.
func (a number) small() (v int64, ok bool) { return int64(a.Lo), a.Hi == int64(a.Lo)>>63 }

// moderate reports whether a number is so far from infinity that sums of its multiples are too.
func (a number) moderate() bool { return -1<<12 < a.Hi && a.Hi < 1<<12 }

func least(a, b number) number {
	if a.atMost(b) {
		return a
	}
	return b
}

func greatest(a, b number) number {
	if a.atMost(b) {
		return b
	}
	return a
}

// interval is the integers from Lo to Hi. An end that is not moderate is infinite.
type interval struct{ Lo, Hi number }

var everything = interval{infinity.negated(), infinity}

func between(lo, hi int64) interval { return interval{num(lo), num(hi)} }

// valuesOf is the values of a sort. Bit-vectors are read as signed, and an address is never negative.
func valuesOf(sort term.Sort) interval {
	switch sort {
	case term.Bool:
		return between(0, 1)
	case term.Addr:
		return interval{zero, number{Lo: 1<<64 - 1}}
	case term.Integer:
		return everything
	}
	return between(-1<<(sort.Width()-1), 1<<(sort.Width()-1)-1)
}

// unsignedOf is the values of a narrow bit-vector that is read as unsigned.
func unsignedOf(sort term.Sort) interval { return between(0, 1<<sort.Width()-1) }

func (a interval) isEmpty() bool { return !a.Lo.atMost(a.Hi) }

func (a interval) isPoint() bool { return a.Lo == a.Hi }

func (a interval) within(b interval) bool { return b.Lo.atMost(a.Lo) && a.Hi.atMost(b.Hi) }

func (a interval) meet(b interval) interval { return interval{greatest(a.Lo, b.Lo), least(a.Hi, b.Hi)} }

func (a interval) hull(b interval) interval { return interval{least(a.Lo, b.Lo), greatest(a.Hi, b.Hi)} }

// plusMultiple is a + c*b.
func (a interval) plusMultiple(c int64, b interval) interval {
	if c < 0 {
		b = interval{b.Hi, b.Lo}
	}
	sum := everything
	if a.Lo.moderate() && b.Lo.moderate() {
		sum.Lo = a.Lo.plus(b.Lo.times(c))
	}
	if a.Hi.moderate() && b.Hi.moderate() {
		sum.Hi = a.Hi.plus(b.Hi.times(c))
	}
	return sum.widened()
}

// widened makes the ends that are not moderate infinite.
func (a interval) widened() interval {
	if !a.Lo.moderate() {
		a.Lo = everything.Lo
	}
	if !a.Hi.moderate() {
		a.Hi = everything.Hi
	}
	return a
}
