package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// tameUnsafe lists the packages that use unsafe only to convert a pointer back
// to its own type, or to make a string of bytes that do not change afterwards.
var tameUnsafe = []string{load.ModelsPath, "bytes", "internal/stringslite", "strings", "sync/atomic"}

func isTame(path string) bool { return slices.Contains(tameUnsafe, path) }

func (b *builder) tame() bool { return isTame(b.fn.Unit) }

func (b *builder) convertUnsafe(from, to types.Type, x words) words {
	if query.IsPointer(from) || query.IsPointer(to) && b.tame() || isUnsafePointer(from) && isUnsafePointer(to) {
		return x
	}
	if query.Is(to, types.IsInteger) {
		address := b.variables(to)
		b.If(b.IsZero(x[0]), func() { b.Set(address, b.zero(to)...) }, func() { b.Set(address, b.opaque("an address as a number", to, x)...) })
		return address
	}
	return b.opaque("a conversion of unsafe.Pointer", to, x)
}

func isUnsafePointer(t types.Type) bool { return t.Underlying() == types.Typ[types.UnsafePointer] }

func (f *function) unsafeBuiltin(name string, c *ssa.CallCommon, args []words) words {
	switch {
	case name == "Sizeof":
		return words{ir.Int(f.Source.Sizes.Sizeof(c.Args[0].Type()))}
	case name == "Alignof":
		return words{ir.Int(f.Source.Sizes.Alignof(c.Args[0].Type()))}
	case name == "SliceData":
		first := f.elementAddress(args[0], f.Layouts.Of(elemOf(c.Args[0].Type())), ir.Int(0))
		if f.tame() {
			return first
		}
		return words{f.ite(f.isNil(c.Args[0].Type(), args[0]), nilAddress, first[0]), first[1]}
	case name == "String" && f.tame():
		return f.textOf(args[0], args[1][0])
	case name == "String" || name == "Slice":
		if view := f.unsafeView(name, c, args); view != nil {
			return view
		}
	case name == "StringData" && onlyViewed(c, f.source):
		// Its users go to the string itself. What they are given is never looked at.
		return words{f.Alloc(), ir.Int(0)}
	}
	return f.opaque("unsafe."+name, c.Signature().Results(), slices.Concat(args...))
}

// dataOf is the string or slice whose start a pointer is, or nil.
func dataOf(pointer ssa.Value) ssa.Value {
	switch v := pointer.(type) {
	case *ssa.Call:
		if builtin := query.Builtin(&v.Call); builtin == "StringData" || builtin == "SliceData" {
			return v.Call.Args[0]
		}
	case *ssa.IndexAddr:
		if index, ok := v.Index.(*ssa.Const); ok && index.Int64() == 0 {
			if _, isSlice := v.X.Type().Underlying().(*types.Slice); isSlice {
				return v.X
			}
		}
	}
	return nil
}

// onlyViewed reports whether the result of a call goes nowhere but to unsafe.String and unsafe.Slice.
func onlyViewed(c *ssa.CallCommon, in *ssa.Function) bool {
	for instr := range query.Instructions(in) {
		if call, ok := instr.(*ssa.Call); ok && &call.Call == c {
			return !slices.ContainsFunc(*call.Referrers(), func(user ssa.Instruction) bool {
				viewing, ok := user.(*ssa.Call)
				return !ok || !slices.Contains([]string{"String", "Slice"}, query.Builtin(&viewing.Call))
			})
		}
	}
	return false
}

// unsafeView is unsafe.String or unsafe.Slice of the start of a string or a slice, or nil. Between the
// two kinds it copies, which is the same as long as the bytes do not change, as package unsafe demands.
func (f *function) unsafeView(name string, c *ssa.CallCommon, args []words) words {
	whole := dataOf(c.Args[0])
	if whole == nil {
		return nil
	}
	from, to, x := whole.Type(), c.Signature().Results().At(0).Type(), f.value(whole)
	length, view := f.widen(c.Args[1].Type(), args[1][0]), f.variables(to)
	within := f.and(f.Le(ir.Int(0), length), f.Le(length, f.length(from, x, !query.Is(from, types.IsString))[0]))
	f.If(within, func() {
		switch part := (words{x[layout.Column], x[layout.Row], length}); {
		case query.Is(from, types.IsString) && name == "String":
			f.Set(view, part...)
		case name == "String":
			f.Set(view, f.convert(from, to, append(part, x[layout.Spare:]...))...)
		case query.Is(from, types.IsString):
			// Whether the start of an empty string is nil is left open.
			made := f.or(f.Not(f.IsZero(x[layout.Len])), f.Choose(boolRegion, no))
			f.Set(view, append(f.convert(from, to, part)[:layout.Spare:layout.Spare], ir.Int(0), made)...)
		default:
			f.Set(view, append(part, ir.Int(0), f.Not(f.isNil(from, x)))...)
		}
	}, func() { f.Set(view, f.opaque("unsafe."+name+" beyond its object", to, slices.Concat(args...))...) })
	return view
}

// reinterpreted lowers *(*T)(unsafe.Pointer(p)) where that reads bytes as a string, or a number's bits as another's. Otherwise it gives nil.
func (f *function) reinterpreted(load *ssa.UnOp) words {
	from := reinterpretedPointer(load.X)
	if from == nil {
		return nil
	}
	value := f.load(f.Layouts.Of(pointee(from)), f.pointer(from), false)
	if query.Is(load.Type(), types.IsString) {
		return f.convert(pointee(from), load.Type(), value)
	}
	return value
}

// reinterpretedPointer is p, if v is such a (*T)(unsafe.Pointer(p)) and is only read.
func reinterpretedPointer(v ssa.Value) ssa.Value {
	outer, ok := v.(*ssa.Convert)
	if !ok || slices.ContainsFunc(*outer.Referrers(), func(user ssa.Instruction) bool { _, loads := user.(*ssa.UnOp); return !loads }) {
		return nil
	}
	inner, ok := outer.X.(*ssa.Convert)
	if !ok || !isUnsafePointer(inner.Type()) {
		return nil
	}
	to, toPointer := outer.Type().Underlying().(*types.Pointer)
	from, fromPointer := inner.X.Type().Underlying().(*types.Pointer)
	if !toPointer || !fromPointer {
		return nil
	}
	const number = types.IsInteger | types.IsFloat
	sizes := types.SizesFor("gc", "amd64") // numbers have these sizes on all the 64-bit targets, and load refuses the others
	if query.Is(to.Elem(), types.IsString) && types.Identical(from.Elem().Underlying(), types.NewSlice(types.Typ[types.Byte])) ||
		query.Is(to.Elem(), number) && query.Is(from.Elem(), number) && sizes.Sizeof(to.Elem()) == sizes.Sizeof(from.Elem()) {
		return inner.X
	}
	return nil
}
