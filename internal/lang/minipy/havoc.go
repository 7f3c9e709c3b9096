package minipy

import (
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// A concrete run takes the values for havoc from one static object, with a row for each.
var (
	supply   = ir.Constant(heap.ObjectID(1).Address())
	counters = ir.NewRegion("havoc counter", term.I64, ir.Scalar, false)
	kinds    = ir.NewRegion("havoc type", term.I64, ir.Scalar, false)
	taken    = ir.Int(0)
	supplied = ir.Int(1)
)

func (l *lowering) supplyValues(values []*expression) {
	l.Store(counters, supply, taken, ir.Int(0))
	l.Store(counters, supply, supplied, ir.Int(int64(len(values))))
	for row, e := range values {
		v := l.value(e)
		for i, region := range layouts[v.typ] {
			l.Store(region, supply, ir.Int(int64(row)), v.words[i])
		}
		l.Store(kinds, supply, ir.Int(int64(row)), v.typ.code())
	}
}

func (t typ) code() ir.Value { return ir.Int(int64(ir.Hash([]byte(t)))) }

// havoc gives a variable any value. A concrete run takes the next one supplied, if there is one of its type.
func (l *lowering) havoc(name string) {
	v := l.scope[name]
	l.If(l.Concrete(), func() {
		row := l.Load(counters, supply, taken)
		l.If(l.less(row, l.Load(counters, supply, supplied)), func() {
			l.If(l.Compute(term.OpEq, l.Load(kinds, supply, row), v.typ.code()), func() {
				for i, region := range layouts[v.typ] {
					l.Set(v.words[i:i+1], l.Load(region, supply, row))
				}
				l.Store(counters, supply, taken, l.Compute(term.OpAdd, row, ir.Int(1)))
			}, nil)
		}, nil)
	}, func() {
		l.Set(v.words, l.label(anyValue(v.typ, l.Havoc), name+"'").words...)
	})
}

// anyValue has a choice for each word, which is usually zero.
func anyValue(t typ, choose func(r *ir.Region, usual ir.Value) ir.Value) value {
	v := value{typ: t}
	for _, region := range layouts[t] {
		v.words = append(v.words, choose(region, ir.Constant(region.Zero())))
	}
	return v
}
