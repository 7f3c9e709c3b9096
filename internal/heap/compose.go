package heap

import (
	"cosym/internal/ir"
	"cosym/internal/term"
)

// Refinement fills the lazy cells of an effect's terms from a context heap,
// and gives the effect's allocations new names.
//
// If f has the effect {*p -> LI(*q) + 1} and the caller's heap is {*a -> 41},
// then binding p to b and q to a refines the value to 42, and Compose gives
// {*a -> 41, *b -> 42}.
type Refinement struct {
	context *Heap
	effect  *Heap
	bind    func(variable term.Term) term.Term
	renamed map[ObjectID]ObjectID
	terms   term.Substitution
}

// Refine prepares to read the terms of effect in context, which it leaves as it is.
// bind gives the value of each variable of the effect, such as a parameter.
func Refine(context, effect *Heap, bind func(variable term.Term) term.Term) *Refinement {
	r := &Refinement{context: context.Clone(), effect: effect, bind: bind, renamed: map[ObjectID]ObjectID{}}
	r.terms = term.Substitution{App: r.app, Address: r.address}
	return r
}

// Term is the value of one of the effect's terms in the context.
func (r *Refinement) Term(t term.Term) term.Term {
	if !t.Valid() {
		return t
	}
	return r.terms.Apply(t)
}

func (r *Refinement) app(app term.Term, args []term.Term) term.Term {
	if len(args) == 0 {
		return r.bind(app)
	}
	return r.context.Read(r.effect.Space.Meaning(app.Symbol()).Region, args[0], args[1])
}

func (r *Refinement) address(column term.Term) term.Term {
	id := ObjectOf(column)
	if id < firstFresh {
		return column
	}
	if r.renamed[id] == 0 {
		r.renamed[id] = r.context.Space.nextFresh
		r.context.Space.nextFresh++
	}
	return objectColumn{offset: uint16(column.Uint())}.address(r.renamed[id])
}

// Compose returns the context followed by the effect. The effect must be exact: nothing in it was forgotten.
func (r *Refinement) Compose() *Heap {
	h := r.context.Clone()
	for id := range r.effect.allocations.All {
		h.allocations.Set(h.owner, uint64(ObjectOf(r.address(ObjectID(id).Address()))), Zeros)
	}
	// A column's own history repeats the shared writes that it saw, so replaying it last gives the right order.
	for _, s := range r.effect.shared.All {
		h = r.replay(h, s.region, term.Term{}, s.history)
	}
	r.effect.eachColumn(^ObjectID(0), func(id ObjectID, c objectColumn) { h = r.replay(h, c.region, c.address(id), c.history) })
	return h
}

// replay applies a history to h, confined to one column if that is valid.
func (r *Refinement) replay(h *Heap, region *ir.Region, only term.Term, top *history) *Heap {
	guards := entryGuards(top)
	for _, entry := range oldestFirst(top) {
		guard := r.Term(guards[entry])
		switch entry.kind {
		case cellsEntry:
			for row, v := range entry.cells.All {
				h.noteCode(region, r.Term(v))
				h.apply(region, writeEntry, update{guard: guard, column: r.Term(only), row: term.Int(int64(row)), value: r.Term(v)})
			}
		case writeEntry, fillEntry, copyEntry:
			u := update{
				guard: term.And(guard, r.Term(entry.guard)), column: r.Term(entry.column), row: r.Term(entry.row),
				count: r.Term(entry.count), value: r.Term(entry.value), from: r.source(entry.from),
			}
			if only.Valid() {
				u.guard, u.column = term.And(u.guard, r.Term(r.effect.Space.mayAlias(entry.column, only))), r.Term(only)
			}
			h.noteCode(region, u.value)
			h.apply(region, entry.kind, u)
		case forgetEntry:
			panic("composing an effect that is not exact")
		}
	}
	return h
}

// source is what a copy read from, in the context.
func (r *Refinement) source(from *source) *source {
	if from == nil {
		return nil
	}
	earlier := *r
	earlier.effect, earlier.terms = from.heap, term.Substitution{App: r.app, Address: r.address}
	return &source{earlier.Compose(), from.region, r.Term(from.column), r.Term(from.row)}
}

// oldestFirst lists the entries of a history, each after all that precede it on any path.
func oldestFirst(top *history) []*history {
	var order []*history
	seen := map[*history]bool{nil: true}
	var visit func(*history)
	visit = func(h *history) {
		if seen[h] {
			return
		}
		seen[h] = true
		if visit(h.before); h.kind == mergeEntry {
			visit(h.other)
		}
		order = append(order, h)
	}
	visit(top)
	return order
}

// entryGuards gives each entry the condition under which the merges above it select it.
func entryGuards(top *history) map[*history]term.Term {
	guards, order := map[*history]term.Term{top: term.True}, oldestFirst(top)
	allow := func(h *history, guard term.Term) {
		if known, ok := guards[h]; ok {
			guard = term.Or(known, guard)
		}
		guards[h] = guard
	}
	for i := len(order) - 1; i >= 0; i-- {
		if h := order[i]; h.kind == mergeEntry {
			allow(h.other, term.And(guards[h], h.guard))
			allow(h.before, term.And(guards[h], term.Not(h.guard)))
		} else {
			allow(h.before, guards[h])
		}
	}
	return guards
}
