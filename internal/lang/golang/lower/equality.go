package lower

import (
	"go/types"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

func (b *builder) isNil(t types.Type, x words) ir.Value {
	if _, ok := t.Underlying().(*types.Slice); ok {
		return b.and(b.Not(x[layout.Made]), b.and(b.IsZero(x[layout.Len]), b.IsZero(x[layout.Spare])))
	} else if len(x) == 0 {
		return yes
	}
	return b.IsZero(x[0])
}

// hasVagueWords reports whether equal values of a type may have different words, or the reverse, unless one is zero.
// A struct shares its address with a field, though not its column and row; and each model of a reflect.Value is made anew.
func (b *builder) hasVagueWords(t types.Type) bool {
	return isUnsafePointer(t) && !b.tame() || isReflectValue(t)
}

func (b *builder) equal(t types.Type, x, y words) ir.Value {
	if b.hasVagueWords(t) {
		b.If(b.Not(b.or(b.IsZero(x[0]), b.IsZero(y[0]))), func() { b.opaque("comparing an unsafe.Pointer or a reflect.Value", types.NewTuple(), nil) }, nil)
	}
	switch u := t.Underlying().(type) {
	case *types.Struct, *types.Array, *types.Interface:
		regions := b.Layouts.Regions(u)
		return b.Call(b.helper("equal", u, slices.Concat(regions, regions), []*ir.Region{boolRegion}, func(b *builder) {
			b.compareParts(u, b.Params[:len(regions)], b.Params[len(regions):])
			b.Return(yes)
		}), slices.Concat(x, y)...)[0]
	case *types.Chan:
		return b.eq(x[0], y[0])
	case *types.Pointer:
		if b.Source.Sizes.Sizeof(u.Elem()) == 0 {
			// Pointers to distinct variables of no size may or may not be equal.
			same := b.samePointer(x, y)
			return b.or(same, b.and(b.Not(b.or(b.IsZero(x[0]), b.IsZero(y[0]))), b.Choose(boolRegion, yes)))
		}
	}
	switch {
	case query.Is(t, types.IsString):
		return b.sameText(x, y)
	case query.Is(t, types.IsComplex):
		return b.and(b.Op(term.OpFEq, x[0], y[0]), b.Op(term.OpFEq, x[1], y[1]))
	case query.Is(t, types.IsFloat):
		return b.Op(term.OpFEq, x[0], y[0])
	case len(x) == 1:
		return b.eq(x[0], y[0])
	}
	return b.samePointer(x, y)
}

func (b *builder) samePointer(x, y words) ir.Value {
	return b.and(b.eq(x[0], y[0]), b.or(b.IsZero(x[0]), b.eq(x[1], y[1])))
}

// compareParts returns false at the first part that differs, since a later one might panic.
func (b *builder) compareParts(t types.Type, x, y words) {
	require := func(same ir.Value) { b.If(b.Not(same), func() { b.Return(no) }, nil) }
	switch l := b.Layouts.Of(t); t := t.(type) {
	case *types.Struct:
		if value := handleOf(t); value != nil {
			require(b.eq(b.IsZero(x[0]), b.IsZero(y[0])))
			b.If(b.Not(b.IsZero(x[0])), func() { require(b.equal(value, b.handled(value, x), b.handled(value, y))) }, nil)
			return
		}
		for i, f := range l.Fields {
			if end := f.First + len(f.Words); t.Field(i).Name() != "_" {
				require(b.equal(t.Field(i).Type(), x[f.First:end], y[f.First:end]))
			}
		}
	case *types.Array:
		b.eachIndex(t, func(i ir.Value) { require(b.equal(t.Elem(), b.arrayElement(l, x[0], i), b.arrayElement(l, y[0], i))) })
	case *types.Interface:
		require(b.eq(x[0], y[0]))
		b.If(b.Not(b.IsZero(x[0])), func() { b.Return(b.dispatch(opEqual, slices.Concat(x, y[1:]))...) }, nil)
	}
}

func (b *builder) eachIndex(array *types.Array, body func(i ir.Value)) {
	i := b.NewRegs(intRegion)
	b.Set(i, ir.Int(0))
	b.While(func() ir.Value { return b.less(i[0], ir.Int(array.Len())) }, func() {
		body(i[0])
		b.Set(i, b.add(i[0], ir.Int(1)))
	})
}

// inexactKey reports whether equal keys of the type can differ, or a key be unequal to itself.
func inexactKey(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		return query.AnyField(t, func(v *types.Var) bool { return inexactKey(v.Type()) })
	case *types.Array:
		return inexactKey(t.Elem())
	}
	return types.IsInterface(t) || query.Is(t, types.IsFloat|types.IsComplex)
}

