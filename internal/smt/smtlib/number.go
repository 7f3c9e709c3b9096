package smtlib

import (
	"math/big"

	"cosym/internal/term"
)

// number is an integer expression and bounds on its value.
type number struct {
	text   string
	lo, hi *big.Int
}

var zero, one = big.NewInt(0), big.NewInt(1)

func add(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }
func sub(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
func mul(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }
func div(a, b *big.Int) *big.Int { return new(big.Int).Div(a, b) }
func power(n uint) *big.Int      { return new(big.Int).Lsh(one, n) }
func natural(v uint64) *big.Int  { return new(big.Int).SetUint64(v) }

func least(a, b *big.Int) *big.Int {
	if a.Cmp(b) < 0 {
		return a
	}
	return b
}

func greatest(a, b *big.Int) *big.Int {
	if a.Cmp(b) > 0 {
		return a
	}
	return b
}

func numeral(v *big.Int) string {
	if v.Sign() < 0 {
		return "(- " + v.String()[1:] + ")"
	}
	return v.String()
}

func literal(v *big.Int) number { return number{numeral(v), v, v} }

func (n number) plus(o number) number {
	if n.text == "0" {
		return o
	} else if o.text == "0" {
		return n
	}
	return number{call("+", n.text, o.text), add(n.lo, o.lo), add(n.hi, o.hi)}
}

func (n number) times(c *big.Int) number {
	if c.Sign() == 0 {
		return literal(zero)
	} else if c.Cmp(one) == 0 {
		return n
	}
	a, b := mul(n.lo, c), mul(n.hi, c)
	return number{call("*", numeral(c), n.text), least(a, b), greatest(a, b)}
}

func (n number) within(lo, hi *big.Int) bool { return lo.Cmp(n.lo) <= 0 && n.hi.Cmp(hi) <= 0 }

// limits are the bounds of a range in one of its two readings.
func limits(r term.Range, signed bool) (lo, hi *big.Int) {
	if signed {
		a, b := r.Signed()
		return big.NewInt(a), big.NewInt(b)
	}
	a, b := r.Unsigned()
	return natural(a), natural(b)
}

// readsSigned picks the reading in which the range is narrower. Bytes are mostly unsigned.
func readsSigned(r term.Range) bool {
	a, b := r.Signed()
	c, d := r.Unsigned()
	return uint64(b-a) < d-c || uint64(b-a) == d-c && r.Sort > term.I8
}
