package smtlib

import (
	"math/big"
	"math/bits"

	"cosym/internal/term"
)

// maxRuns bounds the runs of set bits in a mask that is encoded exactly; each costs two divisions.
const maxRuns = 3

// encodeNonlinear is exact where one operand is constant, and otherwise keeps the linear facts that hold.
func (e *intEncoder) encodeNonlinear(t term.Term) number {
	a, b := t.Arg(0), t.Arg(1)
	switch op := t.Op(); op {
	case term.OpUDiv, term.OpURem, term.OpSDiv, term.OpSRem:
		return e.encodeDivision(t, op == term.OpSDiv || op == term.OpSRem, op == term.OpUDiv || op == term.OpSDiv)
	case term.OpLShr, term.OpAShr:
		x := e.read(a, op == term.OpAShr)
		if b.IsConst() {
			quotient, _ := e.divide(x, power(uint(min(b.Uint(), 64))))
			return quotient
		}
		n := e.opaque(t, op == term.OpAShr)
		e.require(between(n.text, x.text))
		return n
	case term.OpBitAnd:
		return e.commonBits(a, b)
	case term.OpBitOr, term.OpBitXor:
		x, y, both := e.read(a, false), e.read(b, false), e.commonBits(a, b)
		if op == term.OpBitXor {
			both = both.times(big.NewInt(2))
		}
		return e.bounded(e.let(call("-", x.plus(y).text, both.text)), zero, natural(t.Ones()))
	case term.OpMul:
		return e.encodeProduct(t)
	}
	return e.opaque(t, readsSigned(t.Range()))
}

// between says that n lies between zero and limit, on either side.
func between(n, limit string) string {
	return call("ite", call("<=", "0", limit), call("<=", "0", n, limit), call("<=", limit, n, "0"))
}

// commonBits is a & b.
func (e *intEncoder) commonBits(a, b term.Term) number {
	mask := a.Ones() & b.Ones()
	if mask == 0 {
		return literal(zero)
	}
	x := e.read(a, false)
	if b.IsConst() && bits.OnesCount64(mask&^(mask<<1)) <= maxRuns {
		total := literal(zero)
		for mask != 0 {
			start := uint(bits.TrailingZeros64(mask))
			end := start + uint(bits.TrailingZeros64(^(mask >> start)))
			_, upTo := e.divide(x, power(end))
			_, below := e.divide(x, power(start))
			total = total.plus(upTo).plus(below.times(big.NewInt(-1)))
			mask &^= 1<<end - 1
		}
		return e.bounded(e.named(total).text, zero, natural(a.Ones()&b.Ones()))
	}
	e.inexact = true
	y, n := e.read(b, false), e.bounded(e.variable("Int"), zero, natural(mask))
	e.require(call("<=", n.text, x.text), call("<=", n.text, y.text),
		call("<=", call("-", x.plus(y).text, n.text), numeral(natural(a.Ones()|b.Ones()))))
	return n
}

// encodeProduct bounds a product by the four planes through the corners of its operands' bounds.
func (e *intEncoder) encodeProduct(t term.Term) number {
	e.inexact = true
	x, y := e.of(t.Arg(0)), e.of(t.Arg(1))
	if x.hi.BitLen()+y.hi.BitLen() > 130 || x.lo.BitLen()+y.lo.BitLen() > 130 {
		return e.opaque(t, true)
	}
	n := number{e.variable("Int"), mul(x.lo, y.lo), mul(x.lo, y.lo)}
	if !e.multiplies {
		e.multiplies = true
		e.declarations.WriteString("(declare-fun product (Int Int) Int)\n")
	}
	e.require(call("=", n.text, call("product", x.text, y.text), call("product", y.text, x.text)))
	for i, p := range [2]*big.Int{x.lo, x.hi} {
		for j, q := range [2]*big.Int{y.lo, y.hi} {
			corner := mul(p, q)
			n.lo, n.hi = least(n.lo, corner), greatest(n.hi, corner)
			plane := y.times(p).plus(x.times(q)).plus(literal(sub(zero, corner)))
			e.require(call([2]string{">=", "<="}[i^j], n.text, plane.text))
		}
	}
	return n
}

func (e *intEncoder) encodeDivision(t term.Term, signed, wantQuotient bool) number {
	x, y := e.read(t.Arg(0), signed), e.read(t.Arg(1), signed)
	if t.Arg(1).IsConst() && y.lo.Sign() > 0 {
		// Truncation is floor division after a negative dividend has been moved up.
		raised := x
		if x.lo.Sign() < 0 {
			up := x.plus(literal(sub(y.lo, one)))
			raised = e.named(number{call("ite", call("<", x.text, "0"), up.text, x.text), x.lo, up.hi})
		}
		quotient, _ := e.divide(raised, y.lo)
		if wantQuotient {
			return quotient
		}
		lo, hi := limits(t.Range(), signed)
		return e.bounded(e.let(call("-", x.text, quotient.times(y.lo).text)), lo, hi)
	}
	n, positive := e.opaque(t, signed), call("<", "0", y.text)
	small := call("and", call("<", call("-", y.text), x.text), call("<", x.text, y.text))
	if wantQuotient {
		e.require(call("=>", positive, call("and", between(n.text, x.text), call("=", small, call("=", n.text, "0")))))
	} else {
		e.require(between(n.text, x.text), call("=>", small, call("=", n.text, x.text)),
			call("=>", positive, call("<", call("-", y.text), n.text, y.text)))
	}
	return n
}
