// Package layout spreads Go's values over the IR's words and columns.
//
//	bool, numbers     one word; two for a complex number
//	pointer           column, row
//	string            column, row, length; the bytes are immutable
//	slice             column, row, length, capacity less length, and whether it was made
//	map, channel      column
//	func              code, environment
//	interface         tag, column, row: a pointer itself, or the address of a record
//	struct            the words of its fields
//	array             the column of an immutable copy
//
// Any words in range are a valid slice, so an unknown one needs no constraint.
//
// In memory a struct field has columns of its own and an array element a row, so
// an array is stored flat. A record, which is never addressed into, instead
// keeps the words of a value as they are, one in each column.
package layout

import (
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// The positions of the words of strings and slices. Pointers have the first two.
const (
	Column = iota
	Row
	Len
	Spare
	Made
)

// Word is one scalar of a value.
type Word struct {
	Mutable, Immutable *ir.Region
	Path               string // the selectors that lead to it in a struct, such as ".Min.X"
	Hidden             bool   // some of them are unexported
}

// In is the word's region in immutable memory, or else in mutable memory.
func (w Word) In(immutable bool) *ir.Region {
	if immutable {
		return w.Immutable
	}
	return w.Mutable
}

// Layout describes one type.
type Layout struct {
	Type    types.Type // the underlying type
	Words   []Word
	Columns uint64
	Rows    int64   // that a value takes in each of its columns
	Fields  []Field // of a struct
	Elem    *Layout // of an array
}

// Field is one field of a struct.
type Field struct {
	*Layout
	Selector *term.Field
	First    int // its first word
}

// Table holds the layouts of a program. It is not safe for concurrent use.
type Table struct {
	Sizes   types.Sizes
	layouts typeutil.Map
	regions map[string]*ir.Region
	fields  map[fieldKey]*term.Field
}

type fieldKey struct {
	owner string
	term.Field
}

// NewTable returns an empty table.
func NewTable(sizes types.Sizes) *Table {
	return &Table{Sizes: sizes, regions: map[string]*ir.Region{}, fields: map[fieldKey]*term.Field{}}
}

// Of returns the layout of t.
func (tb *Table) Of(t types.Type) *Layout {
	t = t.Underlying()
	l, ok := tb.layouts.At(t).(*Layout)
	if !ok {
		l = tb.build(t)
		tb.layouts.Set(t, l)
	}
	return l
}

// Regions lists the regions of the registers that hold a value of the types.
func (tb *Table) Regions(ts ...types.Type) []*ir.Region {
	var regions []*ir.Region
	for _, t := range ts {
		for _, w := range tb.Of(t).Words {
			regions = append(regions, w.Mutable)
		}
	}
	return regions
}

// Region interns a region by name.
func (tb *Table) Region(name, format string, sort term.Sort, role ir.Role, immutable bool) *ir.Region {
	if immutable {
		name = "const " + name
	}
	if tb.regions[name] == nil {
		tb.regions[name] = ir.NewRegion(name, sort, role, immutable)
		tb.regions[name].Format = format
	}
	return tb.regions[name]
}

// Text is the region of the bytes of strings.
func (tb *Table) Text() *ir.Region { return tb.Region("text", "", term.I8, ir.Scalar, true) }

// Selector interns a field of some kind of object.
func (tb *Table) Selector(owner string, f term.Field) *term.Field {
	key := fieldKey{owner, f}
	if tb.fields[key] == nil {
		tb.fields[key] = &f
	}
	return tb.fields[key]
}

// Slot selects the column of a record that holds its i-th word.
func (tb *Table) Slot(i int) *term.Field {
	return tb.Selector("record", term.Field{Name: fmt.Sprint("#", i), Offset: uint64(i)})
}

func (tb *Table) build(t types.Type) *Layout {
	l, name := &Layout{Type: t, Columns: 1, Rows: 1}, Shape(t)
	word := func(part, format string, sort term.Sort, role ir.Role) {
		l.Words = append(l.Words, Word{
			Mutable:   tb.Region(name+part, format, sort, role, false),
			Immutable: tb.Region(name+part, format, sort, role, true),
		})
	}
	pointer := func(role ir.Role) {
		word(".column", "", term.Addr, role)
		word(".row", "offset(%s)", term.I64, ir.Row)
	}
	switch t := t.(type) {
	case *types.Basic:
		switch info := t.Info(); {
		case info&types.IsString != 0:
			pointer(ir.Text)
			word(".len", "len(%s)", term.I64, ir.Length)
		case info&types.IsComplex != 0:
			word(".real", "real(%s)", tb.Sort(t), ir.Scalar)
			word(".imag", "imag(%s)", tb.Sort(t), ir.Scalar)
		case t.Kind() == types.UnsafePointer:
			pointer(ir.Reference)
		case t.Kind() != types.Invalid && t.Kind() != types.UntypedNil:
			word("", "", tb.Sort(t), ir.Scalar)
		}
	case *types.Pointer:
		pointer(ir.Reference)
		if column := l.Words[0]; !column.Mutable.Typed { // a region is shared, and other workers may be reading it
			column.Mutable.Typed, column.Immutable.Typed = true, true
		}
	case *types.Slice:
		pointer(ir.Storage)
		word(".len", "len(%s)", term.I64, ir.Length)
		word(".spare", "(cap(%[1]s)-len(%[1]s))", term.I64, ir.Length)
		word(".made", "made(%s)", term.Bool, ir.Scalar)
	case *types.Map, *types.Chan:
		word("", "", term.Addr, ir.Reference)
	case *types.Signature:
		word(".code", "", term.I64, ir.Code)
		word(".environment", "environment(%s)", term.Addr, ir.Storage)
	case *types.Interface:
		word(".tag", "", term.I64, ir.Tag)
		word(".column", "value(%s)", term.Addr, ir.Reference)
		word(".row", "offset(%s)", term.I64, ir.Row)
		if tag := l.Words[0]; t.NumMethods() == 0 && !tag.Mutable.Universal {
			tag.Mutable.Universal, tag.Immutable.Universal = true, true
		}
	case *types.Array:
		word(".copy", "", term.Addr, ir.Storage)
		l.Elem = tb.Of(t.Elem())
		l.Columns, l.Rows = l.Elem.Columns, t.Len()*l.Elem.Rows
	case *types.Struct:
		tb.addFields(l, name, slices.Collect(t.Fields()))
	case *types.Tuple:
		tb.addFields(l, name, slices.Collect(t.Variables()))
	default:
		panic(fmt.Sprintf("no layout for %s", t))
	}
	return l
}

func (tb *Table) addFields(l *Layout, owner string, fields []*types.Var) {
	var offset uint64
	for _, v := range fields {
		inner := tb.Of(v.Type())
		if isLockWord(v) {
			inner = tb.lockWord()
		}
		selector := tb.Selector(owner, term.Field{Name: v.Name(), Offset: offset, Hidden: !v.Exported()})
		l.Fields = append(l.Fields, Field{inner, selector, len(l.Words)})
		for _, w := range inner.Words {
			w.Path, w.Hidden = "."+v.Name()+w.Path, w.Hidden || selector.Hidden
			l.Words = append(l.Words, w)
		}
		offset += inner.Columns
	}
	if l.Columns = max(offset, 1); max(int(offset), len(l.Words)) >= 1<<15 {
		panic("a struct with more than 32,767 scalar fields is beyond cosym's limit")
	}
}

// Sort is the sort of a boolean or number, or of each half of a complex number.
func (tb *Table) Sort(t *types.Basic) term.Sort {
	t = types.Default(t).Underlying().(*types.Basic)
	switch {
	case t.Info()&types.IsBoolean != 0:
		return term.Bool
	case t.Info()&types.IsComplex != 0:
		return term.Sort(4 * tb.Sizes.Sizeof(t))
	}
	return term.Sort(8 * tb.Sizes.Sizeof(t))
}

// Cell is one column of values in memory, and one word in it.
type Cell struct {
	Word
	Path []*term.Field
	// Scale is the rows that it takes for each row of the value.
	Scale int64
}

// Cells lists the columns and words of a value in memory, for working on many rows at once.
func (l *Layout) Cells() []Cell {
	var cells []Cell
	nested := func(inner *Layout, selector *term.Field, scale int64) {
		for _, c := range inner.Cells() {
			cells = append(cells, Cell{c.Word, append([]*term.Field{selector}, c.Path...), c.Scale * scale})
		}
	}
	switch l.Type.(type) {
	case *types.Array:
		nested(l.Elem, term.Element, 1)
	case *types.Struct:
		for _, f := range l.Fields {
			nested(f.Layout, f.Selector, f.Rows)
		}
	default:
		for _, w := range l.Words {
			cells = append(cells, Cell{Word: w, Scale: 1})
		}
	}
	return cells
}
