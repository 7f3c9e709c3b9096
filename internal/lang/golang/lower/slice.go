package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/models"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

func (f *function) index(v ssa.Value) ir.Value { return f.widen(v.Type(), f.value(v)[0]) }

// checkBound fails unless 0 <= x < limit for an index, or 0 <= x <= limit for the other kinds.
func (f *function) checkBound(of, index ssa.Value, x, limit ir.Value, kind models.Bound) {
	var within ir.Value
	failure := ir.IndexBounds
	if kind == models.Index {
		within = f.Op(term.OpIndexes, x, limit)
	} else {
		within = f.Le(x, limit)
		failure, within = ir.SliceBounds, f.and(f.Le(ir.Int(0), x), within)
	}
	unsigned := ir.Constant(term.Truth(query.Is(index.Type(), types.IsUnsigned)))
	site := f.check(within, failure, "outOfBounds", x, limit, ir.Int(int64(kind)), unsigned)
	site.Output = f.outputs[of]
}

func (f *function) indexAddress(v *ssa.IndexAddr) words {
	base, i := f.value(v.X), f.index(v.Index)
	if _, isSlice := v.X.Type().Underlying().(*types.Slice); !isSlice {
		base = f.pointer(v.X)
	}
	f.checkBound(v.X, v.Index, i, f.length(v.X.Type(), base, false)[0], models.Index)
	return f.elementAddress(base, f.Layouts.Of(pointee(v)), i)
}

func (f *function) indexValue(of, index ssa.Value) words {
	x, i := f.value(of), f.index(index)
	f.checkBound(of, index, i, f.length(of.Type(), x, false)[0], models.Index)
	if query.Is(of.Type(), types.IsString) {
		return words{f.Load(f.Layouts.Text(), x[layout.Column], f.add(x[layout.Row], i))}
	}
	return f.arrayElement(f.Layouts.Of(of.Type()), x[0], i)
}

func (b *builder) arrayElement(array *layout.Layout, value, index ir.Value) words {
	return b.load(array.Elem, b.elementAddress(words{value, ir.Int(0)}, array.Elem, index), true)
}

func (f *function) slice(v *ssa.Slice) words {
	t, x := v.X.Type(), f.value(v.X)
	if array, ok := v.X.(*ssa.Alloc); ok && array.Comment == "makeslice" {
		// This is go/ssa's make with a constant capacity, which fails as any make does.
		return f.makeSlice(v.Type(), f.index(v.High), f.length(t, x, true)[0])
	}
	_, isSlice := t.Underlying().(*types.Slice)
	isText, kind, made := query.Is(t, types.IsString), models.HighOfLength, yes
	if isSlice {
		kind = models.HighOfCapacity
	} else if !isText {
		x = f.pointer(v.X)
	}
	high := f.length(t, x, false)[0]
	limit := f.length(t, x, isSlice)[0]
	if isSlice {
		made = f.Not(f.isNil(t, x))
	}
	lowKind := models.LowOfHigh
	if v.Max != nil {
		limit = f.checkedBound(v, v.Max, limit, kind-models.HighOfLength+models.MaxOfLength)
		kind, lowKind = models.HighOfMax, models.LowOfHighAndMax
	}
	if v.High != nil {
		high = f.checkedBound(v, v.High, limit, kind)
		if isSlice {
			f.keepWithinLength(elemOf(t), high, x[layout.Len])
		}
	}
	low := ir.Int(0)
	if v.Low != nil {
		low = f.checkedBound(v, v.Low, high, lowKind)
	}
	if isText {
		return words{x[layout.Column], f.add(x[layout.Row], low), f.sub(high, low)}
	}
	rows := f.Layouts.Of(v.Type().Underlying().(*types.Slice).Elem()).Rows
	return words{x[layout.Column], f.add(x[layout.Row], f.times(low, rows)), f.sub(high, low), f.sub(limit, high), made}
}

func (f *function) checkedBound(v *ssa.Slice, bound ssa.Value, limit ir.Value, kind models.Bound) ir.Value {
	x := f.index(bound)
	if x != ir.Int(0) {
		f.checkBound(v.X, bound, x, limit, kind)
	}
	return x
}

