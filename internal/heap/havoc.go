package heap

import (
	"maps"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// Havoc is one event after which some memory is unknown.
type Havoc struct {
	Origin Origin
	// It covers the inputs, the statics that may change, and these objects.
	objects map[ObjectID]bool
	UpTo    ObjectID    // and every allocation up to this one
	Field   *term.Field // if not nil, it spares addresses that end in another field
	Horizon ObjectID    // the newest object that the new contents may point to
	// Spared are columns of objects that the run has not made, and that keep their contents. It is set before any read.
	Spared  map[term.Term]bool
	ownCode map[*ir.Region]bool
	// Yield says that nothing is lost: composition will know the new contents.
	Yield bool
}

// spares reports whether the havoc leaves a whole region alone.
func (v *Havoc) spares(r *ir.Region) bool { return r.Immutable || r.Kept && v.Origin == Supplied }

func (v *Havoc) covers(sp *Space, column term.Term) bool {
	if !column.IsConst() {
		return (v.Field == nil || column.Field() == nil || column.Field() == v.Field) && sp.protected[column] != Final && !v.Spared[column]
	}
	id := ObjectOf(column)
	return v.objects[id] || id <= v.UpTo && sp.static(id) == nil
}

// Fresh reports whether what the havoc leaves may point to allocations of the run.
func (v *Havoc) Fresh() bool { return v.Horizon >= firstFresh }

// Clobber makes unknown all that code outside the run could write, if it were handed the addresses.
func (h *Heap) Clobber(addresses []term.Term, origin Origin) *Havoc {
	for _, address := range addresses {
		h.leak(address)
	}
	v := &Havoc{Origin: origin, UpTo: StaticLimit, Horizon: StaticLimit, ownCode: maps.Clone(h.Space.ownCode)}
	reach := h.reachFromLeaks()
	v.objects = reach.objects
	if reach.everything || len(reach.objects) > 0 {
		v.Horizon = h.Space.horizon()
	}
	if reach.everything {
		v.UpTo = v.Horizon
	}
	h.record(Change{Havoc: v})

	limit := v.UpTo
	for _, id := range slices.Sorted(maps.Keys(v.objects)) {
		limit = max(limit, id)
		h.leaked.Set(h.owner, uint64(id), true)
		h.ownObject(id)
	}
	h.forgetAll(v, limit)
	return v
}

// Yield makes way for code that only a caller will know. The heap is then an empty effect on what that code leaves.
func (h *Heap) Yield() *Havoc {
	v := &Havoc{Origin: Input, Yield: true, objects: map[ObjectID]bool{}, Horizon: h.Space.horizon()}
	v.UpTo, h.untouched = v.Horizon, nil
	limit := v.UpTo
	for id := range h.allocations.All {
		v.objects[ObjectID(id)], limit = true, max(limit, ObjectID(id))
	}
	for id, s := range h.Clone().shared.All {
		if !s.region.Immutable {
			h.shared.Delete(h.owner, id)
		}
	}
	h.forgetAll(v, limit)
	return v
}

// forgetAll makes unknown the mutable words of every region, in the objects up to a limit that the havoc covers.
func (h *Heap) forgetAll(v *Havoc, limit ObjectID) {
	var stale []ObjectID
	h.eachColumn(limit, func(id ObjectID, c objectColumn) {
		if !v.spares(c.region) && v.covers(h.Space, c.address(id)) {
			stale = append(stale, id)
		}
	})
	for _, id := range stale {
		o := h.ownObject(id)
		o.columns = slices.DeleteFunc(o.columns, func(c objectColumn) bool { return !v.spares(c.region) })
	}
	u := &update{havoc: v}
	h.untouched = h.untouched.sharing(forgetEntry, u, limit)
	before := h.Clone()
	for id, s := range before.shared.All {
		if !v.spares(s.region) {
			h.shared.Set(h.owner, id, sharedHistory{s.region, s.history.sharing(forgetEntry, u, limit)})
		}
	}
}

// ForgetColumn makes every row of a column unknown.
func (h *Heap) ForgetColumn(r *ir.Region, column term.Term) {
	h.noteCode(r, term.Term{})
	h.apply(r, forgetEntry, update{guard: term.True, column: column, havoc: &Havoc{Horizon: h.Space.horizon()}})
}

// ForgetRegion makes unknown the words of a region at every address that ends
// in the field, if there is one, and that is an input or, if fresh, an allocation.
func (h *Heap) ForgetRegion(r *ir.Region, field *term.Field, fresh bool) {
	v := &Havoc{UpTo: StaticLimit, Field: field, Horizon: h.Space.horizon()}
	if fresh {
		v.UpTo = v.Horizon
	}
	h.forgetRegion(r, v)
}

func (h *Heap) forgetRegion(r *ir.Region, v *Havoc) {
	h.record(Change{Region: r, Field: v.Field, Fresh: v.UpTo >= firstFresh})
	h.noteCode(r, term.Term{})
	if r.Leads() {
		h.leakEverything()
	}
	h.applyShared(r, forgetEntry, &update{havoc: v}, v.UpTo, func(column term.Term) bool { return v.covers(h.Space, column) })
}
