package lower

import (
	"fmt"
	"slices"
	"unicode/utf16"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// Unspecified is what a concrete run has in place of text that only the real runtime knows, such as a message of the library.
const Unspecified = 0xffff

// maxString is above the length of any string.
const maxString = 1<<31 - 1

var (
	// typeHandle is the tag that a System.Type stands for.
	typeHandle    = ir.NewRegion("type.handle", term.I64, ir.Scalar, true)
	unknownColumn = ir.NewRegion("unknown", term.Addr, ir.Text, true)
)

func (b *builder) literal(text []uint16) item {
	t := b.Primitive(md.String)
	x := made(t, b.constant(fmt.Sprint("text", text), func(h *heap.Heap, at ir.Value) {
		h.Write(layout.Tag, at.Const, zero.Const, b.tag(t).Const)
		h.Write(layout.Length, at.Const, zero.Const, term.Const(term.I32, uint64(len(text))))
		for i, c := range text {
			h.Write(layout.Text, at.Const, term.Int(int64(i)), term.Const(term.I16, uint64(c)))
		}
	}))
	x.token.text = string(utf16.Decode(text))
	return x
}

// data is the value that the file gives a field, as numbers of some size.
func (b *builder) data(f *types.Field, unit int) ir.Value {
	bytes := f.Data(f.Row, b.Layouts.Of(f.Type()).Size)
	return b.constant(fmt.Sprintf("data %d %s", unit, bytes), func(h *heap.Heap, at ir.Value) {
		region := layout.Numbers[unit]
		h.Write(layout.Length, at.Const, zero.Const, term.Const(term.I32, uint64(len(bytes)/unit)))
		for i := range len(bytes) / unit {
			h.Write(region, at.Const, term.Int(int64(i)), term.Const(region.Sort, md.Bits(bytes[i*unit:], unit)))
			if unit == 1 {
				h.Write(layout.Bool, at.Const, term.Int(int64(i)), term.Truth(bytes[i] != 0))
			}
		}
	})
}

// typeObject is typeof(t).
func (b *builder) typeObject(t *types.Type) item {
	x := made(b.Library("System.Type"), b.constant("typeof "+t.Key, func(h *heap.Heap, at ir.Value) {
		h.Write(layout.Tag, at.Const, zero.Const, b.tag(b.Library("System.RuntimeType")).Const)
		h.Write(typeHandle, at.Const, zero.Const, b.tag(t).Const)
		h.Write(openHandle, at.Const, zero.Const, term.Truth(t.Open))
	}))
	x.token.typ = t
	return x
}

// newString makes a string whose characters are yet to be copied in.
func (b *builder) newString(length ir.Value) item {
	text := b.allocate(b.Primitive(md.String))
	b.Store(layout.Length, b.elements(text.word()), zero, length)
	b.Store(modelMade, text.word(), zero, yes)
	return text
}

// modelMade marks a new object where the runtime may have an older one like it, as for a string or a lambda's delegate.
var modelMade = ir.NewRegion("made by a model", term.Bool, ir.Scalar, true)

func mayBeRemade(t *types.Type) bool {
	return t != nil && (t.Def == nil || t.Def.Library || t.IsDelegate())
}

// showsIdentity lists the classes of the library that compare references other than as a short cut to comparing values.
var showsIdentity = []string{"System.Threading.Interlocked", "System.Delegate", "System.Collections.Generic.ReferenceEqualityComparer"}

// identical compares references.
func (b *builder) identical(x, y item) ir.Value {
	same := b.eq(x.word(), y.word())
	if !mayBeRemade(x.typ) || !mayBeRemade(y.typ) || b.fn.Hidden && (b.within == nil || !slices.Contains(showsIdentity, b.within.Def.Name)) {
		return same
	}
	// A string that is not known may be a new one that a loop or a summary has forgotten.
	isNew := func(v ir.Value) ir.Value {
		return b.ite(b.ask(ir.IfKnown, v), b.Load(modelMade, v, zero), b.isExactly(b.Primitive(md.String), b.tagOf(v)))
	}
	open := b.and(b.and(b.Not(same), b.or(isNew(x.word()), isNew(y.word()))), b.and(b.isTrue(x), b.isTrue(y)))
	alike := b.and(b.eq(b.tagOf(x.word()), b.tagOf(y.word())), b.eq(b.length(x.word()), b.length(y.word())))
	return b.either(b.and(open, alike), truth, func() words {
		b.require(b.or(b.Not(b.Concrete()), b.ask(ir.IfTrying)), "whether the runtime has made an object anew")
		return words{b.guess(layout.Bool, no)}
	}, func() words { return words{same} })[0]
}

// anyString may be any text. It adds nothing to the path, whose last condition words a precondition.
func (b *builder) anyString() item {
	length := b.leaveOpen(layout.Length, number(term.I32, 1))
	text, source := b.newString(length), b.Choose(unknownColumn, b.literal([]uint16{Unspecified}).word())
	b.copyRows(layout.Text, layout.Text, words{b.elements(text.word()), zero}, words{source, zero}, b.wide(length))
	return text
}
