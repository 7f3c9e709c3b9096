package smtlib

import (
	"fmt"
	"math/bits"

	"cosym/internal/term"
)

// bitEncoder is the exact encoding. It computes at the least width that the
// intervals allow, since a multiplier or divider is quadratic in its width.
type bitEncoder struct {
	script
	text   map[term.Term]string
	ranges map[term.Term]term.Range
	floats map[term.Term]string
}

// BitVectors encodes the problem exactly. One that has Integer terms gets a Query with no Checks.
func (p *Problem) BitVectors() *Query {
	if p.Unbounded {
		return &Query{}
	}
	e := &bitEncoder{newScript(p), map[term.Term]string{}, map[term.Term]term.Range{}, map[term.Term]string{}}
	for _, t := range p.Terms {
		e.ranges[t], _ = t.RangeFrom(e.rangeOf).Meet(t.Range())
		e.text[t] = e.encode(t)
		stated, ok := p.Facts.Stated(t)
		if ok && t.Sort() != term.Bool {
			e.ranges[t], _ = e.ranges[t].Meet(stated)
		}
		if (ok || t.Op() == term.OpApp) && t.Sort() != term.Bool {
			e.confine(t)
		}
	}
	for _, c := range p.Conjuncts {
		e.require(e.of(c))
	}
	if len(e.floats) > 0 {
		return e.query(true, floatTactic)
	}
	return e.query(true, bitTactic, "(check-sat)")
}

// The tactics end in the general solver for what they leave over, such as many function applications.
const (
	simplifying = "simplify propagate-values solve-eqs elim-uncnstr simplify"
	blasting    = "ackermannize_bv simplify max-bv-sharing (if is-qfbv (then bit-blast sat) smt)"
	bitTactic   = "(check-sat-using (then " + simplifying + " " + blasting + "))"
	floatTactic = "(check-sat-using (then simplify fpa2bv propagate-values simplify " + blasting + "))"
)

func bitSort(s term.Sort) string {
	if s == term.Bool {
		return "Bool"
	}
	return fmt.Sprintf("(_ BitVec %d)", s.Width())
}

func bitConstant(v uint64, width uint) string {
	return fmt.Sprintf("(_ bv%d %d)", v&term.Sort(width).Mask(), width)
}

func (e *bitEncoder) rangeOf(t term.Term) term.Range {
	if t.IsConst() {
		return t.Range()
	}
	return e.ranges[t]
}

func (e *bitEncoder) of(t term.Term) string {
	switch {
	case !t.IsConst():
		return e.text[t]
	case t.Sort() == term.Bool:
		return t.String()
	}
	return bitConstant(t.Uint(), t.Sort().Width())
}

// confine asserts the range that later terms rely on, and hands them the bits that it fixes.
func (e *bitEncoder) confine(t term.Term) {
	r, width := e.ranges[t], t.Sort().Width()
	if r.Span == r.Sort.Mask() {
		return
	}
	e.require(call("bvule", call("bvsub", e.text[t], bitConstant(r.Lo, width)), bitConstant(r.Span, width)))
	if narrow, signed := widthOf(r); narrow < width {
		e.text[t] = e.let(extend(e.low(t, narrow), narrow, width, signed))
	}
}

// widthOf is the fewest bits from which the values can be extended, and whether by their sign.
func widthOf(r term.Range) (width uint, signed bool) {
	if r.NonNegative() {
		return uint(bits.Len64(r.Hi() | 1)), false
	}
	return r.SignedWidth(), true
}

func (e *bitEncoder) low(t term.Term, width uint) string {
	if width == t.Sort().Width() {
		return e.of(t)
	}
	return fmt.Sprintf("((_ extract %d 0) %s)", width-1, e.of(t))
}

func extend(text string, from, to uint, signed bool) string {
	switch {
	case from == to:
		return text
	case signed:
		return fmt.Sprintf("((_ sign_extend %d) %s)", to-from, text)
	}
	return fmt.Sprintf("((_ zero_extend %d) %s)", to-from, text)
}

var bitFunctions = map[term.Op]string{
	term.OpNot: "not", term.OpAnd: "and", term.OpIte: "ite", term.OpEq: "=", term.OpULt: "bvult", term.OpSLt: "bvslt",
	term.OpUDiv: "bvudiv", term.OpSDiv: "bvsdiv", term.OpURem: "bvurem", term.OpSRem: "bvsrem",
	term.OpBitAnd: "bvand", term.OpBitOr: "bvor", term.OpBitXor: "bvxor",
	term.OpShl: "bvshl", term.OpLShr: "bvlshr", term.OpAShr: "bvashr",
}

func (e *bitEncoder) encode(t term.Term) string {
	width := t.Sort().Width()
	narrow, signed := widthOf(e.ranges[t])
	switch op := t.Op(); {
	case op.IsFloat():
		e.gates += int(width * width)
	case term.OpMul <= op && op <= term.OpSRem:
		e.gates += int(4 * narrow * narrow)
	default:
		e.gates += int(narrow)
	}
	switch op := t.Op(); op {
	case term.OpApp:
		return e.app(t, bitSort, e.of)
	case term.OpField:
		return e.let(call("bvadd", e.of(t.Arg(0)), bitConstant(t.Field().Offset, width)))
	case term.OpSum:
		return e.let(extend(e.sum(t, narrow), narrow, width, signed))
	case term.OpMul:
		return e.let(extend(call("bvmul", e.low(t.Arg(0), narrow), e.low(t.Arg(1), narrow)), narrow, width, signed))
	case term.OpUDiv, term.OpSDiv, term.OpURem, term.OpSRem:
		// One spare bit makes sign extension right for the least quotient and for division by zero.
		narrow = min(width, max(e.rangeOf(t.Arg(0)).SignedWidth(), e.rangeOf(t.Arg(1)).SignedWidth())+1)
		if (op == term.OpUDiv || op == term.OpURem) && (!e.rangeOf(t.Arg(0)).NonNegative() || !e.rangeOf(t.Arg(1)).NonNegative()) {
			narrow = width
		}
		return e.let(extend(call(bitFunctions[op], e.low(t.Arg(0), narrow), e.low(t.Arg(1), narrow)), narrow, width, true))
	case term.OpZExt, term.OpSExt:
		return e.let(extend(e.of(t.Arg(0)), t.Arg(0).Sort().Width(), width, op == term.OpSExt))
	case term.OpTrunc:
		return e.let(e.low(t.Arg(0), width))
	}
	if t.Op().IsFloat() {
		return e.encodeFloat(t)
	}
	args := make([]string, len(t.Args()))
	for i, arg := range t.Args() {
		args[i] = e.of(arg)
	}
	return e.let(call(bitFunctions[t.Op()], args...))
}

func (e *bitEncoder) sum(t term.Term, width uint) string {
	atoms, coefs, constant := t.Linear()
	total := bitConstant(constant, width)
	for i, atom := range atoms {
		function, coef, part := "bvadd", coefs[i], e.low(atom, width)
		if t.Sort().Signed(coef) < 0 {
			function, coef = "bvsub", -coef&t.Sort().Mask()
		}
		if e.gates += 4 * int(width) * bits.OnesCount64(coef); coef != 1 {
			part = call("bvmul", bitConstant(coef, width), part)
		}
		total = call(function, total, part)
	}
	return total
}
