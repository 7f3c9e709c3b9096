package heap

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
	"cosym/internal/trie"
)

// Heap is the effect of a run so far. Its methods change it; Clone first to keep it.
type Heap struct {
	Space *Space
	owner *trie.Owner
	// Statics that the run has written are kept apart from allocations, which inputs cannot alias.
	statics, allocations trie.Map[*Object]
	shared               trie.Map[sharedHistory]
	untouched            *history // the shared history of a region that has none of its own
	leaked               trie.Map[bool]
	journal              *journal
	// Shape is a hash of the links between allocations that have been redirected. Merging heaps of
	// different shapes is sound, but makes every later step along those links a case split.
	Shape uint64
}

type sharedHistory struct {
	region  *ir.Region
	history *history
}

// Object is the columns of one object that have been written.
type Object struct {
	owner   *trie.Owner
	columns []objectColumn
}

type objectColumn struct {
	offset  uint16
	region  *ir.Region
	history *history
}

// Zeros is an object that nothing has written.
var Zeros = &Object{}

func (o *Object) find(r *ir.Region, offset uint16) *objectColumn {
	if o != nil {
		for i := range o.columns {
			if c := &o.columns[i]; c.offset == offset && c.region == r {
				return c
			}
		}
	}
	return nil
}

func (c objectColumn) address(id ObjectID) term.Term {
	return term.Const(term.Addr, id.Address().Uint()+uint64(c.offset))
}

// New returns the empty effect.
func New(space *Space) *Heap { return &Heap{Space: space, owner: new(trie.Owner)} }

// Clone returns an independent copy, in constant time.
func (h *Heap) Clone() *Heap {
	clone := *h
	h.owner, clone.owner = new(trie.Owner), new(trie.Owner)
	return &clone
}

// Alloc makes an object of zeros.
func (h *Heap) Alloc() term.Term { return h.allocate(&h.Space.nextFresh) }

// AllocLocal makes an object that no symbolic address ever denotes.
func (h *Heap) AllocLocal() term.Term { return h.allocate(&h.Space.nextLocal) }

func (h *Heap) allocate(next *ObjectID) term.Term {
	id := *next
	*next++
	h.objects(id).Set(h.owner, uint64(id), Zeros)
	return id.Address()
}

// Free drops an object that will not be read again.
func (h *Heap) Free(address term.Term) {
	id := ObjectOf(address)
	h.objects(id).Delete(h.owner, uint64(id))
}

func (h *Heap) objects(id ObjectID) *trie.Map[*Object] {
	if id < firstFresh {
		return &h.statics
	}
	return &h.allocations
}

func (h *Heap) object(id ObjectID) *Object {
	if o, ok := h.objects(id).Get(uint64(id)); ok {
		return o
	}
	return h.Space.static(id)
}

// ownObject returns an object that may be changed in place.
func (h *Heap) ownObject(id ObjectID) *Object {
	o := h.object(id)
	if o == nil || o.owner != h.owner {
		owned := &Object{owner: h.owner}
		if o != nil {
			owned.columns = slices.Clone(o.columns)
		}
		h.objects(id).Set(h.owner, uint64(id), owned)
		return owned
	}
	return o
}

// ownColumn returns the link to the history of a constant column, for changing it.
func (h *Heap) ownColumn(r *ir.Region, column term.Term) **history {
	o, offset := h.ownObject(ObjectOf(column)), uint16(column.Uint())
	if c := o.find(r, offset); c != nil {
		return &c.history
	}
	o.columns = append(o.columns, objectColumn{offset, r, h.inherited(r, ObjectOf(column))})
	return &o.columns[len(o.columns)-1].history
}

func (h *Heap) sharedHistory(r *ir.Region) *history {
	if s, ok := h.shared.Get(r.ID); ok {
		return s.history
	} else if r.Immutable {
		return nil
	}
	return h.untouched
}

// inherited is the history of a column of the object that has none of its own.
func (h *Heap) inherited(r *ir.Region, id ObjectID) *history {
	if shared := h.sharedHistory(r); id <= shared.reaches() {
		return shared
	}
	return nil
}

func (h *Heap) historyOf(r *ir.Region, column term.Term) *history {
	if c := h.object(ObjectOf(column)).find(r, uint16(column.Uint())); c != nil {
		return c.history
	}
	return h.inherited(r, ObjectOf(column))
}

// eachColumn visits the columns with a history of their own in objects up to the given one.
func (h *Heap) eachColumn(upTo ObjectID, visit func(id ObjectID, c objectColumn)) {
	for i, objects := range [2]trie.Map[*Object]{h.statics, h.allocations} {
		if i > 0 && upTo < firstFresh {
			return
		}
		for id, o := range objects.All {
			if h.Space.Work++; ObjectID(id) <= upTo {
				for _, c := range o.columns {
					visit(ObjectID(id), c)
				}
			}
		}
	}
}

// manyUnknown reports whether an address is a choice among several that are all unknown. Reading
// each of them would multiply the choices at every step along a list, so it is read as one.
func manyUnknown(column term.Term) bool {
	leaves := term.Leaves(column)
	return len(leaves) > 3 && !slices.ContainsFunc(leaves, term.Term.IsConst)
}

// chosenTogether reports whether a location is a choice between two pointers.
func chosenTogether(column, row term.Term) bool {
	return column.Op() == term.OpIte && row.Valid() && row.Op() == term.OpIte && column.Arg(0) == row.Arg(0) &&
		column.Arg(1).Op() != term.OpIte && column.Arg(2).Op() != term.OpIte
}

// Read returns the word at a location.
func (h *Heap) Read(r *ir.Region, column, row term.Term) term.Term {
	switch {
	case column.IsConst() && (row.IsConst() || !row.Finite()):
		return h.Space.read(h.historyOf(r, column), r, column, row)
	case chosenTogether(column, row):
		return term.Ite(column.Arg(0), h.Read(r, column.Arg(1), row.Arg(1)), h.Read(r, column.Arg(2), row.Arg(2)))
	case !row.IsConst() && row.Finite():
		return term.MapLeaves(row, func(leaf term.Term) term.Term { return h.Read(r, column, leaf) })
	case column.Op() == term.OpIte && !manyUnknown(column):
		return term.MapLeaves(column, func(leaf term.Term) term.Term { return h.Read(r, leaf, row) })
	}
	v := h.Space.read(h.sharedHistory(r), r, column, row)
	h.eachColumn(newest(column), func(id ObjectID, c objectColumn) {
		if c.region != r {
			return
		}
		if same := term.Eq(column, c.address(id)); same != term.False {
			v = term.Ite(same, h.Space.read(c.history, r, c.address(id), row), v)
		}
	})
	return v
}
