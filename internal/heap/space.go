package heap

import (
	"cmp"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// ObjectID numbers an object. Object 0 is what nil addresses: it reads as zeros.
type ObjectID uint64

// The parts of the address space. The gaps leave room for field offsets.
const (
	columnBits = term.ColumnBits
	// MaxColumns bounds the scalar fields of one object.
	MaxColumns = 1 << columnBits
	// StaticLimit is above the IDs of static objects and of inputs.
	StaticLimit ObjectID = 1 << 46
	firstFresh           = StaticLimit + 16
	firstLocal           = StaticLimit + 1<<45
)

// Address is the first column of the object.
func (id ObjectID) Address() term.Term { return term.Const(term.Addr, uint64(id)<<columnBits) }

// ObjectOf is the object that a constant column belongs to.
func ObjectOf(column term.Term) ObjectID { return ObjectID(column.Uint() >> columnBits) }

// newest is the last object that an address may denote.
func newest(column term.Term) ObjectID {
	_, hi := column.Range().Unsigned()
	return ObjectID(hi >> columnBits)
}

// MayBeFresh reports whether an address may denote an allocation of the run.
func MayBeFresh(column term.Term) bool { return newest(column) >= firstFresh }

// MayBeLocal reports whether a word may be the address of a local.
func MayBeLocal(word term.Term) bool { return word.Sort() == term.Addr && newest(word) >= firstLocal }

// Statics gives the objects that exist before a run.
type Statics interface {
	// Object returns contents that nothing unknown can have changed, or nil.
	Object(id ObjectID) *Object
}

// Origin says where the value of a symbol comes from.
type Origin uint8

// The origins.
const (
	// Invented values stand for what the analysis has forgotten or does not know.
	Invented Origin = iota
	// Input values are the arguments of the entry point, and the memory before it.
	Input
	// Supplied values come from callbacks among the inputs.
	Supplied
)

// Meaning is what a symbol stands for.
type Meaning struct {
	Region *ir.Region
	Origin Origin
	// After is the event that a lazy cell gives the contents after; nil for the initial heap.
	After *Havoc
}

// Space is what all the heaps of one function's analysis share: symbols and the supply of addresses.
type Space struct {
	Table   *term.Table
	Statics Statics
	// Work counts the history entries and objects visited.
	Work int
	// Coarse makes a read of a large table at an unknown index give any of its values. Coarsened counts such reads.
	Coarse    bool
	Coarsened int
	// TracksShape turns Heap.Shape on.
	TracksShape bool

	nextFresh, nextLocal ObjectID
	fixed                ObjectID // see Fix
	meanings             map[*term.Symbol]Meaning
	lazy                 map[lazyKey]*term.Symbol
	cells                map[term.Term]Change
	tables               map[*history]*coarseTable
	foreign              map[term.Term]bool
	reads                map[readKey]term.Term
	protected            map[term.Term]Protection
	texts                map[string]*Object  // see literal
	ownCode              map[*ir.Region]bool // regions in which the run has stored functions or types of its own
}

type lazyKey struct {
	havoc  *Havoc // nil for the initial heap
	region *ir.Region
}

// NewSpace starts an address space. Statics may be nil.
func NewSpace(table *term.Table, statics Statics) *Space {
	return &Space{
		Table: table, Statics: statics, nextFresh: firstFresh, nextLocal: firstLocal,
		meanings: map[*term.Symbol]Meaning{}, lazy: map[lazyKey]*term.Symbol{},
		cells: map[term.Term]Change{}, tables: map[*history]*coarseTable{}, foreign: map[term.Term]bool{}, reads: map[readKey]term.Term{}, ownCode: map[*ir.Region]bool{},
	}
}

// Renew starts on another table, and forgets all that was said in the old one. Only heaps of constants stay of use.
func (sp *Space) Renew(table *term.Table) {
	old := *sp
	*sp = *NewSpace(table, old.Statics)
	sp.Work, sp.nextFresh, sp.nextLocal, sp.ownCode = old.Work, old.nextFresh, old.nextLocal, old.ownCode
}

// AllocateFrom makes the run's allocations static objects, starting at id. Initialisers run so.
func (sp *Space) AllocateFrom(id ObjectID) { sp.nextFresh = id }

// Mark is a moment in a run.
type Mark struct {
	fresh, local ObjectID
	symbols      int
}

// Mark returns the present moment.
func (sp *Space) Mark() Mark { return Mark{sp.nextFresh, sp.nextLocal, sp.Table.SymbolCount()} }

// Precedes reports whether the object was allocated after the mark.
func (m Mark) Precedes(id ObjectID) bool { return id >= m.local || m.fresh <= id && id < firstLocal }

// Knows reports whether all the symbols of t were there at the mark.
func (m Mark) Knows(t term.Term) bool { return t.OlderThan(m.symbols) }

// Names reports whether a column could be named at the mark: it is no later symbol's, nor a later allocation's.
func (m Mark) Names(column term.Term) bool {
	return m.Knows(column) && (!column.IsConst() || !m.Precedes(ObjectOf(column)))
}

// horizon is a bound above all allocations so far and, by more than a field offset, below all later ones.
func (sp *Space) horizon() ObjectID {
	sp.Fix()
	sp.nextFresh += 8
	return max(sp.nextFresh-8, StaticLimit)
}

// Var makes an unknown word. If it is an address, it may denote an allocation made so far only if fresh is set.
func (sp *Space) Var(name string, r *ir.Region, origin Origin, fresh bool) term.Term {
	limit := StaticLimit
	if fresh && r.Sort == term.Addr {
		limit = sp.horizon()
	}
	return sp.symbol(name, r, origin, limit).Of()
}

// Cell makes an unknown word for a cell that a loop changes.
func (sp *Space) Cell(cell Change, fresh bool) term.Term {
	word := sp.Var(cell.Region.Name, cell.Region, Invented, fresh || cell.Fresh)
	if !word.IsConst() {
		sp.cells[word] = cell
	}
	return word
}

// CellOf returns the cell that a word was made for, if any.
func (sp *Space) CellOf(word term.Term) (cell Change, ok bool) {
	cell, ok = sp.cells[word]
	return cell, ok
}

// Contents makes a symbol that stands for a region in a heap that is yet to be chosen.
func (sp *Space) Contents(r *ir.Region) *term.Symbol {
	sp.fixed = firstLocal
	return sp.symbol(r.Name, r, Invented, firstLocal-1)
}

func (sp *Space) symbol(name string, r *ir.Region, origin Origin, limit ObjectID) *term.Symbol {
	values := term.Full(r.Sort)
	switch r.Role {
	case ir.Length, ir.Row:
		values = term.Unsigned(r.Sort, 0, min(cmp.Or(r.Limit, ir.MaxLength), r.Sort.Mask()>>1))
	case ir.Code, ir.Tag:
		values = term.Unsigned(r.Sort, 0, 1<<62)
	case ir.Reference:
		values = term.Unsigned(r.Sort, 0, limit.Address().Uint())
	case ir.Storage, ir.Text:
		// No program can tell an input's empty storage from nil. What a loop has forgotten
		// must be able to be nil, though: an invariant may say that it is what it was.
		if values = term.Unsigned(r.Sort, 0, limit.Address().Uint()); origin == Input {
			values = term.Unsigned(r.Sort, MaxColumns, limit.Address().Uint())
		}
	}
	s := sp.Table.Symbol(name, values)
	sp.meanings[s] = Meaning{Region: r, Origin: origin}
	return s
}

// lazyCell is the unknown content of a location, initially or after a havoc.
func (sp *Space) lazyCell(after *Havoc, r *ir.Region, column, row term.Term) term.Term {
	key := lazyKey{after, r}
	s := sp.lazy[key]
	if s == nil {
		origin, name, limit := Input, "LI:", StaticLimit
		if after != nil {
			if origin, name, limit = after.Origin, "havoc:", after.Horizon; after.ownCode[r] {
				origin = Invented
			}
		}
		s = sp.symbol(name+r.Name, r, origin, limit)
		// An object that only a forgotten address denotes may point to any object as old as itself.
		s.AsOldAsOwner = r.Sort == term.Addr
		sp.lazy[key], sp.meanings[s] = s, Meaning{r, origin, after}
	}
	return s.Of(column, row)
}

// Initial is the lazy cell for a location of the heap before the run.
func (sp *Space) Initial(r *ir.Region, column, row term.Term) term.Term {
	return sp.lazyCell(nil, r, column, row)
}

// Meaning explains a symbol of this space; for any other, Region is nil.
func (sp *Space) Meaning(s *term.Symbol) Meaning { return sp.meanings[s] }

// Foreign reports whether t is a word that the caller of the entry point
// controls: an argument, a callback's result, or a cell that one leads to.
func (sp *Space) Foreign(t term.Term) bool {
	for t.Op() == term.OpField {
		t = t.Arg(0)
	}
	if t.Op() != term.OpApp {
		return false
	}
	foreign, ok := sp.foreign[t]
	if !ok {
		foreign = sp.meanings[t.Symbol()].Origin != Invented && (len(t.Args()) == 0 || sp.Foreign(t.Arg(0)))
		sp.foreign[t] = foreign
	}
	return foreign
}

// OwnCode reports whether a Code or Tag word may be one that no caller supplied.
func (sp *Space) OwnCode(word term.Term) bool {
	return slices.ContainsFunc(term.Leaves(word), func(leaf term.Term) bool { return leaf != term.Int(0) && !sp.Foreign(leaf) })
}
