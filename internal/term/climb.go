package term

import (
	"math/bits"
	"math/rand/v2"
)

// Climb looks for a model by repair. Each move takes a conjunct that is false, and passes the value that
// it needs down one path of operands to a symbol. It finds magic numbers, checksums and aliases
// that cost a solver much more, and gives nil if the moves run out. The result depends only on the arguments.
// terms lists all the subterms.
func Climb(conjuncts, terms []Term, start *Model, allowed func(app Term) Range, moves int) (found *Model, left int) {
	c := climber{start, allowed, rand.New(rand.NewPCG(uint64(moves), 1))}
	var broken []Term
	for ; moves >= 0; moves-- {
		broken = broken[:0]
		for _, conjunct := range conjuncts {
			if !c.Holds(conjunct) {
				broken = append(broken, conjunct)
			}
		}
		if len(broken) == 0 {
			return c.Model, moves
		}
		c.want(broken[c.IntN(len(broken))], 1)
		for _, t := range terms {
			c.forget(t)
		}
	}
	return nil, 0
}

type climber struct {
	*Model
	allowed func(Term) Range
	*rand.Rand
}

// want changes one symbol so that t is more likely to have the value v.
func (c climber) want(t Term, v uint64) {
	for !t.IsConst() && t.Op() != OpApp {
		t, v = c.operand(t, v&t.Sort().Mask())
	}
	if t.IsConst() {
		return
	}
	if r := c.allowed(t); !r.Contains(v & r.Sort.Mask()) {
		v = [...]uint64{r.Lo, r.Hi(), r.Lo + c.Uint64N(max(r.Span, 1))}[c.IntN(3)]
		if r.Sort == Integer && !r.Fits(I64) {
			v = r.NearestZero()
		}
	}
	c.cells[c.cellOf(t)] = Const(t.Sort(), v)
}

// operand picks an operand of t, and a value for it that would give t the value v.
func (c climber) operand(t Term, v uint64) (Term, uint64) {
	args := t.Args()
	side := c.IntN(len(args))
	if args[side].IsConst() {
		side = (side + 1) % len(args)
	}
	x := args[side]
	now, other := c.Eval(x), c.Eval(args[len(args)-1-side])
	switch op := t.Op(); op {
	case OpNot:
		return x, 1 - v
	case OpAnd:
		if now == v {
			x = args[1-side]
		}
		return x, v
	case OpIte:
		guard := c.Eval(args[0])
		if arm := args[2-guard]; !arm.IsConst() && arm.Range().Contains(v) && c.IntN(4) > 0 && (c.Eval(args[1+guard]) != v || c.IntN(2) == 0) {
			return arm, v
		}
		return args[0], 1 - guard
	case OpEq:
		if x.Sort() == Addr {
			return x, [2]uint64{SpareAddress(c.Uint64()), other}[v]
		}
		return x, other + (1-v)*(c.nudge()+1)*(2*c.Uint64N(2)-1)
	case OpULt, OpSLt:
		if (side == 0) == (v == 1) {
			return x, other - v - c.nudge()
		}
		return x, other + v + c.nudge()
	case OpField:
		return x, v - t.Field().Offset
	case OpSum:
		return x, now + quotient(v-c.Eval(t), t.n.coefs[side], t.Sort())
	case OpMul:
		if other == 0 || v%other != 0 && c.IntN(2) == 0 {
			return x, 1 + c.nudge()
		}
		return x, quotient(v, other, t.Sort())
	case OpAdd:
		return x, v - other
	case OpZExt, OpSExt, OpToInteger, OpWrap:
		return x, v
	case OpTrunc:
		return x, now&^t.Sort().Mask() | v
	case OpBitAnd:
		return x, now&^other | v
	case OpBitOr:
		return x, v & x.Ones()
	case OpBitXor:
		return x, v ^ other
	case OpShl, OpLShr, OpAShr, OpUDiv, OpSDiv, OpURem, OpSRem, OpFloorDiv, OpFloorMod:
		switch {
		case side == 1:
		case op == OpShl:
			return x, v >> min(other, 63)
		case op == OpLShr || op == OpAShr:
			return x, v<<min(other, 63) | now&(1<<min(other, 63)-1)
		case op == OpUDiv || op == OpSDiv || op == OpFloorDiv:
			return x, v * other
		default:
			return x, now - c.Eval(t) + v
		}
	}
	return x, c.nudge()
}

// nudge is mostly zero or small.
func (c climber) nudge() uint64 {
	if c.IntN(2) == 0 {
		return 0
	}
	return c.Uint64() >> (64 - 1<<c.IntN(6))
}

// quotient is an x for which x*coef is v with wraparound, or is near it if there is none.
func quotient(v, coef uint64, s Sort) uint64 {
	if c := s.Signed(coef); s.Signed(v)%c == 0 {
		return uint64(s.Signed(v) / c)
	}
	shift := bits.TrailingZeros64(coef)
	odd := coef >> shift
	inverse := odd
	for range 5 { // Newton's iteration doubles the bits that are right
		inverse *= 2 - odd*inverse
	}
	return uint64(s.Signed(v)>>shift) * inverse
}
