package lower

import (
	"math"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/term"
)

var (
	integerOps = map[md.Op]term.Op{md.Add: term.OpAdd, md.Sub: term.OpSub, md.Mul: term.OpMul, md.And: term.OpBitAnd, md.Or: term.OpBitOr, md.Xor: term.OpBitXor}
	floatOps   = map[md.Op]term.Op{md.Add: term.OpFAdd, md.Sub: term.OpFSub, md.Mul: term.OpFMul, md.Div: term.OpFDiv}
)

// alike gives two numbers the wider of their types.
func (b *builder) alike(x, y item, signed bool) (k kind, p, q ir.Value) {
	sort := term.I32
	if k = max(x.kind, y.kind); k != int32s && k != float32s {
		sort = term.I64
	}
	if x.isFloat() || y.isFloat() {
		return k, b.float(x, sort), b.float(y, sort)
	}
	return min(k, int64s), b.Resize(b.integer(x), sort, signed), b.Resize(b.integer(y), sort, signed)
}

func (b *builder) binary(in *md.Instruction, x, y item) item {
	switch {
	case (x.isAddress() || y.isAddress()) && (in.Op == md.Add || in.Op == md.Sub):
		return b.pointerArithmetic(in.Op, x, y)
	case in.Op == md.Shl || in.Op == md.Shr:
		return b.shift(in, x, y)
	case x.condition != nil && y.condition != nil && in.Op == md.And:
		return b.boolean(b.and(*x.condition, *y.condition))
	case x.condition != nil && y.condition != nil && in.Op == md.Or:
		return b.boolean(b.or(*x.condition, *y.condition))
	}
	k, p, q := b.alike(x, y, !in.Checked || !in.Unsigned)
	switch {
	case x.isFloat() && in.Op == md.Rem:
		remainder := b.call(b.Library("Cosym.Floats").Find("Remainder", 2), []item{x, y})
		return scalar(k, b.float(remainder, b.Body.Sort(p)))
	case x.isFloat() && floatOps[in.Op] == 0:
		invalid("a bitwise operation on floats")
	case x.isFloat():
		return scalar(k, b.Op(floatOps[in.Op], p, q))
	case in.Op == md.Div || in.Op == md.Rem:
		return scalar(k, b.divide(in, p, q))
	}
	result := b.Op(integerOps[in.Op], p, q)
	if in.Checked {
		b.checkOverflow(b.fits(in, p, q, result))
	}
	return scalar(k, result)
}

func (b *builder) shift(in *md.Instruction, x, count item) item {
	op, value := term.OpAShr, b.integer(x)
	if in.Op == md.Shl {
		op = term.OpShl
	} else if in.Unsigned {
		op = term.OpLShr
	}
	// The standard leaves a long shift open, but both runtimes mask the count.
	sort := b.Body.Sort(value)
	return scalar(min(x.kind, int64s), b.Op(op, value, b.Op(term.OpBitAnd, b.Resize(b.integer(count), sort, false), number(sort, int64(sort)-1))))
}

// notMinimumByMinusOne rules out the one quotient that does not fit.
func (b *builder) notMinimumByMinusOne(p, q ir.Value) ir.Value {
	if q.IsConst() && q.Const.Int() != -1 {
		return yes
	}
	return b.Not(b.and(b.eq(p, b.like(p, -1<<(b.Body.Sort(p)-1))), b.eq(q, b.like(q, -1))))
}

func (b *builder) divide(in *md.Instruction, p, q ir.Value) ir.Value {
	b.check(b.isSet(q), ir.DivideByZero, "System.DivideByZeroException", q)
	ops := map[md.Op]term.Op{md.Div: term.OpUDiv, md.Rem: term.OpURem}
	if !in.Unsigned {
		ops = map[md.Op]term.Op{md.Div: term.OpSDiv, md.Rem: term.OpSRem}
		b.checkOverflow(b.notMinimumByMinusOne(p, q))
	}
	return b.Op(ops[in.Op], p, q)
}

// fits is whether the wrapped result of an operation is the true one.
func (b *builder) fits(in *md.Instruction, p, q, result ir.Value) ir.Value {
	signed := !in.Unsigned
	switch {
	case b.Body.Sort(p) == term.I32:
		exact := b.Op(integerOps[in.Op], b.Resize(p, term.I64, signed), b.Resize(q, term.I64, signed))
		return b.inRange(exact, signed, 32, signed)
	case in.Op == md.Mul && signed:
		return b.or(b.IsZero(q), b.and(b.notMinimumByMinusOne(p, q), b.eq(b.Op(term.OpSDiv, result, q), p)))
	case in.Op == md.Mul:
		return b.or(b.IsZero(q), b.eq(b.Op(term.OpUDiv, result, q), p))
	case in.Op == md.Add && signed:
		return b.eq(b.less(result, p), b.less(q, zero))
	case in.Op == md.Add:
		return b.Not(b.Op(term.OpULt, result, p))
	case signed:
		return b.eq(b.less(p, result), b.less(q, zero))
	}
	return b.Not(b.Op(term.OpULt, p, q))
}

// inRange is whether a 64-bit number is one of those that an integer of some width holds.
func (b *builder) inRange(v ir.Value, fromSigned bool, width int, toSigned bool) ir.Value {
	switch {
	case width == 64 && fromSigned == toSigned:
		return yes
	case width == 64:
		return b.Le(zero, v)
	case fromSigned && toSigned:
		return b.and(b.Le(ir.Int(-1<<(width-1)), v), b.less(v, ir.Int(1<<(width-1))))
	case toSigned:
		width--
	}
	return b.Op(term.OpULt, v, ir.Int(1<<width))
}

