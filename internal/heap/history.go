package heap

import (
	"cosym/internal/ir"
	"cosym/internal/term"
	"cosym/internal/trie"
)

// history is the writes to one column, or to all of a region's symbolic ones, newest first.
// The nil history is the initial heap.
type history struct {
	kind   entryKind
	shared bool     // it is in a region's shared history
	reach  ObjectID // no entry from here back touches a later object
	before *history

	owner *trie.Owner // cellsEntry: the heap that may still change it in place
	cells trie.Map[term.Term]
	*update
}

type entryKind uint8

const (
	cellsEntry  entryKind = iota // words at constant rows of one column
	bytesEntry                   // the whole of a literal
	writeEntry                   // one word
	fillEntry                    // one value in a run of rows
	copyEntry                    // a run of rows from an earlier heap
	forgetEntry                  // unknown words
	mergeEntry                   // other if the guard holds, else before
)

// update is the part of an entry that is the same in every history that it joins.
type update struct {
	guard       term.Term
	column, row term.Term // an invalid row is all rows; an invalid column, all that havoc covers
	count       term.Term
	value       term.Term
	from        *source
	havoc       *Havoc
	other       *history
	bytes       string
}

type source struct {
	heap        *Heap
	region      *ir.Region
	column, row term.Term
	asEffect    *Source
}

func (h *history) reaches() ObjectID {
	if h == nil {
		return 0
	}
	return h.reach
}

type readKey struct {
	history     *history
	region      *ir.Region
	column, row term.Term
	coarse      bool
}

// read looks a location up in a history. The column is no union.
func (sp *Space) read(h *history, r *ir.Region, column, row term.Term) term.Term {
	for ; h != nil; h = h.before {
		if h.shared && column.IsConst() && ObjectOf(column) > h.reach {
			break
		}
		sp.Work++
		switch h.kind {
		case cellsEntry:
			if !row.IsConst() {
				return sp.selectRow(h, r, column, row)
			}
			if v, ok := h.cells.Get(row.Uint()); ok {
				return v
			}
		case bytesEntry:
			if !row.IsConst() {
				return sp.selectRow(h, r, column, row)
			}
			if row.Uint() < uint64(len(h.bytes)) {
				return term.Const(r.Sort, uint64(h.bytes[row.Uint()]))
			}
			return r.Zero()
		default:
			if r.Kept && h.havoc != nil && h.havoc.spares(r) {
				continue
			} else if hit := sp.hits(h, column, row); hit != term.False {
				return sp.readUpdate(h, hit, r, column, row)
			}
		}
	}
	if column.IsConst() && (ObjectOf(column) >= firstFresh || sp.static(ObjectOf(column)) != nil) {
		return r.Zero()
	}
	return sp.lazyCell(nil, r, column, row)
}

// hits is the condition under which an update covers a location.
func (sp *Space) hits(h *history, column, row term.Term) term.Term {
	switch {
	case h.kind == mergeEntry:
		return term.True
	case !h.column.Valid():
		return term.Truth(h.havoc.covers(sp, column))
	}
	hit := sp.mayAlias(h.column, column)
	switch {
	case hit == term.False || !h.row.Valid():
	case h.kind == writeEntry:
		hit = term.And(hit, term.Eq(h.row, row)) // the very term that comparing the two pointers gives
	case row.Sort() == term.Integer:
		hit = term.And(hit, term.Le(h.row, row), term.Lt(row, term.Add(h.row, h.count)))
	default:
		hit = term.And(hit, term.Binary(term.OpULt, term.Sub(row, h.row), h.count))
	}
	return term.And(h.guard, hit)
}

// mayAlias compares a written column with one that is read. No unknown address leads to a write of a known static.
func (sp *Space) mayAlias(written, read term.Term) term.Term {
	if read.IsConst() && !written.IsConst() && sp.static(ObjectOf(read)) != nil || sp.sealedFrom(written, read) || sp.sealedFrom(read, written) {
		return term.False
	}
	return term.Eq(written, read)
}

func (sp *Space) readUpdate(h *history, hit term.Term, r *ir.Region, column, row term.Term) term.Term {
	// Histories share their pasts, so without the memo a read could take exponential time.
	key, memoise := readKey{h, r, column, row, sp.Coarse}, !hit.IsConst() || h.kind == mergeEntry
	if memoise {
		if v, ok := sp.reads[key]; ok {
			if sp.Coarse && len(sp.tables) > 0 {
				sp.Coarsened++ // it may be one from an earlier run
			}
			return v
		}
	}
	v := h.value
	switch h.kind {
	case mergeEntry:
		hit, v = h.guard, sp.read(h.other, r, column, row)
	case copyEntry:
		v = h.from.heap.Read(h.from.region, h.from.column, term.Add(term.Sub(row, h.row), h.from.row))
	case forgetEntry:
		v = sp.lazyCell(h.havoc, r, column, row)
	}
	if hit != term.True {
		v = term.Ite(hit, v, sp.read(h.before, r, column, row))
	}
	if memoise {
		sp.reads[key] = v
	}
	return v
}

func (sp *Space) static(id ObjectID) *Object {
	switch {
	case id == 0:
		return Zeros
	case id >= StaticLimit || sp.Statics == nil:
		return nil
	}
	return sp.Statics.Object(id)
}
