package lower

import (
	"go/token"
	"go/types"
	"math"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

func (b *builder) like(x ir.Value, bits uint64) ir.Value {
	return ir.Constant(term.Const(b.Body.Sort(x), bits))
}

func (b *builder) unary(op token.Token, t types.Type, x words) words {
	switch {
	case op == token.NOT:
		return words{b.Not(x[0])}
	case op == token.XOR:
		return words{b.Op(term.OpBitXor, x[0], b.like(x[0], math.MaxUint64))}
	case query.Is(t, types.IsInteger):
		return words{b.sub(b.like(x[0], 0), x[0])}
	}
	var negated words
	for _, part := range x {
		negated = append(negated, b.Op(term.OpBitXor, part, b.like(part, 1<<(b.Body.Sort(part).Width()-1))))
	}
	return negated
}

var (
	integerOps = map[token.Token][2]term.Op{ // signed, unsigned
		token.ADD: {term.OpAdd, term.OpAdd}, token.SUB: {term.OpSub, term.OpSub}, token.MUL: {term.OpMul, term.OpMul},
		token.QUO: {term.OpSDiv, term.OpUDiv}, token.REM: {term.OpSRem, term.OpURem},
		token.AND: {term.OpBitAnd, term.OpBitAnd}, token.OR: {term.OpBitOr, term.OpBitOr}, token.XOR: {term.OpBitXor, term.OpBitXor},
		token.SHL: {term.OpShl, term.OpShl}, token.SHR: {term.OpAShr, term.OpLShr}, token.LSS: {term.OpSLt, term.OpULt},
	}
	floatOps = map[token.Token]term.Op{token.ADD: term.OpFAdd, token.SUB: term.OpFSub, token.MUL: term.OpFMul, token.QUO: term.OpFDiv}
)

func integerOp(op token.Token, t types.Type) term.Op {
	if query.Is(t, types.IsUnsigned) {
		return integerOps[op][1]
	}
	return integerOps[op][0]
}

// likelyKnown reports whether an interface is made on the spot, or is a package variable such as io.EOF.
func likelyKnown(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.ChangeInterface:
		return likelyKnown(v.X)
	case *ssa.UnOp:
		_, global := v.X.(*ssa.Global)
		return global
	}
	_, made := v.(*ssa.MakeInterface)
	return made
}

func (f *function) lowerBinary(v *ssa.BinOp) words {
	t, x, y := v.X.Type(), f.value(v.X), f.value(v.Y)
	switch v.Op {
	case token.EQL, token.NEQ:
		var equal ir.Value
		if isNilConstant(v.Y) {
			equal = f.isNil(t, x)
		} else if isNilConstant(v.X) {
			equal = f.isNil(v.Y.Type(), y)
		} else if types.IsInterface(t) && likelyKnown(v.Y) {
			equal = f.equal(t, y, x) // the first operand's type decides how to compare
		} else {
			equal = f.equal(t, x, y)
		}
		if v.Op == token.NEQ {
			equal = f.Not(equal)
		}
		return words{equal}
	case token.LSS, token.LEQ, token.GTR, token.GEQ:
		return words{f.compare(v.Op, t, x, y)}
	case token.SHL, token.SHR:
		return words{f.Op(integerOp(v.Op, t), x[0], f.shiftCount(v.Y.Type(), y[0], f.Body.Sort(x[0])))}
	}
	switch {
	case query.Is(t, types.IsString):
		return f.concat(x, y)
	case query.Is(t, types.IsComplex):
		return f.complexArithmetic(v.Op, t, x, y)
	case query.Is(t, types.IsFloat):
		return words{f.maybeFused(v, f.Op(floatOps[v.Op], x[0], y[0]))}
	case v.Op == token.AND_NOT:
		return words{f.Op(term.OpBitAnd, x[0], f.unary(token.XOR, t, y)[0])}
	case v.Op == token.QUO || v.Op == token.REM:
		f.check(f.Not(f.IsZero(y[0])), ir.DivideByZero, "dividedByZero", f.widen(t, y[0]))
	}
	return words{f.Op(integerOp(v.Op, t), x[0], y[0])}
}

func isNilConstant(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && (c.IsNil() || c.Type() == types.Typ[types.UntypedNil])
}

// maybeFused allows for targets whose compiler may add a product without rounding it, even
// across statements and inlined calls. The value of such a sum is left open.
func (f *function) maybeFused(v *ssa.BinOp, rounded ir.Value) ir.Value {
	if v.Op != token.ADD && v.Op != token.SUB || f.Source.GOARCH == "amd64" && !f.Source.FusedAMD64 {
		return rounded
	}
	for _, operand := range []ssa.Value{v.X, v.Y} {
		switch operand := operand.(type) {
		case *ssa.Const, *ssa.Convert:
			continue
		case *ssa.BinOp:
			if operand.Op == token.ADD || operand.Op == token.SUB {
				continue
			}
		}
		return f.Choose(ir.Plain(f.Body.Sort(rounded)), rounded)
	}
	return rounded
}

func (b *builder) compare(op token.Token, t types.Type, x, y words) ir.Value {
	if op == token.GTR || op == token.GEQ {
		x, y = y, x
	}
	strict := op == token.LSS || op == token.GTR
	less := func(x, y words) ir.Value {
		if query.Is(t, types.IsString) {
			return b.callModel("textLess", x, y)[0]
		}
		return b.Op(integerOp(token.LSS, t), x[0], y[0])
	}
	switch {
	case query.Is(t, types.IsFloat) && strict:
		return b.Op(term.OpFLt, x[0], y[0])
	case query.Is(t, types.IsFloat):
		return b.Op(term.OpFLe, x[0], y[0])
	case strict:
		return less(x, y)
	}
	return b.Not(less(y, x))
}

func (b *builder) shiftCount(t types.Type, count ir.Value, sort term.Sort) ir.Value {
	if !query.Is(t, types.IsUnsigned) {
		b.check(b.Le(b.like(count, 0), count), ir.NegativeShift, "shiftedBack", b.widen(t, count))
	}
	if from := b.Body.Sort(count); from > sort {
		width := b.like(count, uint64(sort))
		count = b.ite(b.Op(term.OpULt, count, width), count, width)
	}
	return b.Resize(count, sort, false)
}

// widen converts any integer to an int. A uint64 that does not fit turns negative, so it still fails a bounds check.
func (b *builder) widen(t types.Type, x ir.Value) ir.Value {
	return b.Resize(x, term.I64, !query.Is(t, types.IsUnsigned))
}

func (b *builder) complexArithmetic(op token.Token, t types.Type, x, y words) words {
	if op == token.ADD || op == token.SUB {
		return words{b.Op(floatOps[op], x[0], y[0]), b.Op(floatOps[op], x[1], y[1])}
	}
	wide, model := types.Typ[types.Complex128], "multiplyComplex"
	if op == token.QUO {
		model = "divideComplex"
	}
	return b.convert(wide, t, b.callModel(model, b.convert(t, wide, x), b.convert(t, wide, y)))
}
