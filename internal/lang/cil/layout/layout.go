// Package layout spreads the CLI's values over the IR's words and columns.
//
//	bool, numbers     one word; a float is its bits
//	object reference  a column
//	managed pointer   column, row
//	pointer           column, offset in bytes, and the Unit that the column holds
//	struct            the words of its fields
//
// An object's first column has its Tag. Each field has columns of its own, and each
// element of an array a row of the column that Elements selects, which also has the
// Length. Regions go by how a word is stored and not by its type, as verifiable
// code may see an int as a uint or as an enum.
package layout

import (
	"slices"

	"cosym/internal/ir"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

func region(name, format string, sort term.Sort, role ir.Role, immutable bool) *ir.Region {
	r := ir.NewRegion(name, sort, role, immutable)
	r.Format = format
	return r
}

// The regions of values.
var (
	Bool      = region("bool", "", term.Bool, ir.Scalar, false)
	Reference = region("object", "", term.Addr, ir.Reference, false)
	Column    = region("ref.column", "", term.Addr, ir.Storage, false)
	Row       = region("ref.row", "offset(%s)", term.I64, ir.Row, false)
	// SpanLength is the length in a span.
	SpanLength = region("span.length", "", term.I32, ir.Length, false)
	// Numbers has a region for each size in bytes.
	Numbers = map[int]*ir.Region{
		1: region("int8", "", term.I8, ir.Scalar, false), 2: region("int16", "", term.I16, ir.Scalar, false),
		4: region("int32", "", term.I32, ir.Scalar, false), 8: region("int64", "", term.I64, ir.Scalar, false),
	}
	unbounded = region("big", "", term.Integer, ir.Scalar, false)
	pointer   = []*ir.Region{
		region("pointer.column", "", term.Addr, ir.Reference, false),
		region("pointer.offset", "offset(%s)", term.I64, ir.Scalar, false),
		region("pointer.unit", "unit(%s)", term.I64, ir.Scalar, false),
	}
)

// MaxArray is .NET's Array.MaxLength. More is out of memory.
const MaxArray = 0x7fffffc7

func limited(r *ir.Region) *ir.Region {
	r.Limit = MaxArray
	return r
}

// The regions of what an object keeps for life.
var (
	Tag    = region("tag", "%s.GetType()", term.I64, ir.Tag, true)
	Length = limited(region("length", "%s.Length", term.I32, ir.Length, true))
	// Extent has a row for each dimension of an array that is no vector.
	Extent = region("extent", "extent(%s)", term.I32, ir.Length, true)
	// Text is the characters of a string.
	Text = region("text", "", term.I16, ir.Scalar, true)
	// Code and Target are a delegate's.
	Code   = region("delegate.code", "%s.Method", term.I64, ir.Code, true)
	Target = region("delegate.target", "%s.Target", term.Addr, ir.Reference, true)
)

// The parts of objects that are no fields.
var (
	Elements = term.Element
	Payload  = &term.Field{Name: "#value"}
)

// Cell is one word of a value. For a value at some row, it is at that row times Scale, plus Row.
type Cell struct {
	*ir.Region
	Path       []*term.Field
	Scale, Row int64
}

// Layout describes the values of a type, or the objects of a class.
type Layout struct {
	Cells       []Cell
	Size, Align int
	// Elastic says that the runtime makes it larger, to fit the processor's vectors.
	Elastic bool
	columns uint64
}

// Slot is where a field is.
type Slot struct {
	*Layout
	Selector *term.Field
	First    int // its first word in its struct
	// Repeat is how many of it an inline array or a fixed buffer has, and otherwise 1.
	Repeat int64
}

// Table holds the layouts of a program. It is not safe for concurrent use.
type Table struct {
	values, objects map[*types.Type]*Layout
	slots           map[*types.Field]Slot
	selectors       map[selectorKey]*term.Field
	depth           int
}

// selectorKey lets instances of a generic type that are laid out alike share their selectors.
type selectorKey struct {
	def    *types.Def
	row    md.Token
	offset uint64
}

// NewTable returns an empty table.
func NewTable() *Table {
	return &Table{
		values: map[*types.Type]*Layout{}, objects: map[*types.Type]*Layout{},
		slots: map[*types.Field]Slot{}, selectors: map[selectorKey]*term.Field{},
	}
}

func plain(size int, regions ...*ir.Region) *Layout {
	l := &Layout{Size: size, Align: max(size, 1), columns: 1}
	for _, r := range regions {
		l.Cells = append(l.Cells, Cell{Region: r, Scale: 1})
	}
	return l
}

// Of is the layout of the values of a type.
func (tb *Table) Of(t *types.Type) *Layout {
	l := tb.values[t]
	if l != nil {
		return l
	}
	switch kind := t.Underlying().Kind; {
	case kind == md.Void:
		l = plain(0)
	case kind == md.Boolean:
		l = plain(1, Bool)
	case kind.Size() > 0:
		l = plain(kind.Size(), Numbers[kind.Size()])
	case kind == md.Pointer:
		l = plain(8, pointer...)
	case kind == md.ByRef || t.Is("System.ByReference`1"):
		l = plain(8, Column, Row)
	case t.Is("Cosym.Big"):
		l = plain(8, unbounded)
	case t.IsReference():
		l = plain(8, Reference)
	default:
		l = tb.withFields(t)
	}
	tb.values[t] = l
	return l
}

// Regions lists those of the registers that hold values of the types.
func (tb *Table) Regions(ts ...*types.Type) (regions []*ir.Region) {
	for _, t := range ts {
		for _, c := range tb.Of(t).Cells {
			regions = append(regions, c.Region)
		}
	}
	return regions
}

// SlotOf finds an instance field.
func (tb *Table) SlotOf(f *types.Field) Slot {
	if tb.withFields(f.Owner); tb.slots[f].Layout == nil {
		md.Fail("the field %s.%s, which shares its bytes with another,", f.Owner, f.Name)
	}
	return tb.slots[f]
}

const (
	maxCells = 4096
	maxDepth = 100
)

func roundUp(n, to int) int { return (n + to - 1) / to * to }

// withFields lays out a struct or a class. The first column has no field, so that none is taken for an array's elements.
func (tb *Table) withFields(t *types.Type) *Layout {
	if l := tb.objects[t]; l != nil {
		return l
	}
	defer func() { tb.depth-- }()
	if tb.depth++; tb.depth > maxDepth {
		md.Fail("%s, which contains itself,", t)
	}
	l, packing, declared := &Layout{Align: 1, columns: 1}, 8, 0
	if !t.IsValue() && t.Base() != nil {
		l.columns = tb.withFields(t.Base()).columns
	}
	for _, row := range t.Def.Where(md.LayoutParent, t.Def.Row) {
		if declared = int(t.Def.Number(row, md.LayoutSize)); t.Def.Number(row, md.LayoutPacking) != 0 {
			packing = int(t.Def.Number(row, md.LayoutPacking))
		}
	}
	fields := t.InstanceFields()
	for _, f := range fields {
		inner := tb.fieldLayout(f)
		repeat, align, start := repeats(t, len(fields), declared, inner), min(inner.Align, packing), explicitOffset(f)
		if start < 0 {
			start = roundUp(l.Size, align)
		}
		l.Elastic = l.Elastic || inner.Elastic || t.Def.Name == "System.Numerics.Vector`1"
		l.Size, l.Align = max(l.Size, start+inner.Size*int(repeat)), max(l.Align, align)
		if tb.overlaps(f, fields) {
			continue
		} else if int64(len(l.Cells))+repeat*int64(len(inner.Cells)) > maxCells || l.columns+inner.columns >= 1<<15 {
			md.Fail("%s, which is so large,", t)
		}
		slot := Slot{inner, tb.selector(f, l.columns), len(l.Cells), repeat}
		tb.slots[f], l.columns = slot, l.columns+inner.columns
		for i := range repeat {
			for _, c := range inner.Cells {
				l.Cells = append(l.Cells, Cell{c.Region, append([]*term.Field{slot.Selector}, c.Path...), c.Scale * repeat, i*c.Scale + c.Row})
			}
		}
	}
	l.Size = max(roundUp(l.Size, l.Align), declared, 1)
	tb.objects[t] = l
	return l
}

func (tb *Table) fieldLayout(f *types.Field) *Layout {
	if f.Name == "_length" && f.Owner.IsSpan() || f.Name == "_size" && IsList(f.Owner) {
		return plain(4, SpanLength)
	}
	return tb.Of(f.Type())
}

// IsList reports whether the type is a List, whose hidden fields an input can be given by adding elements.
func IsList(t *types.Type) bool { return t.Is("System.Collections.Generic.List`1") }

// Hidden reports whether callers cannot choose the value of a field.
func Hidden(f *types.Field) bool {
	return !f.Settable() && !f.Owner.IsSpan() && !f.Owner.IsNullable() && !IsList(f.Owner) && !f.Owner.Is("System.Decimal")
}

func (tb *Table) selector(f *types.Field, offset uint64) *term.Field {
	key := selectorKey{f.Owner.Def, f.Row, offset}
	if tb.selectors[key] == nil {
		tb.selectors[key] = &term.Field{Name: SourceName(f), Offset: offset, Hidden: Hidden(f)}
	}
	return tb.selectors[key]
}

// SourceName is the name of a field, or of the automatic property that it belongs to.
func SourceName(f *types.Field) string {
	if setter := f.Setter(); setter != nil {
		return setter.Name[len("set_"):]
	}
	return f.Name
}

func repeats(t *types.Type, fields, declaredSize int, inner *Layout) int64 {
	if fields != 1 || !t.IsValue() {
		return 1
	} else if arguments, inline := t.Def.Attribute(t.Def.Row, "InlineArrayAttribute"); inline {
		return int64(md.Bits(arguments, 4))
	} else if _, fixed := t.Def.Attribute(t.Def.Row, "UnsafeValueTypeAttribute"); fixed {
		return int64(max(declaredSize/max(inner.Size, 1), 1))
	}
	return 1
}

// explicitOffset is -1 for a field that has none.
func explicitOffset(f *types.Field) int {
	for _, row := range f.Where(md.OffsetField, f.Row) {
		return int(f.Number(row, md.OffsetValue))
	}
	return -1
}

func (tb *Table) overlaps(f *types.Field, fields []*types.Field) bool {
	start := explicitOffset(f)
	return start >= 0 && slices.ContainsFunc(fields, func(other *types.Field) bool {
		return other != f && explicitOffset(other) < start+tb.Of(f.Type()).Size && start < explicitOffset(other)+tb.Of(other.Type()).Size
	})
}

// Unit names what a column holds, for a pointer into it: the size of a number, and otherwise a hash.
func (tb *Table) Unit(t *types.Type) int64 {
	switch kind := t.Underlying().Kind; {
	case kind != md.Boolean && kind.Size() > 0:
		return int64(kind.Size())
	case t.IsReference():
		return int64(Reference.ID)
	case kind == md.Pointer:
		return int64(pointer[0].ID)
	}
	return int64(ir.Hash([]byte(t.Underlying().Key)))
}
