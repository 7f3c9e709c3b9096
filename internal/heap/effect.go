package heap

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// Effect is a heap as plain data: guarded steps, oldest first. Any goroutine may compose it.
type Effect struct{ Steps []Step }

// Step is one write of an Effect. It stores Value, or copies From, or makes unknown what
// Havoc covers. With a Count it covers that many rows, and without a Row all of them.
// Only a Havoc may lack a Column.
type Step struct {
	Region                           *ir.Region
	Guard, Column, Row, Count, Value term.Term
	From                             *Source
	Havoc                            *Havoc
}

// Source is where a copy reads, in the heap that the Effect had made by then.
type Source struct {
	Effect      *Effect
	Region      *ir.Region
	Column, Row term.Term
}

// Effect lists what the heap has done since it was new, or since it last yielded.
func (h *Heap) Effect() *Effect { return h.effectOn(nil) }

// effectOn keeps to one region, unless that is nil.
func (h *Heap) effectOn(only *ir.Region) *Effect {
	e := &Effect{}
	// A column's own history repeats the shared writes that it saw, so putting it last gives the right order.
	for _, s := range h.shared.All {
		if only == nil || s.region == only {
			h.Space.appendSteps(e, s.region, term.Term{}, s.history)
		}
	}
	h.eachColumn(^ObjectID(0), func(id ObjectID, c objectColumn) {
		if only == nil || c.region == only {
			h.Space.appendSteps(e, c.region, c.address(id), c.history)
		}
	})
	return e
}

// appendSteps adds a history, confined to one column if that is valid.
func (sp *Space) appendSteps(e *Effect, region *ir.Region, only term.Term, top *history) {
	order := oldestFirst(top)
	guards := entryGuards(order)
	for _, entry := range order {
		sp.Work++
		step := Step{Region: region, Guard: guards[entry], Column: only}
		switch {
		case entry.kind == cellsEntry:
			for row, v := range entry.cells.All {
				step.Row, step.Value = region.Row(row), v
				e.Steps = append(e.Steps, step)
			}
			continue
		case entry.kind == mergeEntry, entry.kind == bytesEntry, entry.kind == forgetEntry && entry.havoc.Yield:
			continue
		case !entry.column.Valid():
			if only.Valid() && !entry.havoc.covers(sp, only) {
				continue
			}
		case only.Valid():
			step.Guard = term.And(step.Guard, entry.guard, sp.mayAlias(entry.column, only))
		default:
			step.Guard, step.Column = term.And(step.Guard, entry.guard), entry.column
		}
		if step.Guard != term.False {
			step.Row, step.Count, step.Value, step.Havoc, step.From = entry.row, entry.count, entry.value, entry.havoc, entry.from.plain()
			e.Steps = append(e.Steps, step)
		}
	}
}

func (s *source) plain() *Source {
	if s == nil {
		return nil
	}
	if s.asEffect == nil {
		s.asEffect = &Source{s.heap.effectOn(s.region), s.region, s.column, s.row}
	}
	return s.asEffect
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
func entryGuards(order []*history) map[*history]term.Term {
	guards := map[*history]term.Term{}
	allow := func(h *history, guard term.Term) {
		if known, ok := guards[h]; ok {
			guard = term.Or(known, guard)
		}
		guards[h] = guard
	}
	for i, h := range slices.Backward(order) {
		if i == len(order)-1 {
			guards[h] = term.True
		}
		if h.kind == mergeEntry {
			allow(h.other, term.And(guards[h], h.guard))
			allow(h.before, term.And(guards[h], term.Not(h.guard)))
		} else {
			allow(h.before, guards[h])
		}
	}
	return guards
}

// WithoutGarbage drops the writes to allocations that neither the roots nor any other write lead to.
func (e *Effect) WithoutGarbage(roots []term.Term) *Effect {
	live := NewScope()
	live.Add(roots...)
	kept := make([]bool, len(e.Steps))
	for grew := true; grew; {
		grew = false
		for i, s := range e.Steps {
			own := s.Column.Valid() && s.Column.IsConst() && MayBeFresh(s.Column)
			if !kept[i] && (!own || live.anyObject || live.names[ObjectOf(s.Column)]) {
				kept[i], grew = true, true
				live.addStep(s)
			}
		}
	}
	lean := &Effect{}
	for i, s := range e.Steps {
		if kept[i] {
			lean.Steps = append(lean.Steps, s)
		}
	}
	return lean
}
