package term

import "math/bits"

func rewriteArithmetic(op Op, a, b Term) Term {
	s := a.Sort()
	zero := Const(s, 0)
	if b.IsConst() {
		if t := rewriteByConstant(op, a, b.k); t.Valid() {
			return t
		}
	}
	switch op {
	case OpSDiv, OpSRem:
		if lo, _ := b.Range().Signed(); lo > 0 && a.Range().NonNegative() {
			return Binary(op-OpSDiv+OpUDiv, a, b)
		}
	case OpURem:
		if Binary(OpULt, a, b) == True {
			return a
		}
	case OpAShr:
		if a.Range().NonNegative() {
			return Binary(OpLShr, a, b)
		}
	case OpBitAnd, OpBitOr:
		if a == b {
			return a
		}
	case OpBitXor:
		if a == b {
			return zero
		}
		for range 2 {
			if a.Op() == OpBitXor && a.Arg(0) == b {
				return a.Arg(1)
			} else if a.Op() == OpBitXor && a.Arg(1) == b {
				return a.Arg(0)
			}
			a, b = b, a
		}
	}
	return Term{}
}

func rewriteByConstant(op Op, a Term, c uint64) Term {
	s := a.Sort()
	zero, powerOfTwo := Const(s, 0), bits.OnesCount64(c) == 1
	switch {
	case op == OpMul:
		return combine(zero, a, c)
	case op == OpShl:
		return combine(zero, a, 1<<c)
	case c == 0 && (op == OpBitOr || op == OpBitXor || op == OpLShr || op == OpAShr),
		c == 1 && op == OpSDiv,
		op == OpBitAnd && a.Ones()&^c == 0:
		return a
	case op == OpUDiv && powerOfTwo:
		return Binary(OpLShr, a, Const(s, uint64(bits.TrailingZeros64(c))))
	case op == OpURem && powerOfTwo:
		return Binary(OpBitAnd, a, Const(s, c-1))
	case op == OpBitXor && c == s.Mask():
		return Sub(Const(s, c), a)
	case a.Op() != op || !a.Arg(1).IsConst():
		return Term{}
	case op == OpBitAnd || op == OpBitOr || op == OpBitXor:
		return Binary(op, a.Arg(0), Binary(op, a.Arg(1), Const(s, c)))
	case op == OpLShr && c < uint64(s.Width()):
		return Binary(op, a.Arg(0), Const(s, min(a.Arg(1).k+c, uint64(s.Width()))))
	}
	return Term{}
}

func rewriteResize(op Op, s Sort, a Term) Term {
	switch {
	case s == a.Sort():
		return a
	case op == OpSExt && a.Range().NonNegative():
		return Convert(OpZExt, s, a)
	case op == a.Op():
		return Convert(op, s, a.Arg(0))
	case op == OpTrunc && (a.Op() == OpZExt || a.Op() == OpSExt):
		if s <= a.Arg(0).Sort() {
			return Convert(OpTrunc, s, a.Arg(0))
		}
		return Convert(a.Op(), s, a.Arg(0))
	case a.Op() == OpTrunc && a.Arg(0).Sort() == s:
		if wide := a.Arg(0); unaryRange(op, s, Full(a.Sort())).Covers(wide.Range()) {
			return wide
		}
	}
	return Term{}
}
