package heap

import (
	"cmp"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// Layout is how some allocations are linked, whatever their addresses.
//
// No program can tell which allocation has which address. So the lists a → b and b → a
// become one list once the second heap calls a "b" and b "a", and only their contents differ.
type Layout struct {
	// Hash is the same for heaps that a renaming would give the same links.
	Hash  uint64
	order []ObjectID
}

// maxLayout is the most objects that a walk visits.
const maxLayout = 256

// Fix keeps the allocations so far from being renamed, because something now depends on their addresses.
func (sp *Space) Fix() { sp.fixed = max(sp.fixed, sp.nextFresh-1) }

// Layout walks from the words of a state, and from those that others hold. What the held ones denote keeps its address.
func (h *Heap) Layout(words, held []term.Term) (layout Layout, ok bool) {
	places := map[ObjectID]uint64{} // what stands for each object in the hash
	var queue []ObjectID
	meet := func(word term.Term, stays bool) {
		if !word.Valid() || word.Sort() != term.Addr {
			return
		}
		for _, leaf := range term.Leaves(word) {
			if id := ObjectOf(leaf); leaf.IsConst() && id >= firstFresh {
				if places[id] == 0 {
					if places[id], queue = uint64(id), append(queue, id); !stays && h.movable(id) {
						layout.order = append(layout.order, id)
						places[id] = uint64(len(layout.order))
					}
				}
				leaf = term.Const(term.Addr, places[id]<<columnBits|leaf.Uint()%MaxColumns)
			}
			layout.Hash = term.SpareAddress(layout.Hash<<1 ^ leaf.Uint())
		}
	}
	for _, word := range held {
		meet(word, true)
	}
	for _, word := range words {
		meet(word, false)
	}
	for id := range h.statics.All {
		queue = append(queue, ObjectID(id))
	}
	for i := 0; i < len(queue) && len(queue) <= maxLayout; i++ {
		layout.Hash++
		for _, c := range h.object(queue[i]).links() {
			cells, _ := c.history.split()
			for _, word := range cells.All {
				if h.Space.Work += 2; word != term.Nil {
					layout.Hash += uint64(c.offset)
					meet(word, c.region.Role != ir.Reference)
				}
			}
		}
	}
	return layout, len(queue) <= maxLayout
}

// links are the columns that hold addresses, in the order of their offsets.
func (o *Object) links() (columns []objectColumn) {
	if o != nil {
		columns = slices.DeleteFunc(slices.Clone(o.columns), func(c objectColumn) bool { return c.region.Sort != term.Addr })
	}
	slices.SortStableFunc(columns, func(a, b objectColumn) int { return cmp.Compare(a.offset, b.offset) })
	return columns
}

// movable reports whether an allocation is known only by the constant addresses in words.
func (h *Heap) movable(id ObjectID) bool {
	o, exists := h.allocations.Get(uint64(id))
	_, leaked := h.leaked.Get(uint64(id))
	return exists && !leaked && h.Space.fixed < id && id < firstLocal &&
		!slices.ContainsFunc(o.columns, func(c objectColumn) bool { return c.region.Immutable || !c.history.onlyCells() })
}

func (h *history) onlyCells() bool { return h == nil || h.kind == cellsEntry && h.before == nil }

// Rename gives the objects of the heap's own layout the addresses that they have in another, in the
// heap and in the words. It changes nothing and reports false if some address is out of its reach.
func (h *Heap) Rename(own, other Layout, words []term.Term) bool {
	if len(own.order) != len(other.order) {
		return false
	}
	moves := map[ObjectID]ObjectID{}
	for i, to := range other.order {
		if _, taken := h.allocations.Get(uint64(to)); taken && !slices.Contains(own.order, to) {
			return false
		} else if own.order[i] != to {
			moves[own.order[i]] = to
		}
	}
	if len(moves) == 0 {
		return true
	}
	links, ok := h.allLinks()
	if !ok {
		return false
	}
	renamed := func(word term.Term) term.Term {
		return term.MapLeaves(word, func(leaf term.Term) term.Term {
			if to, moved := moves[ObjectOf(leaf)]; moved && leaf.IsConst() {
				return term.Const(term.Addr, to.Address().Uint()+leaf.Uint()%MaxColumns)
			}
			return leaf
		})
	}
	for i, word := range words {
		if word.Valid() && word.Sort() == term.Addr {
			words[i] = renamed(word)
		}
	}
	for _, l := range links {
		if word := renamed(l.word); word != l.word {
			h.setCell(l.Region, l.Column, l.Row, word)
		}
	}
	objects := make([]*Object, len(own.order))
	for i, id := range own.order {
		objects[i] = h.object(id)
		h.Free(id.Address())
	}
	for i, id := range other.order {
		h.allocations.Set(h.owner, uint64(id), objects[i])
	}
	return true
}

type link struct {
	Change
	word term.Term
}

// allLinks lists every address in the heap, unless an update or a journal may hide one.
func (h *Heap) allLinks() (links []link, ok bool) {
	ok = h.journal == nil
	for _, s := range h.shared.All {
		ok = ok && s.region.Sort != term.Addr
	}
	h.eachColumn(h.Space.nextLocal, func(id ObjectID, c objectColumn) {
		if cells, rest := c.history.split(); ok && c.region.Sort == term.Addr {
			ok = rest.isShared()
			for row, word := range cells.All {
				links = append(links, link{Change{Region: c.region, Column: c.address(id), Row: c.region.Row(row)}, word})
			}
		}
	})
	h.Space.Work += len(links)
	return links, ok
}
