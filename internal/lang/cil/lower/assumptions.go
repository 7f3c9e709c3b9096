package lower

import (
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// What a proof lists if it has passed code that relies on it.
const (
	separateInstances = "no variables share memory because of the type arguments"
	ordersItself      = "a type argument that the default comparer orders is comparable"
	failsAlike        = "a static constructor that has thrown would throw again"
	enumeratedOnce    = "a sequence that it hands out is enumerated once, and what that reads does not change meanwhile"
)

const assumptionKey = "assumes "

// assuming reads a constant that stands for an assumption, which the run's Statics then lists.
func (b *builder) assuming(text string) {
	holds := b.constant(assumptionKey+text, func(h *heap.Heap, at ir.Value) { h.Write(layout.Bool, at.Const, zero.Const, term.True) })
	b.Assume(b.Load(layout.Bool, holds, zero))
}

// mayCoincide reports whether some type arguments may make memory of one of the types that of another.
func mayCoincide(ts []*types.Type) bool {
	shared := slices.DeleteFunc(slices.Clone(ts), func(t *types.Type) bool {
		return t.Elem == nil && !t.IsSpan() && (t.Kind != md.Class || t.IsInterface() || t.IsDelegate())
	})
	return len(shared) > 1 && slices.ContainsFunc(shared, func(t *types.Type) bool { return t.Open })
}
