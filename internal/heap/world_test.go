package heap

import (
	"math/rand/v2"
	"slices"
	"testing"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// The tests compare terms by their values in small random worlds, where aliasing is the rule.

var (
	numbers = ir.NewRegion("number", term.I64, ir.Scalar, false)
	links   = ir.NewRegion("link", term.Addr, ir.Reference, false)
	regions = []*ir.Region{numbers, links}
	fields  = []*term.Field{{Name: "a"}, {Name: "b", Offset: 1}}
)

const inputObjects, rows = 3, 3

type world struct {
	*rand.Rand
	t               *testing.T
	space           *Space
	pointers, index []term.Term
	// allocates lets effects allocate. The laws then hold only up to renaming.
	allocates bool
}

// forAll runs a property in many seeded worlds.
func forAll(t *testing.T, property func(w *world)) {
	t.Helper()
	for seed := range uint64(200) {
		w := &world{Rand: rand.New(rand.NewPCG(seed, 7)), t: t, space: NewSpace(term.NewTable(), nil), allocates: seed%2 == 0}
		for range 3 {
			w.pointers = append(w.pointers, w.space.Var("p", links, Input, false))
			w.index = append(w.index, w.space.Var("i", numbers, Input, false))
		}
		if property(w); t.Failed() {
			t.Fatalf("in the world of seed %d", seed)
		}
	}
}

type location struct {
	region      *ir.Region
	column, row term.Term
}

func (h *Heap) at(l location) term.Term { return h.Read(l.region, l.column, l.row) }

func (w *world) location(h *Heap, depth int) location {
	row := term.Int(w.Int64N(rows))
	if w.IntN(2) == 0 {
		row = w.index[w.IntN(len(w.index))]
	}
	return location{regions[w.IntN(2)], term.FieldOf(w.value(h, links, depth), fields[w.IntN(2)]), row}
}

// value makes a term of a region, from the variables, from constants and from what it reads in h.
func (w *world) value(h *Heap, r *ir.Region, depth int) term.Term {
	switch kind := w.IntN(5); {
	case depth > 0 && kind < 2:
		l := w.location(h, depth-1)
		return h.Read(r, l.column, l.row)
	case depth > 0 && kind == 2:
		return term.Ite(w.guard(h, depth-1), w.value(h, r, depth-1), w.value(h, r, depth-1))
	case r == numbers:
		return term.Add(w.index[w.IntN(len(w.index))], term.Int(w.Int64N(100)))
	case kind == 3:
		return ObjectID(1 + w.IntN(inputObjects)).Address()
	}
	return w.pointers[w.IntN(len(w.pointers))]
}

func (w *world) guard(h *Heap, depth int) term.Term {
	if w.IntN(2) == 0 {
		return term.Eq(w.value(h, links, depth), w.value(h, links, depth))
	}
	return term.Lt(w.value(h, numbers, depth), w.value(h, numbers, depth))
}

func (w *world) empty() *Heap { return New(w.space) }

// effect makes the heap of a random piece of code.
func (w *world) effect() *Heap { return w.extend(w.empty(), 3) }

func (w *world) extend(h *Heap, steps int) *Heap {
	for range w.IntN(steps + 1) {
		switch l, count := w.location(h, 1), w.location(h, 0).row; w.IntN(8) {
		case 0:
			h = merge(w.guard(h, 1), w.extend(h.Clone(), steps/2), w.extend(h.Clone(), steps/2))
		case 1:
			h.Fill(l.region, l.column, l.row, count, w.value(h, l.region, 1))
		case 2:
			from := w.location(h, 1)
			h.Copy(l.region, l.column, l.row, l.region, from.column, from.row, count)
		case 3:
			if w.allocates {
				h.Write(links, l.column, l.row, h.Alloc())
			}
		default:
			h.Write(l.region, l.column, l.row, w.value(h, l.region, 1))
		}
	}
	return h
}

func merge(guard term.Term, a, b *Heap) *Heap {
	return Merge(guard, a.Clone(), b.Clone(), func(x, y term.Term) term.Term { return term.Ite(guard, x, y) })
}

func written(h *Heap, l location, v term.Term) *Heap {
	h = h.Clone()
	h.Write(l.region, l.column, l.row, v)
	return h
}

// refined is an effect read in a context.
type refined struct {
	*Refinement
	context *Heap
	effect  *Effect
}

// refine renames the allocations of the effect, and lets the variables stand for themselves.
func refine(context, effect *Heap) refined {
	names := Names{Meanings: effect.Space.meanings}
	for id := range effect.allocations.All {
		names.Objects = append(names.Objects, Name{ObjectID(id), true})
	}
	context = context.Clone()
	return refined{Refine(context, names, func(v term.Term, _ []term.Term) term.Term { return v }), context, effect.Effect()}
}

func (r refined) Compose() *Heap {
	h := r.context.Clone()
	r.Refinement.Compose(h, r.effect)
	return h
}

func compose(context, effect *Heap) *Heap { return refine(context, effect).Compose() }

func (r refined) location(l location) location {
	return location{l.region, r.Term(l.column), r.Term(l.row)}
}

// model draws the variables, and the initial contents of every cell that the terms read.
func (w *world) model(terms []term.Term) *term.Model {
	m := term.NewModel()
	term.Walk(func(t term.Term) {
		switch {
		case t.Op() != term.OpApp:
		case t.Sort() == term.Addr:
			m.Set(t, ObjectID(1+w.IntN(inputObjects)).Address().Uint())
		default:
			m.Set(t, w.Uint64N(rows))
		}
	}, terms...)
	return m
}

// same checks that two lists of terms have equal values, up to a renaming of allocations.
func (w *world) same(law string, left, right []term.Term) {
	w.t.Helper()
	for range 12 {
		m := w.model(slices.Concat(left, right))
		renamed, back := map[term.Term]term.Term{}, map[term.Term]term.Term{}
		for i := range left {
			a, b := m.Value(left[i]), m.Value(right[i])
			if a.Sort() == term.Addr && MayBeFresh(a) && MayBeFresh(b) && !renamed[a].Valid() && !back[b].Valid() {
				renamed[a], back[b] = b, a
			}
			if (renamed[a].Valid() || a != b) && renamed[a] != b {
				w.t.Errorf("%s: %v is %v, but %v is %v", law, left[i], a, right[i], b)
				return
			}
		}
	}
}

func (w *world) equal(law string, a, b term.Term) {
	w.t.Helper()
	w.same(law, []term.Term{a}, []term.Term{b})
}

// alike checks that the same reads, some through the pointers that others give, cannot tell two heaps apart.
func (w *world) alike(law string, a, b *Heap) {
	w.t.Helper()
	var seen [2][]term.Term
	seed, outer := w.Uint64(), w.Rand
	for side, h := range []*Heap{a, b} {
		w.Rand = rand.New(rand.NewPCG(seed, 0))
		for range 10 {
			seen[side] = append(seen[side], h.at(w.location(h, 1)))
		}
	}
	w.Rand = outer
	w.same(law, seen[0], seen[1])
}

// coherent checks the invariant of a symbolic heap: equal locations hold equal values.
func (w *world) coherent(law string, h *Heap) {
	w.t.Helper()
	for range 6 {
		x, y := w.location(h, 1), w.location(h, 1)
		y.region = x.region
		w.equal(law, term.Implies(sameLocation(x, y), term.Eq(h.at(x), h.at(y))), term.True)
	}
}

func sameLocation(x, y location) term.Term {
	return term.And(term.Truth(x.region == y.region), term.Eq(x.column, y.column), term.Eq(x.row, y.row))
}
