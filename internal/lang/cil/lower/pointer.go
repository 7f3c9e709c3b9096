package lower

import (
	"fmt"
	"math/bits"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// borrowed marks the copy of a string's characters that a pointer or a span gets in their place.
var borrowed = ir.NewRegion("borrowed", term.Bool, ir.Scalar, true)

const outOfBounds = "a pointer that may be out of bounds"

// pointerOf is an address, or a number, as an unmanaged pointer.
func (b *builder) pointerOf(x item) item {
	switch x.kind {
	case pointer:
		return x
	case managed:
		if x.typ.Open {
			md.Fail("a pointer to a value of a type parameter")
		}
		// A field of an array's element has a row too, but its neighbours in memory are not those in its column.
		column, row := x.words[0], x.words[1]
		b.require(b.or(b.IsZero(row), b.isSet(b.Load(layout.Length, column, zero))), "a pointer into the middle of a struct")
		return item{kind: pointer, typ: x.typ, words: words{column, b.times(row, int64(b.Layouts.Of(x.typ).Size)), ir.Int(b.Layouts.Unit(x.typ))}}
	}
	return item{kind: pointer, words: words{null, b.wide(b.integer(x)), zero}}
}

// rows counts those of a column that a pointer may address.
func (b *builder) rows(column ir.Value) ir.Value {
	length := b.wide(b.Load(layout.Length, column, zero))
	return b.ite(b.IsZero(length), ir.Int(1), length)
}

// managedTo is an address as a managed pointer to a type. It may point just past the end.
func (b *builder) managedTo(x item, t *types.Type) words {
	if x.kind == managed && b.Layouts.Unit(x.typ) == b.Layouts.Unit(t) {
		return x.words
	} else if x.isInteger() && x.word() == zero {
		return words{null, zero}
	}
	p, size := b.pointerOf(x).words, ir.Int(int64(max(b.Layouts.Of(t).Size, 1)))
	row, usable := b.Op(term.OpSDiv, p[1], size), b.eq(p[2], ir.Int(b.Layouts.Unit(t)))
	if b.fn.Hidden { // the library makes empty spans so
		usable = b.or(usable, b.and(b.IsZero(p[0]), b.IsZero(p[1])))
	}
	b.require(b.and(usable, b.IsZero(b.Op(term.OpSRem, p[1], size))), "memory viewed as another type, "+t.String()+",")
	b.require(b.Not(b.Op(term.OpULt, b.rows(p[0]), row)), outOfBounds)
	return words{p[0], row}
}

func (b *builder) pointerArithmetic(op md.Op, x, y item) item {
	if !x.isAddress() && op == md.Add {
		x, y = y, x
	}
	x = b.pointerOf(x)
	if y.isAddress() && op == md.Sub {
		y = b.pointerOf(y)
		b.require(b.eq(x.words[0], y.words[0]), "the distance between pointers into different variables")
		return scalar(int64s, b.Op(term.OpSub, x.words[1], y.words[1]))
	}
	x.words = words{x.words[0], b.Op(integerOps[op], x.words[1], b.wide(b.integer(y))), x.words[2]}
	return x
}

// accessed is the type at which an opcode that names only an element uses a variable of some type.
func (b *builder) accessed(element md.Element, variable *types.Type) *types.Type {
	if variable != nil {
		switch kind := variable.Underlying().Kind; {
		case element == md.Object && variable.IsReference(), element == md.I && kind == md.Pointer, element.Size() == 1 && kind == md.Boolean:
			return variable
		}
	}
	return b.Primitive(element)
}

// locate finds the value of a type at an address. For a number that may lie anywhere, it gives the three words of a pointer.
func (b *builder) locate(address item, t *types.Type) words {
	if address.kind == managed && b.Layouts.Unit(address.typ) == b.Layouts.Unit(t) {
		return address.words
	}
	p := b.pointerOf(address)
	b.require(b.or(b.isSet(p.words[0]), b.IsZero(p.words[1])), "a pointer made from a number")
	if b.checkNull(p.words[0]); b.Layouts.Unit(t) <= 8 {
		return p.words
	}
	at := b.managedTo(p, t)
	b.require(b.less(at[1], b.rows(at[0])), outOfBounds)
	return at
}

func (b *builder) loadFrom(address item, t *types.Type) item {
	at := b.locate(address, t)
	if len(at) == 2 {
		return b.load(t, at)
	}
	return b.itemOf(t, b.Call(b.byteAccess(b.Layouts.Of(t).Size, false), at...))
}

func (b *builder) storeTo(address item, t *types.Type, x item) {
	if at := b.locate(address, t); len(at) == 2 {
		b.store(t, at, x)
	} else {
		b.Call(b.byteAccess(b.Layouts.Of(t).Size, true), slices.Concat(at, b.wordsOf(x, t))...)
	}
}

// byteAccess loads or stores a number through a pointer into numbers of any size, little end first.
func (p *Program) byteAccess(size int, stores bool) *ir.Func {
	name, params, results := "load", []*ir.Region{layout.Column, long, long}, []*ir.Region{layout.Numbers[size]}
	if stores {
		name, params, results = "store", append(params, results...), nil
	}
	return p.helper(fmt.Sprint(name, " ", size, " bytes"), "", params, results, func(b *builder) {
		column, offset := b.Params[0], b.Params[1]
		if stores {
			b.require(b.Not(b.and(b.mayBeKnown(column), b.Load(borrowed, column, zero))), "a write into a string")
		}
		for unit := 1; unit <= 8; unit *= 2 {
			b.If(b.eq(b.Params[2], ir.Int(int64(unit))), func() {
				last := b.add(b.times(b.rows(column), int64(unit)), ir.Int(int64(-size)))
				b.require(b.and(b.Le(zero, offset), b.Le(offset, last)), outOfBounds)
				if size >= unit {
					b.If(b.IsZero(b.Op(term.OpBitAnd, offset, ir.Int(int64(unit-1)))), func() { b.accessPieces(size, unit, unit, stores) }, nil)
				}
				b.accessPieces(size, unit, 1, stores)
			}, nil)
		}
		b.giveUp("memory viewed as a number")
	})
}

// accessPieces ends a byteAccess, taking the number in pieces of which none spans two units.
func (b *builder) accessPieces(size, unit, piece int, stores bool) {
	region, sort, pieceSort := layout.Numbers[unit], term.Sort(8*size), term.Sort(8*piece)
	column, value := b.Params[0], number(sort, 0)
	for i := 0; i < size; i += piece {
		at, place := b.add(b.Params[1], ir.Int(int64(i))), number(sort, int64(8*i))
		row, shift := b.Op(term.OpAShr, at, ir.Int(int64(bits.TrailingZeros(uint(unit))))), number(region.Sort, 0)
		if piece < unit {
			shift = b.Resize(b.times(b.Op(term.OpBitAnd, at, ir.Int(int64(unit-1))), 8), region.Sort, false)
		}
		old := b.Load(region, column, row)
		part := b.Resize(b.Op(term.OpLShr, old, shift), pieceSort, false)
		if !stores {
			value = b.Op(term.OpBitOr, value, b.Op(term.OpShl, b.Resize(part, sort, false), place))
			continue
		}
		word := b.Resize(b.Op(term.OpLShr, b.Params[3], place), pieceSort, false)
		if piece < unit {
			word = b.Op(term.OpBitXor, old, b.Op(term.OpShl, b.Resize(b.Op(term.OpBitXor, part, word), region.Sort, false), shift))
		}
		b.Store(region, column, row, word)
	}
	if stores {
		b.Return()
	} else {
		b.Return(value)
	}
}

// allocateOnStack is localloc, for memory that will hold values of a type.
func (b *builder) allocateOnStack(size ir.Value, t *types.Type, zeroed bool) item {
	column, count := b.Alloc(), b.Op(term.OpUDiv, size, ir.Int(int64(b.Layouts.Of(t).Size)))
	b.Assume(b.inRange(count, true, 31, false)) // more overflows the stack
	b.Store(layout.Length, column, zero, b.Resize(count, term.I32, false))
	if !zeroed {
		b.move(t, words{column, zero}, words{b.leaveOpen(unknownColumn, null), zero}, count)
	}
	return item{kind: pointer, typ: t, words: words{column, zero, ir.Int(b.Layouts.Unit(t))}}
}

// characters is the address of the first character of a copy of a string, which a zero ends.
func (b *builder) characters(text ir.Value) item {
	column, length := b.Alloc(), b.length(text)
	b.Assume(b.less(length, number(term.I32, maxString)))
	b.Store(layout.Length, column, zero, b.add(length, number(term.I32, 1)))
	b.Store(borrowed, column, zero, yes)
	b.copyRows(layout.Numbers[2], layout.Text, words{column, zero}, words{b.elements(text), zero}, b.wide(length))
	return item{kind: managed, typ: b.Primitive(md.Char), words: words{column, zero}}
}
