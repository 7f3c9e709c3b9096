package heap

import (
	"cosym/internal/ir"
	"cosym/internal/term"
	"cosym/internal/trie"
)

// maxImageRun bounds a copy or fill that an image spells out.
const maxImageRun = 1 << 22

// Image returns the static objects that the run wrote or made, in a form that any
// run may share. An object whose contents are not all constants is nil, as is one that leaked.
func (h *Heap) Image() map[ObjectID]*Object {
	image := map[ObjectID]*Object{}
	exposed := h.reachFromLeaks()
	for id := range exposed.objects {
		image[id] = nil
	}
	for key, o := range h.statics.All {
		id, flat := ObjectID(key), &Object{}
		for _, c := range o.columns {
			var ok bool
			if c.history, ok = h.flatten(c.region, c.address(id), c.history); !ok || exposed.objects[id] && !c.region.Immutable {
				flat = nil
				break
			}
			flat.columns = append(flat.columns, c)
		}
		if exposed.objects[id] && len(o.columns) == 0 {
			flat = nil
		}
		image[id] = flat
	}
	return image
}

// flatten turns a history of constants into one entry.
func (h *Heap) flatten(r *ir.Region, column term.Term, top *history) (flat *history, ok bool) {
	if text, ok := copiedText(column, top); ok {
		return &history{kind: bytesEntry, update: &update{bytes: text}}, true
	}
	flat, owner := &history{}, new(trie.Owner)
	set := func(row uint64) bool {
		v := h.Space.read(top, r, column, r.Row(row))
		flat.cells.Set(owner, row, v)
		return v.IsConst()
	}
	for entry := top; !entry.isShared(); entry = entry.before {
		switch {
		case entry.kind == cellsEntry:
			for row := range entry.cells.All {
				if !set(row) {
					return nil, false
				}
			}
		case entry.kind == fillEntry && entry.value == r.Zero() && entry.guard == term.True && !entry.row.Valid():
		case entry.kind != fillEntry && entry.kind != copyEntry,
			!entry.row.Valid() || !entry.row.IsConst() || !entry.count.IsConst() || entry.count.Uint() > maxImageRun:
			return nil, false
		default:
			for i := range entry.count.Uint() {
				if !set(entry.row.Uint() + i) {
					return nil, false
				}
			}
		}
	}
	return flat, true
}

// leastSharedText is the length from which an image shares the bytes of a literal, and does not spell out their copy.
const leastSharedText = 1 << 14

// copiedText gives the long literal whose copy is all that a column has had written to it.
func copiedText(column term.Term, top *history) (text string, ok bool) {
	if top == nil || top.shared || top.kind != copyEntry || top.guard != term.True || top.column != column {
		return "", false
	}
	first := top.before.isShared() && top.before.reaches() < ObjectOf(column)
	if !first || top.row != term.Int(0) || !top.count.IsConst() || top.count.Uint() < leastSharedText {
		return "", false
	}
	return top.from.heap.Text(top.from.region, top.from.column, top.from.row, top.count)
}

// Immutable reports whether an object of an Image has only words that nothing ever changes.
func (o *Object) Immutable() bool {
	for _, c := range o.columns {
		if !c.region.Immutable {
			return false
		}
	}
	return len(o.columns) > 0
}

// References lists the objects that an object of an Image points to.
func (o *Object) References() []ObjectID {
	var ids []ObjectID
	for _, c := range o.columns {
		if c.region.Leads() {
			for _, v := range c.history.cells.All {
				ids = append(ids, ObjectOf(v))
			}
		}
	}
	return ids
}
