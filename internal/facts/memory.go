package facts

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// field tells columns apart: two that differ never select the same one. The zero field is none.
type field struct {
	term.Field
	// selector is nil for a private variable, which has a name of its own.
	selector *term.Field
}

var (
	element = fieldOf(term.Element)
	// anyField is that of a constant address, which may be of any field.
	anyField = field{Field: term.Field{Name: "?"}}
)

func fieldOf(f *term.Field) field { return field{*f, f} }

// slot is the kind of word that an access is to.
type slot struct {
	Region *ir.Region
	Field  field
	Place  *ir.Place // may be nil
}

func slotOf(region *ir.Region, column *value, place *ir.Place) slot {
	at := slot{Region: region, Place: place}
	switch {
	case place != nil && place.Field != nil:
		at.Field = fieldOf(place.Field)
	case place != nil && place.Private:
		at.Field = field{Field: term.Field{Name: place.Name}}
	case column.kind == part:
		at.Field = column.slot.Field
	case column.kind == constant:
		at.Field = anyField
	}
	return at
}

func (a slot) isPrivate() bool { return a.Place != nil && a.Place.Private }

// isLasting reports whether no code changes a word once others can get at it.
func (a slot) isLasting() bool { return a.Region.Immutable || a.Place != nil && a.Place.Final }

// stays reports whether a word tells if its value is nil, and no other code makes it so.
func (a slot) stays() bool {
	return a.isPrivate() && a.Place.Stays && a.Region.Nullable()
}

// overlaps reports whether two accesses may be to the same word, going by their kinds alone.
func (a slot) overlaps(b slot) bool {
	switch {
	case a.Region != b.Region:
		return false
	case a.Field == anyField || b.Field == anyField:
		return true
	case a.Field == field{}:
		return !b.isPrivate()
	case b.Field == field{}:
		return !a.isPrivate()
	}
	return a.Field == b.Field
}

// cell is a word of memory whose value is known.
type cell struct {
	slot
	column, row, word *value
	// before is what a lock held before the function changed it, for as long as it has not changed it back.
	before *value
}

// maxCells bounds those of a state. The oldest go first.
const maxCells = 80

func (s *state) findCell(region *ir.Region, column, row *value) int {
	return slices.IndexFunc(s.cells, func(c cell) bool { return c.column == column && c.row == row && c.Region == region })
}

func (s *state) remember(c cell) {
	if len(s.cells) >= maxCells {
		oldest := max(0, slices.IndexFunc(s.cells, func(c cell) bool { return c.before == nil }))
		s.lose(s.cells[oldest])
		s.cells = slices.Delete(s.cells, oldest, oldest+1)
	}
	s.cells = append(s.cells, c)
}

// lose accounts for a cell that is dropped: a lock that was changed can no longer be seen to be changed back.
func (s *state) lose(c cell) {
	if c.before != nil {
		s.written = s.written.with(c.slot)
	}
}

func (s *state) dropCells(drops func(cell) bool) {
	s.cells = slices.DeleteFunc(s.cells, func(c cell) bool {
		dropped := drops(c)
		if dropped {
			s.lose(c)
		}
		return dropped
	})
}

// load reads a word. One that the function cannot have changed is an input, if its address is.
func (s *state) load(at slot, column, row *value) *value {
	if i := s.findCell(at.Region, column, row); i >= 0 {
		return s.cells[i].word
	}
	var word *value
	switch address := column.input && row.input; {
	case address && !s.written.changes(at) && !s.holdsLockLike(at), at.Region.Immutable && column.root().kind != object:
		word = s.table.intern(shape{kind: loaded, sort: at.Region.Sort, args: [3]*value{column, row}, slot: at}, boundsOf(at.Region))
	default:
		word = s.table.anyIn(at.Region)
		word.slot, word.ofOwnArray = at, column.root().kind == object && row.kind != constant
		word.foreign = column.isForeign() && !at.isPrivate()
	}
	if at.Region.Nullable() && word.origins == nil {
		word.origins = originsAt(at.Place, word)
	}
	if !word.input || !at.isLasting() {
		s.remember(cell{slot: at, column: column, row: row, word: word})
	}
	return word
}

func (s *state) holdsLockLike(at slot) bool {
	return at.Region.Kept && slices.ContainsFunc(s.cells, func(c cell) bool { return c.before != nil })
}

// originsAt are those of a nullable word that comes out of a place, which may be nil.
func originsAt(place *ir.Place, word *value) []origin {
	var o origin
	if place != nil && place.Filled {
		o.place = place
	}
	if word.input {
		o.input = word
	}
	if o == (origin{}) {
		return nil
	}
	return []origin{o}
}

func (s *state) store(at slot, column, row, word *value) {
	escape(word)
	stored, old := cell{slot: at, column: column, row: row, word: word}, (*value)(nil)
	if i := s.findCell(at.Region, column, row); i >= 0 {
		old, stored.before = s.cells[i].word, s.cells[i].before
		s.cells = slices.Delete(s.cells, i, i+1)
	}
	s.dropCells(func(c cell) bool {
		mayAlias := c.overlaps(at) && !s.areApart(c.column, c.row, column, row)
		if !mayAlias || !at.Region.Kept {
			return mayAlias && c.word != word
		}
		// Two locks are apart if they differ. Of two that have been changed, the later was shown to be.
		return (stored.before == nil || c.before == nil) && (old == nil || !s.areDifferent(old, c.word))
	})
	switch {
	case column.isPrivate() || at.Region.Immutable:
	case !at.Region.Kept || old == nil:
		s.written = s.written.with(at)
	case stored.before == nil:
		stored.before = old
	case s.isTrue(s.table.equal(stored.before, word)):
		stored.before = nil
	}
	s.remember(stored)
}

// overwrite stands for a change to any rows of a column.
func (s *state) overwrite(at slot, column *value) {
	s.dropCells(func(c cell) bool { return c.overlaps(at) && !columnsApart(c.column, column) })
	if !column.isPrivate() && !at.Region.Immutable {
		s.written = s.written.with(at)
	}
}

// undergo forgets what other code may have written.
func (s *state) undergo(w writes) {
	if !w.isEmpty() {
		isChanged := func(c cell) bool { return !c.column.isPrivate() && w.changes(c.slot) }
		var stayed []cell
		for _, c := range s.cells {
			if c.stays() && isChanged(c) && s.isNonZero(c.word) {
				c.word = s.table.anyIn(c.Region)
				c.word.slot, c.word.bounds.Lo = c.slot, one
				stayed = append(stayed, c)
			}
		}
		s.dropCells(isChanged)
		s.cells = append(s.cells, stayed...)
		s.written = s.written.union(w)
	}
}

func (s *state) areDifferent(a, b *value) bool { return s.settles(s.table.equal(a, b), false, 1) }

func (s *state) areApart(column, row, otherColumn, otherRow *value) bool {
	return columnsApart(column, otherColumn) || row != otherRow && s.areDifferent(row, otherRow)
}

func columnsApart(a, b *value) bool {
	if a == b {
		return false
	}
	x, y := a.root(), b.root()
	isOlder := func(allocation, other *value) bool {
		return allocation.kind == object && (!allocation.escaped || other.input || other.kind == object)
	}
	if x != y && (isOlder(x, y) || isOlder(y, x) || x.kind == constant && y.kind == constant) {
		return true
	}
	for ; a.kind == part && b.kind == part; a, b = a.args[0], b.args[0] {
		if a.slot.Field != b.slot.Field {
			return true
		} else if a.slot.Field == element {
			break // an array may be an element itself
		}
	}
	return false
}
