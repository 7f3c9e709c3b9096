package term

import "math"

// fold is the meaning of every operation: a, b and c are the bits of the
// arguments, from is the sort of the first, and the caller masks the result.
func fold(op Op, to, from Sort, a, b, c uint64) uint64 {
	switch op {
	case OpAdd:
		return a + b
	case OpSub:
		return a - b
	case OpNot:
		return a ^ 1
	case OpAnd, OpBitAnd:
		return a & b
	case OpOr, OpBitOr:
		return a | b
	case OpBitXor:
		return a ^ b
	case OpIte:
		if a != 0 {
			return b
		}
		return c
	case OpEq:
		return bit(a == b)
	case OpULt:
		return bit(a < b)
	case OpSLt:
		return bit(from.Signed(a) < from.Signed(b))
	case OpIndexes:
		return bit(0 <= from.Signed(a) && from.Signed(a) < from.Signed(b))
	case OpMul:
		return a * b
	case OpUDiv, OpSDiv, OpURem, OpSRem:
		return foldDivision(op, from, a, b)
	case OpShl:
		return a << b
	case OpLShr:
		return a >> b
	case OpAShr:
		return uint64(from.Signed(a) >> b)
	case OpZExt, OpTrunc:
		return a
	case OpSExt:
		return uint64(from.Signed(a))
	}
	return foldFloat(op, to, from, a, b, c)
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func foldDivision(op Op, s Sort, a, b uint64) uint64 {
	switch {
	case b == 0 && (op == OpURem || op == OpSRem):
		return a
	case b == 0 && op == OpSDiv && s.Signed(a) < 0:
		return 1
	case b == 0:
		return s.Mask()
	case op == OpUDiv:
		return a / b
	case op == OpURem:
		return a % b
	case op == OpSDiv:
		return uint64(s.Signed(a) / s.Signed(b))
	}
	return uint64(s.Signed(a) % s.Signed(b))
}

// Float is the constant that encodes v, rounded to the sort's precision.
func Float(s Sort, v float64) Term {
	if s == I32 {
		return Const(s, uint64(math.Float32bits(float32(v))))
	}
	return Const(s, math.Float64bits(v))
}

// Float is the number that a constant encodes.
func (t Term) Float() float64 {
	if t.Sort() == I32 {
		return float64(math.Float32frombits(uint32(t.k)))
	}
	return math.Float64frombits(t.k)
}

// foldFloat computes in double precision, which is wide enough for a second
// rounding of the basic operations to single precision to be harmless.
func foldFloat(op Op, to, from Sort, a, b, c uint64) uint64 {
	x, y := Const(from, a).Float(), Const(from, b).Float()
	switch op {
	case OpFEq:
		return bit(x == y)
	case OpFLt:
		return bit(x < y)
	case OpFLe:
		return bit(x <= y)
	case OpFToS:
		return uint64(int64(x))
	case OpFToU:
		return uint64(x)
	case OpSToF:
		if x = float64(from.Signed(a)); to == I32 {
			x = float64(float32(from.Signed(a)))
		}
	case OpUToF:
		if x = float64(a); to == I32 {
			x = float64(float32(a))
		}
	case OpFAdd:
		x += y
	case OpFSub:
		x -= y
	case OpFMul:
		x *= y
	case OpFDiv:
		x /= y
	case OpFMulAdd:
		x = math.FMA(x, y, Const(from, c).Float())
	case OpFSqrt:
		x = math.Sqrt(x)
	case OpFFloor:
		x = math.Floor(x)
	case OpFCeil:
		x = math.Ceil(x)
	case OpFTrunc:
		x = math.Trunc(x)
	}
	return Float(to, x).k
}
