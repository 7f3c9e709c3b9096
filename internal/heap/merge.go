package heap

import (
	"cosym/internal/ir"
	"cosym/internal/term"
	"cosym/internal/trie"
)

// Merge returns the heap that is a where the guard holds, and b elsewhere. It uses both up.
// pick merges two words; it must return a term equal to Ite(guard, inA, inB).
func Merge(guard term.Term, a, b *Heap, pick func(inA, inB term.Term) term.Term) *Heap {
	m := merger{guard, a, b, pick, map[[2]*history]*history{}}
	merged := a.Clone()
	for _, objects := range [2][2]trie.Map[*Object]{{a.statics, b.statics}, {a.allocations, b.allocations}} {
		trie.Diff(objects[0], objects[1], func(key uint64, inA, inB *Object) {
			switch id := ObjectID(key); {
			case id < firstFresh || inA != nil && inB != nil:
				merged.objects(id).Set(merged.owner, key, m.objects(id))
			case inA == nil: // what one side allocated, the other has no address of
				merged.allocations.Set(merged.owner, key, inB)
			}
		})
	}
	mergeShared := func(r *ir.Region) {
		merged.shared.Set(merged.owner, r.ID, sharedHistory{r, m.choice(a.sharedHistory(r), b.sharedHistory(r), true)})
	}
	trie.Diff(a.shared, b.shared, func(_ uint64, inA, inB sharedHistory) {
		if inA.region == nil {
			inA = inB
		}
		mergeShared(inA.region)
	})
	merged.untouched = m.choice(a.untouched, b.untouched, true)
	trie.Diff(a.leaked, b.leaked, func(id uint64, _, _ bool) { merged.leaked.Set(merged.owner, id, true) })
	merged.journal = a.journal.join(b.journal)
	return merged
}

type merger struct {
	guard   term.Term
	a, b    *Heap
	pick    func(inA, inB term.Term) term.Term
	choices map[[2]*history]*history
}

func (m *merger) objects(id ObjectID) *Object {
	merged := &Object{}
	for _, side := range [2]*Object{m.a.object(id), m.b.object(id)} {
		if side == nil {
			continue
		}
		for _, c := range side.columns {
			if merged.find(c.region, c.offset) == nil {
				m.a.Space.Work++
				c.history = m.columns(c.region, c.address(id))
				merged.columns = append(merged.columns, c)
			}
		}
	}
	return merged
}

// columns merges row by row what the sides wrote at constant rows, and keeps a choice for the rest.
func (m *merger) columns(r *ir.Region, column term.Term) *history {
	a, b := m.a.historyOf(r, column), m.b.historyOf(r, column)
	if a == b {
		return a
	}
	cellsA, restA := a.split()
	cellsB, restB := b.split()
	if restA != restB && (!restA.isShared() || !restB.isShared()) {
		return m.choice(a, b, false)
	}
	merged, owner := &history{before: m.choice(restA, restB, true), cells: cellsA}, new(trie.Owner)
	trie.Diff(cellsA, cellsB, func(index uint64, _, _ term.Term) {
		row, sp := r.Row(index), m.a.Space
		merged.cells.Set(owner, index, m.pick(sp.read(a, r, column, row), sp.read(b, r, column, row)))
	})
	return merged
}

func (h *history) isShared() bool { return h == nil || h.shared }

func (h *history) split() (cells trie.Map[term.Term], rest *history) {
	if h != nil && h.kind == cellsEntry {
		return h.cells, h.before
	}
	return cells, h
}

func (m *merger) choice(a, b *history, shared bool) *history {
	if a == b {
		return a
	}
	h := m.choices[[2]*history{a, b}]
	if h == nil {
		h = &history{
			kind: mergeEntry, shared: shared && a.isShared() && b.isShared(), reach: max(a.reaches(), b.reaches()),
			before: b, update: &update{guard: m.guard, other: a},
		}
		m.choices[[2]*history{a, b}] = h
	}
	return h
}
