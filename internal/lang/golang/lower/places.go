package lower

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/effects"
	"cosym/internal/term"
)

// This file tells the facts stage which of the places of package effects the code reads and writes.

func (f *function) loadAt(address ssa.Value) (value words) {
	pointer := f.pointer(address)
	f.placing(address, func() { value = f.load(f.Layouts.Of(pointee(address)), pointer, false) })
	return value
}

func (f *function) storeAt(address ssa.Value, value words) {
	pointer := f.pointer(address)
	f.placing(address, func() { f.store(f.Layouts.Of(pointee(address)), pointer, value) })
}

// placing gives their places to the loads or stores of one value, which come word by word.
func (f *function) placing(address ssa.Value, access func()) {
	block := f.Block
	if block == nil {
		access()
		return
	}
	first := len(block.Instrs)
	access()
	givePlaces(block.Instrs[first:], f.placesOfWords(pointee(address), f.effects().At(address), f.selectorOf(address)))
}

func givePlaces(instrs []ir.Instr, places []*ir.Place) {
	for i := range instrs {
		if in := &instrs[i]; in.Kind == ir.Load || in.Kind == ir.Store {
			in.Place, places = places[0], places[1:]
		}
	}
}

func (f *function) selectorOf(address ssa.Value) *term.Field {
	switch address := address.(type) {
	case *ssa.FieldAddr:
		return f.Layouts.Of(pointee(address.X)).Fields[address.Field].Selector
	case *ssa.IndexAddr:
		return term.Element
	}
	return nil
}

// placesOfWords leaves out arrays, which are copied as wholes. Only the first word of a value says whether it is nil.
func (f *function) placesOfWords(t types.Type, own *ir.Place, selector *term.Field) (places []*ir.Place) {
	l := f.Layouts.Of(t)
	switch u := t.Underlying().(type) {
	case *types.Array:
	case *types.Struct:
		for i, field := range l.Fields {
			places = append(places, f.placesOfWords(u.Field(i).Type(), f.effects().Field(u.Field(i)), field.Selector)...)
		}
	default:
		if own != nil && own.Field != selector { // other workers may be reading it
			own.Field = selector
		}
		for range l.Words {
			places = append(places, own)
		}
	}
	return places
}

// placeLast gives a place to the instruction that has just been written.
func (b *builder) placeLast(place *ir.Place) {
	if b.Block != nil {
		b.Block.Instrs[len(b.Block.Instrs)-1].Place = place
	}
}

// keepBoxed announces that a pointer goes into an interface or a method value.
func (f *function) keepBoxed(v ssa.Value) {
	if place := f.effects().Boxed(v.Type()); place != nil && place.Filled && !isNeverNil(v, maxNeverNilDepth) {
		f.Keep(place, f.Not(f.IsZero(f.value(v)[0])))
	}
}

// keepArguments announces what a call of a func value passes.
func (f *function) keepArguments(in ssa.Instruction) {
	sig := effects.CalledValue(in)
	if sig == nil {
		return
	}
	for i, place := range f.effects().Arguments(sig) {
		if place != nil && place.Filled {
			f.Keep(place, f.Not(f.IsZero(f.value(in.(ssa.CallInstruction).Common().Args[i])[0])))
		}
	}
}

// keepPooled announces that a pointer goes into a pool.
func (f *function) keepPooled(item *ssa.MakeInterface) {
	if place := f.effects().PoolFor(item); place != nil {
		f.Keep(place, f.Not(f.IsZero(f.value(item.X)[0])))
	}
}

// fromPool is the result of a call, with what is known of it if it is an item of a pool.
func (f *function) fromPool(call *ssa.CallCommon, results words) words {
	pool := f.effects().PoolOf(call)
	if pool == nil || f.Block == nil {
		return results
	}
	f.If(f.inFactsStage(), func() { f.Assume(f.eq(results[0], f.box(pool.Item, results[1:])[0])) }, nil)
	return words{results[0], f.From(pool.Place, results[1]), results[2]}
}

// fromBox is a value that has come out of one.
func (b *builder) fromBox(t types.Type, value words) words {
	if place := b.effects().Boxed(t); place != nil {
		return words{b.From(place, value[0]), value[1]}
	}
	return value
}

// keepWithinLength announces that slicing may uncover the zeros beyond a slice's length.
func (b *builder) keepWithinLength(elem types.Type, high, length ir.Value) {
	for _, place := range b.effects().InElements(elem) {
		if place.Filled && high != ir.Int(0) {
			b.Keep(place, b.Le(high, length))
		}
	}
}
