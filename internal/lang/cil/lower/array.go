package lower

import (
	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

func (l *method) stepArray(in *md.Instruction, readonly bool) {
	switch in.Op {
	case md.Newarr:
		l.push(l.newArray(l.scope.Type(in.Token()).Vector(), l.popSeveral(1)))
		return
	case md.Ldlen:
		l.push(scalar(int64s, l.wide(l.length(l.deref(l.pop())))))
		return
	}
	var value item
	if in.Op == md.Stelem {
		value = l.pop()
	}
	operands := l.popSeveral(2)
	array, t := operands[0], (*types.Type)(nil)
	if array.typ != nil && array.typ.IsArray() {
		t = array.typ.Elem
	}
	if in.Element != 0 {
		t = l.accessed(in.Element, t)
	} else {
		t = l.scope.Type(in.Token())
	}
	l.push(l.accessElement(in.Op, t, array, operands[1:], value, readonly))
}

func (b *builder) newArray(t *types.Type, extents []item) item {
	if len(extents) != max(t.Rank, 1) || t.Rank == 1 {
		md.Fail("an array with lower bounds")
	}
	b.Layouts.Of(t.Elem)
	sizes := make(words, len(extents))
	for i, extent := range extents {
		sizes[i] = b.wide(b.integer(extent))
		b.check(b.Le(zero, sizes[i]), ir.NegativeSize, "System.OverflowException", sizes[i])
		if extent.kind == int64s {
			b.checkOverflow(b.inRange(sizes[i], true, 32, true))
		}
	}
	array, length := b.allocate(t), sizes[0]
	for i, size := range sizes {
		if t.Rank > 0 {
			b.Store(layout.Extent, array.word(), ir.Int(int64(i)), b.Resize(size, term.I32, false))
		}
		if i > 0 {
			length = b.Op(term.OpMul, length, size)
			b.Assume(b.inRange(length, true, 31, false)) // more is out of memory
		}
	}
	b.Assume(b.Le(length, ir.Int(layout.MaxArray)))
	b.Store(layout.Length, b.elements(array.word()), zero, b.Resize(length, term.I32, false))
	return array
}

// checkIndex tests an index in its own width, in which the loops that count it are written.
func (b *builder) checkIndex(index item, length ir.Value) ir.Value {
	i := b.integer(index)
	length = b.Resize(length, b.Body.Sort(i), true)
	b.check(b.Op(term.OpULt, i, length), ir.IndexBounds, "System.IndexOutOfRangeException", i, length)
	return b.wide(i)
}

// accessElement is ldelem, ldelema or stelem, for an array of any rank.
func (b *builder) accessElement(op md.Op, t *types.Type, array item, indices []item, value item, readonly bool) item {
	address := b.deref(array)
	if array.typ != nil && array.typ.IsArray() && b.Layouts.Unit(array.typ.Elem) != b.Layouts.Unit(t) {
		invalid("an element of the wrong type")
	}
	at := words{b.elements(address), zero}
	if len(indices) == 1 {
		at[1] = b.checkIndex(indices[0], b.length(address))
	}
	for i := 0; len(indices) > 1 && i < len(indices); i++ {
		extent := b.Load(layout.Extent, address, ir.Int(int64(i)))
		at[1] = b.add(b.Op(term.OpMul, at[1], b.wide(extent)), b.checkIndex(indices[i], extent))
	}
	covariant := t.IsReference() && !t.IsExact()
	if op == md.Ldelem {
		x := b.load(t, at)
		if covariant && !b.fn.Hidden { // so that what came from an array may go back into it
			b.Assume(b.Not(b.rejects(address, x.word())))
		}
		return x
	}
	exact := no
	if covariant && (op == md.Ldelema || value.typ != nil && value.typ.AssignableTo(t)) {
		exact = b.isExactly(arrayOf(t, len(indices)), b.knownTag(array))
	}
	if covariant && t.MayBeValue() {
		exact = b.or(exact, b.isValueType(t))
	}
	if op == md.Ldelema {
		if covariant && !readonly {
			b.check(exact, ArrayMismatch, "System.ArrayTypeMismatchException", address)
		}
		return item{kind: managed, typ: t, words: at}
	}
	// An optimiser drops the variable that made the array look like one of a base class.
	if t.IsReference() && value.kind == object && value.typ != nil && (covariant || !value.typ.AssignableTo(t)) {
		b.If(b.and(b.Not(exact), b.isTrue(value)), func() {
			b.check(b.operate(opAccepts, address, value.word())[0], ArrayMismatch, "System.ArrayTypeMismatchException", address)
		}, nil)
	}
	b.store(t, at, value)
	return item{}
}

func arrayOf(elem *types.Type, dimensions int) *types.Type {
	if dimensions == 1 {
		return elem.Vector()
	}
	return elem.Derived(md.Array, dimensions)
}

// callArrayMethod lowers the methods that the runtime gives an array of several dimensions.
func (l *method) callArrayMethod(t *types.Type, name string, params int) item {
	args := l.popSeveral(params)
	if name == ".ctor" {
		return l.newArray(t, args)
	}
	op, known := map[string]md.Op{"Get": md.Ldelem, "Address": md.Ldelema, "Set": md.Stelem}[name]
	var value item
	if op == md.Stelem && params > 0 {
		args, value = args[:params-1], args[params-1]
	}
	if !known || len(args) != t.Rank || t.Rank < 2 {
		md.Fail("an array with lower bounds")
	}
	return l.accessElement(op, t.Elem, l.pop(), args, value, false)
}

// rank is 0 for a vector.
func (b *builder) rank(array item) ir.Value {
	if address := b.deref(array); array.typ == nil || !array.typ.IsArray() {
		return b.operate(opRank, address)[0]
	}
	return number(term.I32, int64(array.typ.Rank))
}
