package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/load"
)

// tameUnsafe lists the packages that use unsafe only to convert a pointer back
// to its own type, or to make a string of bytes that do not change afterwards.
var tameUnsafe = []string{load.ModelsPath, "bytes", "internal/stringslite", "strings", "sync/atomic"}

func (b *builder) tame() bool { return slices.Contains(tameUnsafe, b.fn.Unit) }

func (b *builder) convertUnsafe(from, to types.Type, x words) words {
	_, fromPointer := from.Underlying().(*types.Pointer)
	_, toPointer := to.Underlying().(*types.Pointer)
	if fromPointer || toPointer && b.tame() || isUnsafePointer(from) && isUnsafePointer(to) {
		return x
	}
	if is(to, types.IsInteger) {
		address := b.variables(to)
		b.If(b.IsZero(x[0]), func() { b.Set(address, b.zero(to)...) }, func() { b.Set(address, b.opaque("an address as a number", to, x)...) })
		return address
	}
	return b.opaque("a conversion of unsafe.Pointer", to, x)
}

func isUnsafePointer(t types.Type) bool { return t.Underlying() == types.Typ[types.UnsafePointer] }

func (b *builder) unsafeBuiltin(name string, c *ssa.CallCommon, args []words) words {
	switch {
	case name == "Sizeof":
		return words{ir.Int(b.Source.Sizes.Sizeof(c.Args[0].Type()))}
	case name == "Alignof":
		return words{ir.Int(b.Source.Sizes.Alignof(c.Args[0].Type()))}
	case name == "SliceData" && b.tame():
		return b.elementAddress(args[0], b.Layouts.Of(types.Typ[types.Byte]), ir.Int(0))
	case name == "String" && b.tame():
		return b.textOf(words{args[0][layout.Column], args[0][layout.Row]}, args[1][0])
	}
	return b.opaque("unsafe."+name, c.Signature().Results(), slices.Concat(args...))
}
