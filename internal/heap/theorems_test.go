package heap

import (
	"testing"

	"cosym/internal/term"
)

// The numbers are those of the theorems on compositional symbolic memory (see docs/architecture.md).

func TestTheorem1CompositionIsAHeap(t *testing.T) {
	forAll(t, func(w *world) { w.coherent("composition", compose(w.effect(), w.effect())) })
}

func TestTheorem2TheEmptyHeapIsNeutral(t *testing.T) {
	forAll(t, func(w *world) {
		x, h := w.location(w.empty(), 0), w.effect()
		w.equal("(a)", w.empty().at(x), w.space.Initial(x.region, x.column, x.row))
		e := w.value(h, numbers, 3)
		w.equal("(b)", refine(w.empty(), h).Term(e), e)
		w.alike("(c)", compose(w.empty(), h), h)
		w.alike("(d)", compose(h, w.empty()), h)
	})
}

func TestTheorem3ReadingAComposition(t *testing.T) {
	forAll(t, func(w *world) {
		context, effect := w.effect(), w.effect()
		r, x := refine(context, effect), w.location(effect, 2)
		w.equal("read", r.Term(effect.at(x)), r.Compose().at(r.location(x)))
	})
}

func TestTheorem4RefiningByAComposition(t *testing.T) {
	forAll(t, func(w *world) {
		first, second, e := w.effect(), w.effect(), w.value(w.empty(), regions[w.IntN(2)], 3)
		w.equal("refine", refine(compose(first, second), w.empty()).Term(e), refine(first, second).Term(refine(second, w.empty()).Term(e)))
	})
}

func TestTheorem5CompositionIsAssociative(t *testing.T) {
	forAll(t, func(w *world) {
		a, b, c := w.effect(), w.effect(), w.effect()
		w.alike("associativity", compose(compose(a, b), c), compose(a, compose(b, c)))
	})
}

func TestTheorem6HeapsAreAMonoid(t *testing.T) {
	forAll(t, func(w *world) {
		// Any bracketing of a word with units in it gives one heap; an effect may occur twice.
		a, b := w.effect(), w.effect()
		w.alike("monoid", compose(compose(compose(w.empty(), a), b), a), compose(a, compose(compose(b, w.empty()), a)))
	})
}

func TestTheorem7EqualLocationsReadAlike(t *testing.T) {
	forAll(t, func(w *world) { w.coherent("read", w.effect()) })
}

func TestTheorem8AMergeIsAHeap(t *testing.T) {
	forAll(t, func(w *world) { w.coherent("merge", merge(w.guard(w.empty(), 1), w.effect(), w.effect())) })
}

func TestTheorem9ReadingAMerge(t *testing.T) {
	forAll(t, func(w *world) {
		g, a, b, x := w.guard(w.empty(), 1), w.effect(), w.effect(), w.location(w.empty(), 2)
		w.equal("read", merge(g, a, b).at(x), term.Ite(g, a.at(x), b.at(x)))
	})
}

func TestTheorem10ComposingWithAMerge(t *testing.T) {
	forAll(t, func(w *world) {
		h, g, a, b := w.effect(), w.guard(w.empty(), 1), w.effect(), w.effect()
		w.alike("distribution", compose(h, merge(g, a, b)), merge(refine(h, w.empty()).Term(g), compose(h, a), compose(h, b)))
	})
}

func TestTheorem11ReadingAtAUnion(t *testing.T) {
	forAll(t, func(w *world) {
		h := w.effect()
		g, x, y := w.guard(h, 1), w.location(h, 1), w.location(h, 1)
		y.region = x.region
		w.equal("read", h.Read(x.region, term.Ite(g, x.column, y.column), term.Ite(g, x.row, y.row)), term.Ite(g, h.at(x), h.at(y)))
	})
}

func TestTheorem12RefiningByAMerge(t *testing.T) {
	forAll(t, func(w *world) {
		g, a, b, e := w.guard(w.empty(), 1), w.effect(), w.effect(), w.value(w.empty(), regions[w.IntN(2)], 3)
		in := func(h *Heap) term.Term { return refine(h, w.empty()).Term(e) }
		w.equal("refine", in(merge(g, a, b)), term.Ite(g, in(a), in(b)))
	})
}

func TestTheorem13ComposingAfterAMerge(t *testing.T) {
	forAll(t, func(w *world) {
		g, a, b, h := w.guard(w.empty(), 1), w.effect(), w.effect(), w.effect()
		w.alike("distribution", compose(merge(g, a, b), h), merge(g, compose(a, h), compose(b, h)))
	})
}

func TestTheorem14ReadingAWrite(t *testing.T) {
	forAll(t, func(w *world) {
		h := w.effect()
		x, y := w.location(h, 1), w.location(h, 1)
		y.region = x.region
		v := w.value(h, x.region, 2)
		w.equal("read", written(h, y, v).at(x), term.Ite(sameLocation(x, y), v, h.at(x)))
	})
}

func TestTheorem15ComposingWithAWrite(t *testing.T) {
	forAll(t, func(w *world) {
		context, effect := w.effect(), w.effect()
		y := w.location(effect, 1)
		v, r := w.value(effect, y.region, 2), refine(context, effect)
		w.alike("write", compose(context, written(effect, y, v)), written(r.Compose(), r.location(y), r.Term(v)))
	})
}

func TestTheorem16WritingToAMerge(t *testing.T) {
	forAll(t, func(w *world) {
		g, a, b, y := w.guard(w.empty(), 1), w.effect(), w.effect(), w.location(w.empty(), 1)
		v := w.value(w.empty(), y.region, 2)
		w.alike("write", written(merge(g, a, b), y, v), merge(g, written(a, y, v), written(b, y, v)))
	})
}

func TestCopyReadsItsSourceAsItWas(t *testing.T) {
	forAll(t, func(w *world) {
		h := w.effect()
		to, from, x, count := w.location(h, 1), w.location(h, 1), w.location(h, 1), w.location(h, 0).row
		copied := h.Clone()
		copied.Copy(x.region, to.column, to.row, x.region, from.column, from.row, count)
		offset := term.Sub(x.row, to.row)
		inside := term.And(term.Eq(x.column, to.column), term.Le(term.Int(0), offset), term.Lt(offset, count))
		w.equal("copy", copied.at(x), term.Ite(inside, h.Read(x.region, from.column, term.Add(from.row, offset)), h.at(x)))
	})
}

func TestClobberSparesWhatItCannotReach(t *testing.T) {
	space := NewSpace(term.NewTable(), nil)
	h, input, zero := New(space), space.Var("p", links, Input, false), term.Int(0)
	handed, behind, stored, private := h.Alloc(), h.Alloc(), h.Alloc(), h.Alloc()
	h.Write(links, handed, zero, behind)
	h.Write(links, input, zero, stored)
	for _, object := range []term.Term{handed, behind, stored, private, input} {
		h.Write(numbers, object, zero, term.Int(7))
	}
	h.Clobber([]term.Term{handed}, Invented)
	for _, object := range []term.Term{handed, behind, stored, private, input} {
		if got := h.Read(numbers, object, zero); got.IsConst() != (object == private) {
			t.Errorf("%v holds %v", object, got)
		}
	}
}
