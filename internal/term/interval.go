package term

import "math/bits"

// RangeFrom bounds t, given bounds on its arguments.
func (t Term) RangeFrom(of func(Term) Range) Range {
	n := t.n
	switch {
	case n.op == OpConst || n.op == OpApp:
		return t.Range()
	case n.op == OpField:
		return of(n.args[0]).Add(Range{Sort: Addr, Lo: n.field.Offset})
	case n.op == OpSum:
		sum := Const(n.sort, n.k).Range()
		for i, arg := range n.args {
			sum = sum.Add(of(arg).Scale(n.coefs[i]))
		}
		return sum
	case n.op == OpIte:
		if guard := of(n.args[0]); guard.Span == 0 {
			return of(n.args[2-guard.Lo])
		}
		return of(n.args[1]).Join(of(n.args[2]))
	case n.op.IsFloat():
		return Full(n.sort)
	case len(n.args) == 1:
		return unaryRange(n.op, n.sort, of(n.args[0]))
	}
	return binaryRange(n.op, n.sort, of(n.args[0]), of(n.args[1]))
}

func unaryRange(op Op, s Sort, a Range) Range {
	switch op {
	case OpNot:
		return a.Add(True.Range())
	case OpZExt:
		lo, hi := a.Unsigned()
		return Unsigned(s, lo, hi)
	case OpSExt, OpToInteger:
		lo, hi := a.Signed()
		return Signed(s, lo, hi)
	case OpWrap:
		if !a.Fits(I64) {
			return Full(s)
		}
	}
	if a.Span >= s.Mask() {
		return Full(s)
	}
	return Range{s, a.Lo & s.Mask(), a.Span}
}

func decided(always, never bool) Range { return Unsigned(Bool, bit(always), bit(!never)) }

func binaryRange(op Op, s Sort, a, b Range) Range {
	if a.Span == 0 && b.Span == 0 {
		return Apply(op, s, Const(a.Sort, a.Lo), Const(b.Sort, b.Lo), Term{}).Range()
	} else if s == Integer {
		return binaryOfIntegers(op, a, b)
	}
	aLo, aHi := a.Unsigned()
	bLo, bHi := b.Unsigned()
	aMin, aMax := a.Signed()
	bMin, bMax := b.Signed()
	switch op {
	case OpEq:
		return decided(false, !a.Overlaps(b))
	case OpULt:
		return decided(aHi < bLo, aLo >= bHi)
	case OpSLt:
		return decided(aMax < bMin, aMin >= bMax)
	case OpAnd, OpBitAnd:
		return Unsigned(s, 0, min(aHi, bHi))
	case OpBitOr:
		return Unsigned(s, max(aLo, bLo), a.ones()|b.ones())
	case OpBitXor:
		return Unsigned(s, 0, a.ones()|b.ones())
	case OpMul:
		return productRange(a, b)
	case OpUDiv:
		if bLo > 0 {
			return Unsigned(s, aLo/bHi, aHi/bLo)
		}
	case OpURem:
		if bLo > 0 {
			return Unsigned(s, 0, min(aHi, bHi-1))
		}
		return Unsigned(s, 0, aHi)
	case OpSDiv:
		if bMin > 0 || bMax < -1 || bMax == -1 && !a.Contains(s.signBit()) {
			return corners(s, aMin/bMin, aMin/bMax, aMax/bMin, aMax/bMax)
		}
	case OpSRem:
		lo, hi := min(aMin, 0), max(aMax, 0)
		if !b.Contains(0) {
			limit := max(bMax-1, -(bMin + 1))
			lo, hi = max(lo, -limit), min(hi, limit)
		}
		return Signed(s, lo, hi)
	case OpShl:
		if bHi < 64 && uint64(bits.Len64(aHi))+bHi <= uint64(s.Width()) {
			return Unsigned(s, aLo<<bLo, aHi<<bHi)
		}
	case OpLShr:
		return Unsigned(s, aLo>>bHi, aHi>>bLo)
	case OpAShr:
		return corners(s, aMin>>bLo, aMin>>bHi, aMax>>bLo, aMax>>bHi)
	}
	return Full(s)
}

func corners(s Sort, a, b, c, d int64) Range { return Signed(s, min(a, b, c, d), max(a, b, c, d)) }

func productRange(a, b Range) Range {
	s := a.Sort
	aLo, aHi := a.Unsigned()
	bLo, bHi := b.Unsigned()
	if over, hi := bits.Mul64(aHi, bHi); over == 0 && hi <= s.Mask() {
		return Unsigned(s, aLo*bLo, hi)
	}
	if a.SignedWidth()+b.SignedWidth() <= s.Width() {
		aMin, aMax := a.Signed()
		bMin, bMax := b.Signed()
		return corners(s, aMin*bMin, aMin*bMax, aMax*bMin, aMax*bMax)
	}
	return Full(s)
}

// SignedWidth is the number of bits that hold every value in two's complement.
func (r Range) SignedWidth() uint {
	lo, hi := r.Signed()
	return uint(bits.Len64(uint64(max(hi, ^lo, 0)))) + 1
}
