package smtlib

import (
	"math/big"

	"cosym/internal/term"
)

// intEncoder gives each bit-vector an integer that is congruent to it, and
// makes wraparound explicit only where a reading is needed and the bounds allow it to happen.
type intEncoder struct {
	script
	bools               map[term.Term]string
	wholes              map[term.Term]string // the Integer terms
	congruent           map[term.Term]number
	readings            map[reading]number
	quotients           map[[2]string][2]number
	inexact, multiplies bool
}

type reading struct {
	term   term.Term
	signed bool
}

// Integers encodes the problem in integer arithmetic, which is linear but for products and quotients of Integer terms.
func (p *Problem) Integers() *Query {
	e := &intEncoder{
		script: newScript(p), bools: map[term.Term]string{term.True: "true", term.False: "false"},
		wholes: map[term.Term]string{}, congruent: map[term.Term]number{}, readings: map[reading]number{}, quotients: map[[2]string][2]number{},
	}
	for _, t := range p.Terms {
		if t.Sort() == term.Bool {
			e.bools[t] = e.encodeBool(t)
			continue
		} else if t.Sort() == term.Integer {
			e.wholes[t] = e.encodeWhole(t)
			continue
		}
		e.congruent[t] = e.named(e.encode(t))
		if stated, ok := p.Facts.Stated(t); ok && t.Op() != term.OpApp {
			signed := readsSigned(stated)
			e.congruent[t] = e.confine(e.read(t, signed), stated, signed)
			e.readings[reading{t, signed}] = e.congruent[t]
		}
	}
	for _, c := range p.Conjuncts {
		e.require(e.bools[c])
	}
	return e.query(!e.inexact, "(check-sat)")
}

func intSort(s term.Sort) string {
	if s == term.Bool {
		return "Bool"
	}
	return "Int"
}

func (e *intEncoder) named(n number) number {
	if n.text[0] == '(' {
		n.text = e.let(n.text)
	}
	return n
}

func (e *intEncoder) bounded(text string, lo, hi *big.Int) number {
	e.require(call("<=", numeral(lo), text, numeral(hi)))
	return number{text, lo, hi}
}

func (e *intEncoder) confine(n number, r term.Range, signed bool) number {
	if lo, hi := limits(r, signed); !n.within(lo, hi) {
		return e.bounded(n.text, greatest(lo, n.lo), least(hi, n.hi))
	}
	return n
}

func (e *intEncoder) of(t term.Term) number {
	if t.IsConst() {
		return e.read(t, readsSigned(t.Range()))
	}
	return e.congruent[t]
}

// read is the value of t as a signed or unsigned number.
func (e *intEncoder) read(t term.Term, signed bool) number {
	if t.IsConst() {
		v, _ := limits(t.Range(), signed)
		return literal(v)
	}
	n, ok := e.readings[reading{t, signed}]
	if !ok {
		n = e.confine(e.wrap(e.congruent[t], t.Sort(), signed), t.Range(), signed)
		e.readings[reading{t, signed}] = n
	}
	return n
}

func (e *intEncoder) wrap(n number, s term.Sort, signed bool) number {
	lo, hi := limits(term.Full(s), signed)
	if n.within(lo, hi) {
		return n
	}
	size := power(s.Width())
	first, last := div(sub(n.lo, lo), size), div(sub(n.hi, lo), size)
	if sub(last, first).Cmp(big.NewInt(2)) > 0 {
		_, rest := e.divide(n.plus(literal(sub(zero, lo))), size)
		return e.named(rest.plus(literal(lo)))
	}
	shifted := n.plus(literal(sub(zero, mul(last, size))))
	for turn := sub(last, one); turn.Cmp(first) >= 0; turn = sub(turn, one) {
		offset := mul(turn, size)
		below := call("<=", n.text, numeral(add(hi, offset)))
		shifted = number{call("ite", below, n.plus(literal(sub(zero, offset))).text, shifted.text), lo, hi}
	}
	return e.named(shifted)
}

// divide is floor division by a positive constant, written as two inequalities.
func (e *intEncoder) divide(n number, c *big.Int) (quotient, remainder number) {
	if c.Cmp(one) == 0 {
		return n, literal(zero)
	}
	key := [2]string{n.text, c.String()}
	if known, ok := e.quotients[key]; ok {
		return known[0], known[1]
	}
	if lo, hi := div(n.lo, c), div(n.hi, c); lo.Cmp(hi) == 0 {
		quotient, remainder = literal(lo), e.named(n.plus(literal(sub(zero, mul(lo, c)))))
	} else {
		if quotient = e.bounded(e.variable("Int"), lo, hi); c.BitLen() > 8 && sub(hi, lo).BitLen() > 4 {
			e.wraps++
		}
		remainder = e.bounded(e.let(call("-", n.text, quotient.times(c).text)), zero, sub(c, one))
	}
	e.quotients[key] = [2]number{quotient, remainder}
	return quotient, remainder
}

