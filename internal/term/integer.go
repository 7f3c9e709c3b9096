package term

import (
	"math"
	"math/big"
	"math/bits"
)

// foldInteger is fold for the operations that read or make an Integer.
func foldInteger(op Op, s Sort, a, b, c Term) Term {
	switch op {
	case OpIte:
		if a == True {
			return b
		}
		return c
	case OpEq:
		return Truth(a == b)
	case OpToInteger:
		return Whole(a.Int())
	case OpWrap:
		return FromBig(s, a.Big())
	}
	if !a.IsLarge() && !b.IsLarge() {
		if t := foldSmall(op, int64(a.k), int64(b.k)); t.Valid() {
			return t
		}
	}
	x, y, z := a.Big(), b.Big(), new(big.Int)
	switch op {
	case OpSLt:
		return Truth(x.Cmp(y) < 0)
	case OpAdd:
		z.Add(x, y)
	case OpSub:
		z.Sub(x, y)
	case OpMul:
		z.Mul(x, y)
	case OpFloorDiv:
		z, _ = floorDivision(x, y)
	case OpFloorMod:
		_, z = floorDivision(x, y)
	default:
		panic("term: " + op.String() + " of an Integer")
	}
	return FromBig(Integer, z)
}

// foldSmall returns the zero Term if the result needs math/big.
func foldSmall(op Op, x, y int64) Term {
	switch {
	case op == OpSLt:
		return Truth(x < y)
	case op == OpAdd && (x+y > x) == (y > 0):
		return Whole(x + y)
	case op == OpSub && (x-y < x) == (y > 0):
		return Whole(x - y)
	case op == OpMul && productBelow(x, y, math.MaxInt64):
		return Whole(x * y)
	case op == OpFloorDiv && x >= 0 && y > 0:
		return Whole(x / y)
	case op == OpFloorMod && x >= 0 && y > 0:
		return Whole(x % y)
	}
	return Term{}
}

func floorDivision(x, y *big.Int) (quotient, remainder *big.Int) {
	if y.Sign() == 0 {
		return y, x
	}
	quotient, remainder = new(big.Int).QuoRem(x, y, new(big.Int))
	if remainder.Sign()*y.Sign() < 0 {
		quotient.Sub(quotient, big.NewInt(1))
		remainder.Add(remainder, y)
	}
	return quotient, remainder
}

// productBelow reports whether the magnitude of x*y is less than the limit.
func productBelow(x, y int64, limit uint64) bool {
	over, product := bits.Mul64(uint64(max(x, -x)), uint64(max(y, -y)))
	return over == 0 && product < limit
}

// scalable reports whether each number in scale*t is small enough for two such to be added in 64 bits.
func scalable(t Term, scale uint64) bool {
	_, coefs, constant := summands(t)
	for _, coef := range coefs {
		if !productBelow(int64(coef), int64(scale), far) {
			return false
		}
	}
	return !t.IsLarge() && productBelow(int64(constant), int64(scale), far)
}

// combineLarge is a + scale*b where an OpSum could not hold the numbers.
func combineLarge(a, b, scale Term) Term {
	if scale != Whole(1) {
		b = unsimplified(OpMul, b, scale)
	}
	if a == Whole(0) {
		return b
	}
	return unsimplified(OpAdd, a, b)
}

func unsimplified(op Op, a, b Term) Term {
	if a.IsConst() && b.IsConst() {
		return foldInteger(op, Integer, a, b, Term{})
	}
	table, memo := tableOf(a, b, Term{}), key{op: op, args: [3]Term{a, b}}
	t, ok := table.results.get(memo)
	if !ok {
		t = table.add(&node{op: op, sort: Integer, args: []Term{a, b}})
		table.remember(memo, t)
	}
	return t
}

// rewriteInteger has the rules that hold without wraparound. Those for bit-vectors must not see these terms.
func rewriteInteger(op Op, s Sort, a, b Term) Term {
	switch op {
	case OpSLt:
		return rewriteIntegerLess(a, b)
	case OpMul:
		if b.IsLarge() {
			return combineLarge(Whole(0), a, b)
		} else if b.IsConst() {
			return combine(Whole(0), a, b.k)
		}
	case OpFloorDiv:
		if b == Whole(1) {
			return a
		}
	case OpFloorMod:
		if Le(Whole(0), a) == True && Lt(a, b) == True {
			return a
		}
	case OpToInteger:
		if a.Op() == OpWrap && a.Arg(0).Range().Fits(a.Sort()) {
			return a.Arg(0)
		}
	case OpWrap:
		if a.Op() == OpToInteger && a.Arg(0).Sort() == s {
			return a.Arg(0)
		}
	default:
		panic("term: " + op.String() + " of an Integer")
	}
	return Term{}
}

func rewriteIntegerLess(a, b Term) Term {
	r := binaryRange(OpSLt, Bool, a.Range(), b.Range())
	if r.Span != 0 && a.Symbols()&b.Symbols() != 0 {
		r = binaryRange(OpSLt, Bool, Sub(a, b).Range(), Whole(0).Range())
	}
	switch {
	case r.Span == 0:
		return Const(Bool, r.Lo)
	case a.IsConst():
		return Not(Lt(b, Add(a, Whole(1))))
	case a.Op() == OpToInteger && b.Op() == OpToInteger && a.Arg(0).Sort() == b.Arg(0).Sort():
		return Lt(a.Arg(0), b.Arg(0))
	}
	return Term{}
}
