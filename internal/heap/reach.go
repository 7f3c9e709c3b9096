package heap

import (
	"cosym/internal/ir"
	"cosym/internal/term"
)

// anyObject, in Heap.leaked, says that an address which may denote any allocation has leaked.
const anyObject = 0

// reach is the set of objects that some addresses lead to.
type reach struct {
	heap       *Heap
	objects    map[ObjectID]bool
	everything bool // some address may denote any allocation
	code       bool // some object holds a function that the run made
	seen       map[*history]bool
}

func (h *Heap) newReach() *reach {
	return &reach{heap: h, objects: map[ObjectID]bool{}, seen: map[*history]bool{}}
}

// leak records that code outside the run may get hold of an address.
func (h *Heap) leak(address term.Term) {
	for _, leaf := range term.Leaves(address) {
		if !leaf.IsConst() {
			if MayBeFresh(leaf) {
				h.leakEverything()
			}
		} else if id := ObjectOf(leaf); id >= firstFresh || id != 0 && h.Space.nextFresh < StaticLimit {
			h.leaked.Set(h.owner, uint64(id), true)
		}
	}
}

func (h *Heap) leakEverything() { h.leaked.Set(h.owner, anyObject, true) }

// visible reports whether outside code can read a column without being handed its address.
func (h *Heap) visible(column term.Term) bool {
	return !column.IsConst() || ObjectOf(column) < firstFresh && h.Space.static(ObjectOf(column)) == nil
}

func (h *Heap) noteLeak(r *ir.Region, column, value term.Term) {
	if r.Leads() && h.visible(column) {
		h.leak(value)
	}
}

func (h *Heap) noteUpdateLeak(r *ir.Region, u *update) {
	switch {
	case u.value.Valid():
		h.noteLeak(r, u.column, u.value)
	case r.Leads() && h.visible(u.column):
		found := h.newReach()
		found.update(r, u)
		for id := range found.objects {
			h.leaked.Set(h.owner, uint64(id), true)
		}
		if found.everything {
			h.leakEverything()
		}
	}
}

func (h *Heap) reachFromLeaks() *reach {
	found := h.newReach()
	for id := range h.leaked.All {
		if id == anyObject {
			found.everything = true
		} else {
			found.object(ObjectID(id))
		}
	}
	return found
}

// LeadsToCode reports whether the addresses lead to a function value that the run made.
func (h *Heap) LeadsToCode(addresses []term.Term) bool {
	found := h.newReach()
	for _, address := range addresses {
		found.word(ir.Plain(term.Addr), address)
	}
	return found.code
}

func (f *reach) object(id ObjectID) {
	o, ok := f.heap.objects(id).Get(uint64(id))
	if f.objects[id] || !ok && f.heap.Space.nextFresh > StaticLimit || id == 0 {
		return
	}
	if f.objects[id] = true; ok {
		for _, c := range o.columns {
			if c.region.Leads() || c.region.Role == ir.Code {
				f.history(c.region, c.history)
			}
		}
	}
}

func (f *reach) word(r *ir.Region, value term.Term) {
	if r.Role == ir.Code {
		f.code = f.code || f.heap.Space.OwnCode(value)
		return
	}
	for _, leaf := range term.Leaves(value) {
		if leaf.IsConst() {
			f.object(ObjectOf(leaf))
		} else if MayBeFresh(leaf) {
			f.everything = true
		}
	}
}

// history follows the words of one column. Those in shared histories leaked when they were written.
func (f *reach) history(r *ir.Region, h *history) {
	for ; !h.isShared() && !f.seen[h]; h = h.before {
		f.seen[h] = true
		f.heap.Space.Work++
		for _, v := range h.cells.All {
			f.word(r, v)
		}
		if h.update != nil {
			f.update(r, h.update)
		}
	}
}

func (f *reach) update(r *ir.Region, u *update) {
	switch {
	case u.value.Valid():
		f.word(r, u.value)
	case u.havoc != nil:
		f.everything, f.code = f.everything || r.Leads(), f.code || r.Role == ir.Code
	case u.from != nil:
		for _, leaf := range term.Leaves(u.from.column) {
			if leaf.IsConst() {
				f.history(r, u.from.heap.historyOf(u.from.region, leaf))
			} else if MayBeFresh(leaf) {
				f.everything = true
			}
		}
	default:
		f.history(r, u.other)
	}
}