func (b *builder) unary(op md.Op, x item) item {
	if x.isFloat() && op == md.Neg {
		return scalar(x.kind, b.Op(term.OpBitXor, x.word(), b.like(x.word(), -1<<(b.Body.Sort(x.word())-1))))
	}
	v, from := b.integer(x), int64(0)
	if op == md.Not {
		from = -1
	}
	return scalar(min(x.kind, int64s), b.Op(term.OpSub, b.like(v, from), v))
}

func floatConstant(v float64) ir.Value { return ir.Int(int64(math.Float64bits(v))) }

func (b *builder) convert(in *md.Instruction, x item) item {
	to, sort := in.Element, sortOf(in.Element)
	switch {
	case x.kind == object && x.typ.Is("System.String"): // how older compilers pin a string
		return item{kind: pointer, words: b.either(b.isSet(x.word()), b.Layouts.Regions(b.carrier(shape{kind: pointer})),
			func() words { return b.pointerOf(b.characters(x.word())).words }, func() words { return words{null, zero, zero} })}
	case x.isAddress() && sort == term.I64 && !to.Float():
		return b.pointerOf(x)
	case to.Float() && x.isFloat():
		return b.numberOf(to, b.float(x, sort))
	case to.Float() && in.Unsigned:
		return b.numberOf(to, b.Convert(term.OpUToF, sort, b.integer(x)))
	case to.Float():
		return b.numberOf(to, b.Convert(term.OpSToF, sort, b.integer(x)))
	case x.isFloat():
		return b.numberOf(to, b.truncate(b.float(x, term.I64), to, in.Checked))
	}
	v, signed := b.integer(x), to.Signed()
	if in.Checked {
		signed = !in.Unsigned
		b.checkOverflow(b.inRange(b.Resize(v, term.I64, signed), signed, int(sort), to.Signed()))
	}
	return b.numberOf(to, b.Resize(v, sort, signed))
}

// truncate turns a double into an integer. One that does not fit gives anything, and usually what .NET 9 and later give.
func (b *builder) truncate(v ir.Value, to md.Element, checked bool) ir.Value {
	sort := sortOf(to)
	bounds := func(width term.Sort, signed bool) (fits, saturated ir.Value) {
		op, low, high, least, most := term.OpFToU, 0.0, math.Ldexp(1, int(width)), int64(0), int64(width.Mask())
		if signed {
			op, low, high, least, most = term.OpFToS, -high/2, high/2, -1<<(width-1), int64(width.Mask()>>1)
		}
		above := b.Op(term.OpFLt, floatConstant(min(low-1, math.Nextafter(low, math.Inf(-1)))), v)
		fits = b.and(above, b.Op(term.OpFLt, v, floatConstant(high)))
		outside := b.ite(above, ir.Int(most), b.ite(b.Op(term.OpFEq, v, v), ir.Int(least), zero))
		return fits, b.Resize(b.ite(fits, b.Convert(op, term.I64, v), outside), sort, false)
	}
	fits, result := bounds(sort, to.Signed())
	if checked {
		b.checkOverflow(fits)
		return result
	}
	region := layout.Numbers[to.Size()]
	return b.either(fits, []*ir.Region{region}, func() words { return words{result} }, func() words {
		usual := result
		if sort < term.I32 {
			_, usual = bounds(term.I32, true)
		}
		return words{b.guess(region, usual)}
	})[0]
}

// compare is the condition of a comparison, or of a branch that compares.
func (b *builder) compare(op md.Op, unsigned bool, x, y item) ir.Value {
	switch op {
	case md.Bne:
		return b.Not(b.equal(x, y))
	case md.Beq, md.Ceq:
		return b.equal(x, y)
	case md.Bgt, md.Cgt:
		return b.compare(md.Blt, unsigned, y, x)
	case md.Bge: // with floats, the opposite of an ordered test is an unordered one
		return b.Not(b.compare(md.Blt, unsigned != x.isFloat(), x, y))
	case md.Ble:
		return b.compare(md.Bge, unsigned, y, x)
	}
	if x.kind == object && x.word() == null {
		return b.isTrue(y)
	} else if x.isAddress() || y.isAddress() {
		return b.less(b.pointerArithmetic(md.Sub, b.pointerOf(x), b.pointerOf(y)).word(), zero)
	}
	switch _, p, q := b.alike(x, y, true); {
	case x.isFloat() && unsigned:
		return b.Not(b.Op(term.OpFLe, q, p))
	case x.isFloat():
		return b.Op(term.OpFLt, p, q)
	case unsigned:
		return b.Op(term.OpULt, p, q)
	default:
		return b.less(p, q)
	}
}

func (b *builder) equal(x, y item) ir.Value {
	switch {
	case x.kind == object && y.kind == object:
		return b.identical(x, y)
	case x.kind == managed && y.kind == managed:
		return b.and(b.eq(x.words[0], y.words[0]), b.eq(x.words[1], y.words[1]))
	case x.isAddress() || y.isAddress():
		p, q := b.pointerOf(x).words, b.pointerOf(y).words
		same := b.eq(p[0], q[0])
		b.require(b.or(same, b.or(b.IsZero(p[0]), b.IsZero(q[0]))), "a comparison of pointers into different variables")
		return b.and(same, b.eq(p[1], q[1]))
	case x.condition != nil && y.isInteger() && y.word() == number(term.I32, 0):
		return b.Not(*x.condition)
	}
	_, p, q := b.alike(x, y, true)
	if x.isFloat() {
		return b.Op(term.OpFEq, p, q)
	}
	return b.eq(p, q)
}
