package smtlib

import (
	"math/big"

	"cosym/internal/term"
)

// whole is the text of an Integer term.
func (e *intEncoder) whole(t term.Term) string {
	if t.IsConst() {
		return numeral(t.Big())
	}
	return e.wholes[t]
}

// encodeWhole is exact.
func (e *intEncoder) encodeWhole(t term.Term) string {
	switch t.Op() {
	case term.OpApp:
		name := e.app(t, intSort, e.argument)
		e.confineWhole(name, t.Range())
		return name
	case term.OpSum:
		atoms, coefs, constant := t.Linear()
		parts := []string{numeral(big.NewInt(int64(constant)))}
		for i, atom := range atoms {
			parts = append(parts, call("*", numeral(big.NewInt(int64(coefs[i]))), e.whole(atom)))
		}
		return e.let(call("+", parts...))
	case term.OpIte:
		return e.let(call("ite", e.bools[t.Arg(0)], e.whole(t.Arg(1)), e.whole(t.Arg(2))))
	case term.OpToInteger:
		return e.read(t.Arg(0), true).text
	case term.OpAdd:
		return e.let(call("+", e.whole(t.Arg(0)), e.whole(t.Arg(1))))
	case term.OpMul:
		return e.let(call("*", e.whole(t.Arg(0)), e.whole(t.Arg(1))))
	}
	quotient, remainder := e.floorDivision(e.whole(t.Arg(0)), t.Arg(1))
	if t.Op() == term.OpFloorDiv {
		return e.let(quotient)
	}
	return e.let(remainder)
}

func (e *intEncoder) confineWhole(name string, r term.Range) {
	lo, hi := int64(r.Lo), int64(r.Hi())
	above, below := "true", "true"
	if lo != term.NoLowerBound {
		above = call("<=", numeral(big.NewInt(lo)), name)
	}
	if hi != term.NoUpperBound {
		below = call("<=", name, numeral(big.NewInt(hi)))
	}
	if lo <= hi {
		e.require(above, below)
	} else if r.Span != r.Sort.Mask() {
		e.require(call("or", above, below))
	}
}

func (e *intEncoder) floorDivision(x string, divisor term.Term) (quotient, remainder string) {
	y := e.whole(divisor)
	if divisor.IsConst() && divisor.Int() > 0 {
		q, r := e.divideWhole(x, divisor.Big())
		return q.text, r.text
	}
	// SMT-LIB's division is the floor only for a positive divisor, and is left open for 0.
	bySign := func(positive, negative, zero string) string {
		return call("ite", call("<", "0", y), positive, call("ite", call("<", y, "0"), negative, zero))
	}
	minusX, minusY := call("-", x), call("-", y)
	return bySign(call("div", x, y), call("div", minusX, minusY), "0"), bySign(call("mod", x, y), call("-", call("mod", minusX, minusY)), x)
}

// divideWhole is divide for a dividend with no bounds. The quotient has none either.
func (e *intEncoder) divideWhole(x string, c *big.Int) (quotient, remainder number) {
	key := [2]string{x, "whole " + c.String()}
	if _, ok := e.quotients[key]; !ok {
		quotient.text = e.variable("Int")
		e.quotients[key] = [2]number{quotient, e.bounded(e.let(call("-", x, call("*", numeral(c), quotient.text))), zero, sub(c, one))}
	}
	return e.quotients[key][0], e.quotients[key][1]
}

// encodeWrap gives a number that is congruent to an Integer.
func (e *intEncoder) encodeWrap(t term.Term) number {
	x := t.Arg(0)
	if r := e.Facts.Range(x); r.Fits(term.I64) {
		lo, hi := limits(r, true)
		return e.bounded(e.whole(x), lo, hi)
	}
	_, low := e.divideWhole(e.whole(x), power(t.Sort().Width()))
	return low
}
