package lower

import (
	"go/types"
	"math"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

func (b *builder) convert(from, to types.Type, x words) words {
	switch {
	case isUnsafePointer(from) || isUnsafePointer(to):
		return b.convertUnsafe(from, to, x)
	case query.Is(from, types.IsString) && query.Is(to, types.IsString):
		return x
	case query.Is(to, types.IsString) && query.Is(from, types.IsInteger):
		return b.callModel("textOfRune", words{b.widen(from, x[0])})
	case query.Is(to, types.IsString) && holdsBytes(from):
		return b.textOf(words{b.Field(x[layout.Column], term.Element), x[layout.Row]}, x[layout.Len])
	case query.Is(to, types.IsString):
		return b.callModel("textOfRunes", x)
	case query.Is(from, types.IsString) && holdsBytes(to):
		bytes := words{b.Alloc(), ir.Int(0), x[layout.Len], b.Choose(b.Layouts.Regions(to)[layout.Spare], ir.Int(0)), yes}
		b.copyElements(to, from, bytes, x, ir.Int(0), x[layout.Len])
		return bytes
	case query.Is(from, types.IsString):
		return b.callModel("runesOfText", x)
	case !query.Is(to, types.IsNumeric):
		return x
	}
	sort := b.Layouts.Sort(to.Underlying().(*types.Basic))
	switch {
	case query.Is(from, types.IsInteger) && query.Is(to, types.IsInteger):
		return words{b.Resize(x[0], sort, !query.Is(from, types.IsUnsigned))}
	case query.Is(from, types.IsUnsigned):
		return words{b.Convert(term.OpUToF, sort, x[0])}
	case query.Is(from, types.IsInteger):
		return words{b.Convert(term.OpSToF, sort, x[0])}
	case query.Is(to, types.IsInteger):
		return words{b.floatToInteger(x[0], sort, !query.Is(to, types.IsUnsigned))}
	case b.Body.Sort(x[0]) == sort:
		return x
	}
	var converted words
	for _, part := range x {
		converted = append(converted, b.Convert(term.OpFToF, sort, part))
	}
	return converted
}

func holdsBytes(slice types.Type) bool {
	return slice.Underlying().(*types.Slice).Elem().Underlying().(*types.Basic).Kind() == types.Byte
}

// floatToInteger gives any value where the result does not fit, as the specification allows.
func (b *builder) floatToInteger(x ir.Value, to term.Sort, signed bool) ir.Value {
	op, least, limit := term.OpFToU, 0.0, math.Ldexp(1, int(to))
	if signed {
		op, least, limit = term.OpFToS, -limit/2, limit/2
	}
	bound := func(v float64) ir.Value { return ir.Constant(term.Float(b.Body.Sort(x), v)) }
	// least-1 may round to least.
	above := b.or(b.Op(term.OpFLt, bound(least-1), x), b.Op(term.OpFLe, bound(least), x))
	result := b.NewRegs(ir.Plain(to))
	b.Set(result, b.Resize(b.Convert(op, term.I64, x), to, signed))
	b.If(b.Not(b.and(above, b.Op(term.OpFLt, x, bound(limit)))), func() {
		usual := result[0]
		if signed && to == term.I32 {
			usual = b.like(usual, 1<<31)
		}
		b.Set(result, b.Choose(ir.Plain(to), usual))
	}, nil)
	return result[0]
}
