package term

// Op is the operation at the root of a term.
type Op uint8

// The operations.
const (
	OpConst Op = iota
	OpApp      // a symbol applied to at most two arguments
	OpField    // the address of a part of what the argument addresses
	OpSum      // a constant plus constant multiples of the arguments
	OpNot
	OpAnd
	OpIte
	OpEq
	OpULt
	OpSLt
	OpMul
	OpUDiv
	OpSDiv
	OpURem
	OpSRem
	OpBitAnd
	OpBitOr
	OpBitXor
	OpShl
	OpLShr
	OpAShr
	OpZExt
	OpSExt
	OpTrunc

	OpFEq
	OpFLt
	OpFLe
	OpFAdd
	OpFSub
	OpFMul
	OpFDiv
	OpFMulAdd
	OpFSqrt
	OpFFloor
	OpFCeil
	OpFTrunc
	OpFToF
	OpSToF
	OpUToF
	OpFToS // to 64 bits; unspecified when the result does not fit
	OpFToU

	OpToInteger // the signed value of a bit-vector
	OpWrap      // the low bits of an Integer
	OpFloorDiv  // of Integers; by zero it gives 0
	OpFloorMod  // has the sign of the divisor; by zero it gives the dividend

	// Apply rewrites these, so no term has them at its root, but for
	// the OpAdd of Integers whose numbers are too large for an OpSum.

	OpAdd
	OpSub
	OpOr
	OpIndexes // 0 <= a < b
)

var opNames = [...]string{
	"const", "app", "field", "sum", "not", "and", "ite", "eq", "ult", "slt", "mul", "udiv", "sdiv", "urem", "srem",
	"bitand", "bitor", "bitxor", "shl", "lshr", "ashr", "zext", "sext", "trunc",
	"feq", "flt", "fle", "fadd", "fsub", "fmul", "fdiv", "fmuladd", "fsqrt", "ffloor", "fceil", "ftrunc",
	"ftof", "stof", "utof", "ftos", "ftou", "integer", "wrap", "floordiv", "floormod", "add", "sub", "or", "indexes",
}

func (op Op) String() string { return opNames[op] }

// IsFloat reports whether op reads or makes floats.
func (op Op) IsFloat() bool { return OpFEq <= op && op <= OpFToU }

// Arity is the number of arguments that Apply takes with op.
func (op Op) Arity() int {
	switch {
	case op == OpIte || op == OpFMulAdd:
		return 3
	case op == OpNot || OpZExt <= op && op <= OpTrunc || OpFSqrt <= op && op <= OpWrap:
		return 1
	}
	return 2
}

// Converts reports whether the sort of op's result is independent of its argument's.
func (op Op) Converts() bool { return OpZExt <= op && op <= OpTrunc || OpFToF <= op && op <= OpWrap }

// Compares reports whether op makes a Bool of two values.
func (op Op) Compares() bool {
	return OpEq <= op && op <= OpSLt || OpFEq <= op && op <= OpFLe || op == OpIndexes
}

// Apply builds op(a, b, c), whose sort is s. Unused arguments are the zero Term.
func Apply(op Op, s Sort, a, b, c Term) Term {
	if a.IsConst() && (b.n == nil || b.IsConst()) && (c.n == nil || c.IsConst()) {
		if s == Integer || a.n.sort == Integer {
			return foldInteger(op, s, a, b, c)
		}
		return Const(s, fold(op, s, a.n.sort, a.k, b.k, c.k))
	}
	switch op {
	case OpNot:
		return Not(a)
	case OpOr:
		return Or(a, b)
	case OpIndexes:
		below := Lt(a, b)
		return And(Le(Const(a.Sort(), 0), a), below)
	case OpSub:
		return combine(a, b, s.Mask())
	case OpAdd:
		return combine(a, b, 1)
	case OpIte:
		if a == True || b == c {
			return b
		} else if a == False {
			return c
		}
	case OpAnd, OpEq, OpMul, OpBitAnd, OpBitOr, OpBitXor:
		if a.IsConst() || !b.IsConst() && b.n.id < a.n.id {
			a, b = b, a
		}
	}
	table := tableOf(a, b, c)
	k := key{op: op, sort: s, args: [3]Term{a, b, c}}
	t, ok := table.results.get(k)
	if !ok {
		if t = rewrite(op, s, a, b, c); !t.Valid() {
			t = table.add(&node{op: op, sort: s, args: []Term{a, b, c}[:op.Arity()]})
		}
		table.remember(k, t)
	}
	return t
}

// rewrite returns a simpler term equal to op(a, b, c), or the zero Term.
func rewrite(op Op, s Sort, a, b, c Term) Term {
	switch op {
	case OpAnd:
		return rewriteAnd(a, b)
	case OpIte:
		return rewriteIte(a, b, c)
	}
	if !c.Valid() {
		if t := overCases(op, s, a, b); t.Valid() {
			return t
		}
	}
	switch {
	case op == OpEq:
		return rewriteEq(a, b)
	case s == Integer || a.Sort() == Integer:
		return rewriteInteger(op, s, a, b)
	case op == OpULt || op == OpSLt:
		return rewriteLess(op, a, b)
	case op.IsFloat():
		return Term{}
	case op.Converts():
		return rewriteResize(op, s, a)
	}
	return rewriteArithmetic(op, a, b)
}

// Binary builds op(a, b).
func Binary(op Op, a, b Term) Term {
	if op.Compares() {
		return Apply(op, Bool, a, b, Term{})
	}
	return Apply(op, a.Sort(), a, b, Term{})
}

// Convert builds op(a), whose sort is s.
func Convert(op Op, s Sort, a Term) Term { return Apply(op, s, a, Term{}, Term{}) }

// Add is a + b.
func Add(a, b Term) Term { return Binary(OpAdd, a, b) }

// Sub is a - b.
func Sub(a, b Term) Term { return Binary(OpSub, a, b) }

// Eq is a == b, bit for bit.
func Eq(a, b Term) Term { return Binary(OpEq, a, b) }

// Lt is a < b, signed.
func Lt(a, b Term) Term { return Binary(OpSLt, a, b) }

// Le is a <= b, signed.
func Le(a, b Term) Term { return Not(Lt(b, a)) }

// Ite is a if guard holds, and otherwise b.
func Ite(guard, a, b Term) Term { return Apply(OpIte, a.Sort(), guard, a, b) }

// Within is the condition that an integer lies in a range.
func Within(t Term, r Range) Term {
	if r.Sort == Integer {
		return withinIntegers(t, r)
	}
	if lo, hi := r.Signed(); Signed(r.Sort, lo, hi) == r {
		return And(Le(Const(r.Sort, uint64(lo)), t), Le(t, Const(r.Sort, uint64(hi))))
	}
	lo, hi := r.Unsigned()
	return And(Not(Binary(OpULt, t, Const(r.Sort, lo))), Not(Binary(OpULt, Const(r.Sort, hi), t)))
}