func (b *builder) sliceToArray(x words, array *types.Array) words {
	if array.Len() == 0 {
		return words{b.ite(b.isNil(types.NewSlice(array.Elem()), x), nilAddress, x[layout.Column]), x[layout.Row]}
	}
	need := ir.Int(array.Len())
	b.check(b.Le(need, x[layout.Len]), ir.Conversion, "outOfBounds", need, x[layout.Len], ir.Int(int64(models.ArrayOfSlice)), no)
	return x[:2]
}

func elemOf(slice types.Type) types.Type { return slice.Underlying().(*types.Slice).Elem() }

func (b *builder) makeSlice(t types.Type, length, capacity ir.Value) words {
	size := b.Source.Sizes.Sizeof(elemOf(t))
	for i, n := range slices.Compact(words{length, capacity}) {
		least, isCapacity := ir.Int(0), ir.Constant(term.Truth(i > 0))
		if i > 0 {
			least = length
		}
		b.check(b.Le(least, n), ir.NegativeSize, "badSize", n, isCapacity)
		if size > 0 {
			b.check(b.Le(n, ir.Int(ir.MaxLength/size)), ir.Oversize, "badSize", n, isCapacity)
		} else {
			b.limitEmptyElements(n)
		}
	}
	return words{b.Alloc(), ir.Int(0), length, b.sub(capacity, length), yes}
}

// limitEmptyElements gives up where a slice gets past the bound on lengths, as one really can whose elements take no memory.
func (b *builder) limitEmptyElements(length ir.Value) {
	b.If(b.and(b.Not(b.Concrete()), b.less(ir.Int(ir.MaxLength), length)), func() {
		b.opaque("a slice of over 2^48 elements", types.NewTuple(), nil)
		b.Assume(no)
	}, nil)
}

// copyElements copies from the start of a slice or string to an index of a slice.
func (b *builder) copyElements(toType, fromType types.Type, to, from words, at, count ir.Value) {
	elem := b.Layouts.Of(elemOf(toType))
	target := b.elementAddress(to, elem, at)
	if query.Is(fromType, types.IsString) {
		b.copyRun(elem.Words[0].Mutable, target, b.Layouts.Text(), from, count)
		return
	}
	b.copyRows(elem, place{pointer: target}, place{pointer: b.elementAddress(from, elem, ir.Int(0))}, b.times(count, elem.Rows))
}

func (b *builder) copy(toType, fromType types.Type, to, from words) words {
	count := b.NewRegs(b.Layouts.Regions(toType)[layout.Len])
	b.If(b.less(to[layout.Len], from[layout.Len]), func() { b.Set(count, to[layout.Len]) }, func() { b.Set(count, from[layout.Len]) })
	b.copyElements(toType, fromType, to, from, ir.Int(0), count[0])
	return count
}

func (b *builder) append(t, addedType types.Type, s, added words) words {
	if len(added) == 0 {
		return s // untyped nil
	}
	regions, purpose := b.Layouts.Regions(t), "append"
	if query.Is(addedType, types.IsString) {
		purpose = "append string"
	}
	return b.Call(b.helper(purpose, t, b.Layouts.Regions(t, addedType), regions, func(b *builder) {
		s, added := b.Params[:len(regions)], b.Params[len(regions):]
		count, result := added[layout.Len], b.variables(t)
		length, size := b.add(s[layout.Len], count), b.Source.Sizes.Sizeof(elemOf(t))
		if size == 0 {
			b.limitEmptyElements(length)
		}
		b.If(b.Le(count, s[layout.Spare]), func() {
			b.Set(result, s[layout.Column], s[layout.Row], length, b.sub(s[layout.Spare], count), s[layout.Made])
		}, func() {
			b.Assume(b.Le(length, ir.Int(ir.MaxLength)))
			spare := b.callModel("spareAfterGrowth", b.length(t, s, true), words{length, ir.Int(size)})
			b.Set(result, b.Alloc(), ir.Int(0), length, b.Choose(regions[layout.Spare], spare[0]), yes)
			b.copyElements(t, t, result, s, ir.Int(0), s[layout.Len])
		})
		b.copyElements(t, addedType, result, added, s[layout.Len], count)
		b.Return(result...)
	}), slices.Concat(s, added)...)
}
