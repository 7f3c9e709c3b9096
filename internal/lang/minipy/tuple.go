package minipy

import (
	"cosym/internal/ir"
	"cosym/internal/term"
)

// elementTest makes a predicate of an index, a column and one more word.
func elementTest(name string, other *ir.Region, test func(b *ir.Builder, element, other ir.Value) ir.Value) *ir.Func {
	f := &ir.Func{Name: name, ID: ir.Hash([]byte(name)), Hidden: true, Params: []*ir.Region{wholes, columns, other}, Results: layouts[boolean]}
	f.Lower = func() *ir.Body {
		b := ir.NewBuilder(f)
		b.Return(test(b, b.Load(elements, b.Params[1], b.Params[0]), b.Params[2]))
		return b.Finish()
	}
	return f
}

var (
	allSame = ir.ForAll(elementTest("same", columns, func(b *ir.Builder, element, column ir.Value) ir.Value {
		return b.Op(term.OpEq, element, b.Load(elements, column, b.Params[0]))
	}))
	allDiffer = ir.ForAll(elementTest("differs", wholes, func(b *ir.Builder, element, v ir.Value) ir.Value {
		return b.Not(b.Op(term.OpEq, element, v))
	}))
	countEqual = ir.Counting(elementTest("equals", wholes, func(b *ir.Builder, element, v ir.Value) ir.Value {
		return b.Op(term.OpEq, element, v)
	}))
)

// sameTuple compares the elements even if the lengths differ, so that a proof can guess that one tuple starts the other.
func (l *lowering) sameTuple(a, b []ir.Value) ir.Value {
	return l.Compute(term.OpAnd, l.Compute(term.OpEq, a[1], b[1]), l.Call(allSame, constant(0), a[1], a[0], b[0])[0])
}

func (l *lowering) contains(t []ir.Value, v ir.Value) ir.Value {
	return l.Not(l.Call(allDiffer, constant(0), t[1], t[0], v)[0])
}

func (l *lowering) copyRows(column, row, fromColumn, fromRow, count ir.Value) {
	l.Emit(ir.Instr{Kind: ir.Copy, Region: elements, Source: elements, Args: []ir.Value{column, row, fromColumn, fromRow, count}})
}

func (l *lowering) concatenation(a, b []ir.Value) value {
	column := l.Alloc()
	l.copyRows(column, constant(0), a[0], constant(0), a[1])
	l.copyRows(column, a[1], b[0], constant(0), b[1])
	return value{tuple, []ir.Value{column, l.Compute(term.OpAdd, a[1], b[1])}}
}

func (l *lowering) display(items []*expression) value {
	var words []ir.Value
	for _, item := range items {
		v := l.value(item)
		if v.typ != whole {
			outside(item.at, "a tuple that holds "+string(v.typ))
		}
		words = append(words, v.words...)
	}
	column := l.Alloc()
	for i, word := range words {
		l.Store(elements, column, constant(int64(i)), word)
	}
	return value{tuple, []ir.Value{column, constant(int64(len(words)))}}
}

// fromStart turns an index that counts from the end into one that does not.
func (l *lowering) fromStart(i, length ir.Value) ir.Value {
	return l.Compute(term.OpIte, l.less(i, constant(0)), l.Compute(term.OpAdd, i, length), i)
}

func (l *lowering) tupleOperation(e *expression) value {
	if e.kind == display {
		return l.display(e.operands)
	}
	t := l.typed(e.operands[0], tuple)
	switch e.kind {
	case counting:
		arity(e.at, "count", e.operands[1:], 1)
		return wholeValue(l.Call(countEqual, constant(0), t[1], t[0], l.number(e.operands[1]))[0])
	case index:
		i := l.number(e.operands[1])
		inside := l.Compute(term.OpAnd, l.Not(l.less(l.Compute(term.OpAdd, i, t[1]), constant(0))), l.less(i, t[1]))
		l.check(inside, ir.IndexBounds, e.at, "IndexError: tuple index out of range", i, t[1])
		return wholeValue(l.Load(elements, t[0], l.fromStart(i, t[1])))
	}
	bounds := []ir.Value{constant(0), t[1]}
	for i, bound := range e.operands[1:] {
		if bound != nil {
			bounds[i] = l.least(l.greatest(l.fromStart(l.number(bound), t[1]), constant(0)), t[1])
		}
	}
	column, length := l.Alloc(), l.greatest(l.Compute(term.OpSub, bounds[1], bounds[0]), constant(0))
	l.copyRows(column, constant(0), t[0], bounds[0], length)
	return value{tuple, []ir.Value{column, length}}
}
