package lower

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
)

// lowerGeneric writes the body of an instance of a generic library function that needs a model,
// and reports whether fn is one. Such a model cannot be Go, since go/ssa instantiates only what a program names.
func lowerGeneric(b *builder, fn *ssa.Function) bool {
	if fn.Origin() == nil || len(fn.TypeArgs()) == 0 {
		return false
	}
	switch t, name := fn.TypeArgs()[0], fn.Origin().String(); {
	case name == "maps.Clone":
		b.If(b.IsZero(b.Params[0]), func() { b.Return(nilAddress) }, nil)
		clone := b.Alloc()
		b.eachEntry(t.Underlying().(*types.Map), b.Params, func(key, value words) { b.mapUpdate(t, clone, key, value) })
		b.Return(clone)
	case name == "slices.overlaps" && b.Source.Sizes.Sizeof(t) > 0:
		rows := func(s words) words {
			return words{s[0], s[1], b.times(s[layout.Len], b.Layouts.Of(t).Rows), s[layout.Spare], s[layout.Made]}
		}
		b.Return(b.callModel("overlap", rows(b.Params), rows(b.Params[layout.Made+1:]))...)
	case name == "internal/abi.EscapeNonString": // the compiler replaces its body, which panics
		b.Return()
	case name == "reflect.TypeFor":
		b.Return(b.callModel("typeOfTag", words{b.tag(t)})...)
	case name == "reflect.TypeAssert":
		b.Return(b.typeAssert(anyType, t, b.callModel("valueInterface", b.Params), true)...)
	case name == "unique.Make" && inexactKey(t):
		b.Return(b.giveUp("unique.Make of a value with floats or interfaces in it")...)
	case name == "unique.Make":
		object := b.record([]types.Type{t}, b.Params)
		if object == nilAddress {
			object = b.Alloc()
		}
		b.Return(object, ir.Int(0))
	case name == "(unique.Handle[T]).Value" && !inexactKey(t):
		read := fn.Origin().Syntax().(*ast.FuncDecl).Body.List[0]
		position := b.PositionOf(read.Pos())
		b.Position = &position // where the runtime fails
		b.checkNotNil(b.Params[0])
		b.Return(b.handled(t, b.Params)...)
	default:
		return false
	}
	return true
}

// handleOf returns T if the struct is that of unique.Handle[T], and otherwise nil. A handle
// is a record that is compared by its contents, so no table has to be shared between runs.
func handleOf(s *types.Struct) types.Type {
	if s.NumFields() != 1 || s.Field(0).Name() != "value" || s.Field(0).Pkg().Path() != "unique" {
		return nil
	}
	if pointer, ok := s.Field(0).Type().(*types.Pointer); ok && !inexactKey(pointer.Elem()) {
		return pointer.Elem()
	}
	return nil
}

// handled is the value behind a handle; zeros for the zero handle.
func (b *builder) handled(t types.Type, handle words) words {
	return b.readRecord([]types.Type{t}, handle[0])
}
