package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

// The words of a map's iterator.
const (
	iteratorMap = iota
	iteratorLen // when the iteration began
	iteratorSlots
	iteratorVisited  // an object with a flag for each slot
	iteratorPosition // the next slot in a concrete run, and otherwise the entries seen
)

func (b *builder) startIteration(t types.Type, x words) words {
	position := b.NewRegs(intRegion)
	if b.Set(position, ir.Int(0)); query.Is(t, types.IsString) {
		return append(x, position...)
	}
	m := b.mapAt(t, x[0])
	return words{x[0], b.mapLen(t, x[0]), m.count(m.Slots), b.Alloc(), position[0]}
}

// next advances an iterator, whose last word is a register. It gives ok, the key and the value.
func (b *builder) next(t types.Type, iterator words) words {
	position := iterator[len(iterator)-1:]
	if query.Is(t, types.IsString) {
		result := b.NewRegs(boolRegion, intRegion, ir.Plain(term.I32))
		b.Set(result, b.less(position[0], iterator[layout.Len]), position[0], ir.Constant(term.Const(term.I32, 0)))
		b.If(result[0], func() {
			decoded := b.callModel("decodeRune", words{iterator[layout.Column], b.add(iterator[layout.Row], position[0]), b.sub(iterator[layout.Len], position[0])})
			b.Set(words{result[2], position[0]}, decoded[0], b.add(position[0], decoded[1]))
		}, nil)
		return result
	}
	goType := t.Underlying().(*types.Map)
	params := []*ir.Region{b.Layouts.Regions(t)[0], intRegion, intRegion, addressRegion, intRegion}
	results := append([]*ir.Region{intRegion, boolRegion}, b.Layouts.Regions(goType.Key(), goType.Elem())...)
	result := b.Call(b.helper("next", goType, params, results, func(b *builder) {
		m := b.mapAt(goType, b.Params[iteratorMap])
		b.If(b.Not(b.IsZero(m.object)), func() { b.If(b.Concrete(), m.nextInserted, m.nextInAnyOrder) }, nil)
		b.Return(slices.Concat(words{b.Params[iteratorPosition], no}, b.zero(goType.Key()), b.zero(goType.Elem()))...)
	}), iterator...)
	b.Set(position, result[0])
	return result[1:]
}

func (b *builder) eachEntry(t *types.Map, m words, visit func(key, value words)) {
	iterator, keyWords := b.startIteration(t, m), len(b.Layouts.Of(t.Key()).Words)
	var entry words
	b.While(func() ir.Value {
		entry = b.next(t, iterator)
		return entry[0]
	}, func() { visit(entry[1:1+keyWords], entry[1+keyWords:]) })
}

// entry reads a slot of the log, and whether the map still has what was put there.
func (m mapObject) entry(slot ir.Value) (live, number ir.Value) {
	number = m.get(slot, m.Number)[0]
	return m.and(m.get(number, m.Present)[0], m.eq(m.get(number, m.Slot)[0], slot)), number
}

func (m mapObject) yield(position, slot, number ir.Value) {
	m.Return(slices.Concat(words{position, yes}, m.get(slot, m.Key...), m.get(number, m.Value...))...)
}

// nextInserted goes by insertion order and, as it may, leaves out what was added on the way.
func (m mapObject) nextInserted() {
	m.If(m.less(ir.Int(1), m.Params[iteratorLen]), func() { m.Emit(ir.Instr{Kind: ir.Concrete, Text: ir.ForOrder}, boolRegion) }, nil)
	slot := m.Params[iteratorPosition:]
	m.While(func() ir.Value { return m.less(slot[0], m.Params[iteratorSlots]) }, func() {
		live, number := m.entry(slot[0])
		following := m.add(slot[0], ir.Int(1))
		m.If(live, func() { m.yield(following, slot[0], number) }, nil)
		m.Set(slot, following)
	})
}

func (m mapObject) nextInAnyOrder() {
	seen, length, slots := m.Params[iteratorPosition], m.count(m.Len), m.count(m.Slots)
	unchanged := m.and(m.eq(length, m.Params[iteratorLen]), m.eq(slots, m.Params[iteratorSlots]))
	left := m.less(seen, m.Params[iteratorLen])
	// Each entry comes from a slot of its own, so a map that has changed still has few.
	more := m.ite(unchanged, left, m.and(m.less(seen, slots), m.Choose(boolRegion, left)))
	m.If(more, func() {
		slot := m.Choose(m.Slots.Region, seen)
		live, number := m.entry(slot)
		visited := m.Layouts.Region("visited", "", term.Bool, ir.Scalar, false)
		m.Assume(m.and(m.and(m.less(slot, slots), m.less(ir.Int(0), length)), live))
		m.Assume(m.Not(m.Load(visited, m.Params[iteratorVisited], slot)))
		m.Store(visited, m.Params[iteratorVisited], slot, yes)
		if !inexactKey(m.goType.Key()) {
			m.Assume(m.eq(number, m.keyNumber(m.goType.Key(), m.get(slot, m.Key...))))
		}
		m.yield(m.add(seen, ir.Int(1)), slot, number)
	}, nil)
}

// iterationPart extracts ok, the key or the value from what next gave.
func (f *function) iterationPart(next *ssa.Next, index int) words {
	result, keyWords := f.value(next), 1
	if goType, ok := next.Iter.(*ssa.Range).X.Type().Underlying().(*types.Map); ok {
		keyWords = len(f.Layouts.Of(goType.Key()).Words)
	}
	return [][]ir.Value{result[:1], result[1 : 1+keyWords], result[1+keyWords:]}[index]
}