func (b *builder) key(parts ...ir.Value) ir.Value {
	return b.Emit(ir.Instr{Kind: ir.Key, Args: parts}, intRegion)[0]
}

// keyNumber gives two keys of the type the same number exactly if they are equal.
func (b *builder) keyNumber(t types.Type, x words) ir.Value {
	if b.hasVagueWords(t) {
		b.If(b.Not(b.IsZero(x[0])), func() { b.opaque("an unsafe.Pointer or a reflect.Value as a key", types.NewTuple(), nil) }, nil)
	}
	number := b.NewRegs(intRegion)
	switch l := b.Layouts.Of(t); u := t.Underlying().(type) {
	case *types.Struct:
		if value := handleOf(u); value != nil {
			return b.key(b.keyNumber(types.Typ[types.Bool], words{b.IsZero(x[0])}), b.keyNumber(value, b.handled(value, x)))
		}
		var parts words
		for i, f := range l.Fields {
			if u.Field(i).Name() != "_" {
				parts = append(parts, b.keyNumber(u.Field(i).Type(), x[f.First:f.First+len(f.Words)]))
			}
		}
		return b.key(parts...)
	case *types.Array:
		b.Set(number, ir.Int(0))
		b.eachIndex(u, func(i ir.Value) { b.Set(number, b.key(number[0], b.keyNumber(u.Elem(), b.arrayElement(l, x[0], i)))) })
		return number[0]
	case *types.Interface:
		b.Set(number, ir.Int(0))
		b.If(b.Not(b.IsZero(x[0])), func() { b.Set(number, b.dispatch(opKey, x)...) }, nil)
		return b.key(x[0], number[0])
	case *types.Chan:
		return b.key(x[0])
	case *types.Pointer:
		if b.Source.Sizes.Sizeof(u.Elem()) == 0 {
			return b.ite(b.IsZero(x[0]), ir.Int(0), b.Op(term.OpBitOr, b.Choose(intRegion, ir.Int(1)), ir.Int(1)))
		}
	}
	switch {
	case query.Is(t, types.IsString):
		return b.Emit(ir.Instr{Kind: ir.Key, Region: b.Layouts.Text(), Args: x}, intRegion)[0]
	case query.Is(t, types.IsBoolean):
		return b.ite(x[0], ir.Int(1), ir.Int(0))
	case query.Is(t, types.IsInteger):
		return b.widen(t, x[0])
	case query.Is(t, types.IsComplex):
		return b.key(b.floatNumber(x[0]), b.floatNumber(x[1]))
	case query.Is(t, types.IsFloat):
		return b.floatNumber(x[0])
	}
	return b.key(x[0], b.ite(b.IsZero(x[0]), ir.Int(0), x[1]))
}

// floatNumber joins the two zeros, and gives each NaN a new object to be told apart by.
func (b *builder) floatNumber(x ir.Value) ir.Value {
	zero, identity := b.like(x, 0), b.NewRegs(addressRegion)
	b.Set(identity, nilAddress)
	b.If(b.Not(b.Op(term.OpFEq, x, x)), func() { b.Set(identity, b.Alloc()) }, nil)
	return b.key(b.ite(b.Op(term.OpFEq, x, zero), zero, x), identity[0])
}