func (e *intEncoder) argument(t term.Term) string {
	if t.Sort() == term.Bool {
		return e.bools[t]
	} else if t.Sort() == term.Integer {
		return e.whole(t)
	}
	return e.read(t, true).text
}

func (e *intEncoder) encodeBool(t term.Term) string {
	switch t.Op() {
	case term.OpApp:
		return e.app(t, intSort, e.argument)
	case term.OpNot:
		return call("not", e.bools[t.Arg(0)])
	case term.OpAnd:
		return e.let(call("and", e.bools[t.Arg(0)], e.bools[t.Arg(1)]))
	case term.OpIte:
		return e.let(call("ite", e.bools[t.Arg(0)], e.bools[t.Arg(1)], e.bools[t.Arg(2)]))
	case term.OpEq:
		if t.Arg(0).Sort() == term.Integer {
			return e.let(call("=", e.whole(t.Arg(0)), e.whole(t.Arg(1))))
		}
		lo, hi := limits(term.Full(t.Arg(0).Sort()), false)
		unsigned := func(side term.Term) bool { return side.IsConst() || e.of(side).within(lo, hi) }
		signed := !unsigned(t.Arg(0)) || !unsigned(t.Arg(1))
		return e.let(call("=", e.read(t.Arg(0), signed).text, e.read(t.Arg(1), signed).text))
	case term.OpULt, term.OpSLt:
		if t.Arg(0).Sort() == term.Integer {
			return e.let(call("<", e.whole(t.Arg(0)), e.whole(t.Arg(1))))
		}
		signed := t.Op() == term.OpSLt
		return e.let(call("<", e.read(t.Arg(0), signed).text, e.read(t.Arg(1), signed).text))
	}
	e.inexact = true
	return e.variable("Bool")
}

func (e *intEncoder) encode(t term.Term) number {
	switch t.Op() {
	case term.OpApp:
		// One symbol has one reading, or its applications could not be compared.
		signed := readsSigned(t.Range())
		r := t.Range()
		if stated, ok := e.Facts.Stated(t); ok {
			if r = stated; !e.functions[t.Symbol()] {
				signed = readsSigned(r)
			}
		}
		lo, hi := limits(r, signed)
		n := e.bounded(e.app(t, intSort, e.argument), lo, hi)
		if a, b := limits(t.Range(), !signed); t.Range().Span != t.Sort().Mask() && sub(b, a).Cmp(sub(hi, lo)) < 0 {
			e.confine(e.wrap(n, t.Sort(), !signed), t.Range(), !signed)
		}
		return e.confine(n, t.Range(), signed)
	case term.OpField:
		return e.of(t.Arg(0)).plus(literal(natural(t.Field().Offset)))
	case term.OpSum:
		atoms, coefs, constant := t.Linear()
		total := literal(big.NewInt(t.Sort().Signed(constant)))
		for i, atom := range atoms {
			total = total.plus(e.of(atom).times(big.NewInt(t.Sort().Signed(coefs[i]))))
		}
		return total
	case term.OpIte:
		a, b := e.of(t.Arg(1)), e.of(t.Arg(2))
		return number{call("ite", e.bools[t.Arg(0)], a.text, b.text), least(a.lo, b.lo), greatest(a.hi, b.hi)}
	case term.OpZExt, term.OpSExt:
		return e.read(t.Arg(0), t.Op() == term.OpSExt)
	case term.OpWrap:
		return e.encodeWrap(t)
	case term.OpTrunc:
		return e.of(t.Arg(0))
	}
	if t.Op().IsFloat() {
		return e.opaque(t, true)
	}
	return e.encodeNonlinear(t)
}

// opaque stands for a term of which only the range is kept.
func (e *intEncoder) opaque(t term.Term, signed bool) number {
	e.inexact = true
	r, _ := t.Range().Meet(t.RangeFrom(e.rangeOf))
	lo, hi := limits(r, signed)
	return e.bounded(e.variable("Int"), lo, hi)
}

func (e *intEncoder) rangeOf(t term.Term) term.Range {
	n, mask := e.of(t), natural(t.Sort().Mask())
	if span := sub(n.hi, n.lo); span.Sign() >= 0 && span.Cmp(mask) < 0 {
		return term.Range{Sort: t.Sort(), Lo: new(big.Int).And(n.lo, mask).Uint64(), Span: span.Uint64()}
	}
	return t.Range()
}
