package lower

import (
	"go/types"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
)

func (b *builder) text(s string) words {
	if s == "" {
		return b.zero(stringType)
	}
	return words{ir.Constant(b.literal(s)), ir.Int(0), ir.Int(int64(len(s)))}
}

// textOf makes a string of the bytes at a pointer.
func (b *builder) textOf(pointer words, length ir.Value) words {
	text := words{b.Alloc(), ir.Int(0), length}
	b.copyRun(b.Layouts.Text(), text, b.Layouts.Regions(types.Typ[types.Byte])[0], pointer, length)
	return text
}

func (b *builder) concat(x, y words) words {
	object, length, region := b.Alloc(), b.add(x[layout.Len], y[layout.Len]), b.Layouts.Text()
	b.Assume(b.Le(length, ir.Int(ir.MaxLength)))
	b.copyRun(region, words{object, ir.Int(0)}, region, x, x[layout.Len])
	b.copyRun(region, words{object, x[layout.Len]}, region, y, y[layout.Len])
	return words{object, ir.Int(0), length}
}

func (b *builder) mismatch(x, y words, count ir.Value) ir.Value {
	return b.Emit(ir.Instr{Kind: ir.Mismatch, Region: b.Layouts.Text(), Args: words{x[0], x[1], y[0], y[1], count}}, intRegion)[0]
}

func (b *builder) sameText(x, y words) ir.Value {
	if x[layout.Len].IsConst() {
		x, y = y, x
	}
	length := y[layout.Len]
	sameLength := b.eq(x[layout.Len], length)
	if length == ir.Int(0) {
		return sameLength
	} else if length.IsConst() && length.Const.Int() <= 16 {
		// Rows past the end of x may be read: what they hold then does not matter.
		return b.and(sameLength, b.eq(b.mismatch(x, y, length), length))
	}
	same := b.NewRegs(boolRegion)
	b.Set(same, no)
	b.If(sameLength, func() { b.Set(same, b.eq(b.mismatch(x, y, length), length)) }, nil)
	return same[0]
}
