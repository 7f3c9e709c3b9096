package input

import (
	"cosym/internal/heap"
	"cosym/internal/lang/cil/layout"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// Memory is what a concrete run has left.
type Memory struct {
	World
	Layouts *layout.Table
	Heap    *heap.Heap
	objects map[term.Term]*Value
}

// Value reads a value from its words, with all its fields, for showing it.
func (m *Memory) Value(t *types.Type, words []term.Term) *Value {
	switch {
	case t.IsScalar():
		return &Value{Type: t, Bits: words[0].Uint()}
	case t.IsReference() && words[0] != term.Nil:
		return m.object(words[0])
	case t.IsSpan() && len(words) == 3:
		return m.array(&Value{Type: t, Extents: []int{int(words[2].Int())}}, words[0], words[1].Int())
	case !t.IsValue() || t.IsNullable() && words[0] == term.False:
		return &Value{Type: t, Default: true}
	case t.Is("System.Decimal"):
		return decimal(t, words[0].Uint(), words[1].Uint(), words[2].Uint(), words[3].Uint(), words[4].Uint())
	case t.IsNullable():
		return m.Value(t.Args[0], words[1:])
	}
	v := &Value{Type: t}
	for _, f := range t.InstanceFields() {
		slot := m.Layouts.SlotOf(f)
		v.Steps = append(v.Steps, Step{Field: f, Args: []*Value{m.Value(f.Type(), words[slot.First:slot.First+len(slot.Cells)])}})
	}
	return v
}

func (m *Memory) load(l *layout.Layout, column term.Term, row int64) (words []term.Term) {
	for _, c := range l.Cells {
		words = append(words, m.Heap.Read(c.Region, term.Const(term.Addr, columnOf(c, column.Uint())), term.Int(row*c.Scale+c.Row)))
	}
	return words
}

// Field reads a field of an object.
func (m *Memory) Field(f *types.Field, object term.Term) *Value {
	return m.Value(f.Type(), m.fieldWords(f, object))
}

func (m *Memory) fieldWords(f *types.Field, object term.Term) []term.Term {
	slot := m.Layouts.SlotOf(f)
	return m.load(slot.Layout, term.FieldOf(object, slot.Selector), 0)
}

// TypeAt is the type of an object.
func (m *Memory) TypeAt(object term.Term) *types.Type {
	return m.TypeOf(m.TypeByID(m.Heap.Read(layout.Tag, object, term.Int(0)).Uint()))
}

func (m *Memory) array(v *Value, column term.Term, first int64) *Value {
	elem := ElementType(v.Type)
	for i := range v.length() {
		if element := m.Value(elem, m.load(m.Layouts.Of(elem), column, first+int64(i))); !element.isZero() {
			v.Elements = append(v.Elements, Element{i, element})
		}
	}
	return v
}

func (m *Memory) object(address term.Term) *Value {
	if m.objects == nil {
		m.objects = map[term.Term]*Value{}
	} else if known := m.objects[address]; known != nil && !known.Type.Is("System.String") {
		return known
	}
	t, length := m.TypeAt(address), m.Heap.Read(layout.Length, address, term.Int(0)).Int()
	v := &Value{Type: t, shown: true}
	switch m.objects[address] = v; {
	case t.Is("System.String"):
		for i := range length {
			v.Text = append(v.Text, uint16(m.Heap.Read(layout.Text, address, term.Int(i)).Uint()))
		}
	case t.IsArray():
		if v.Extents = []int{int(length)}; t.Rank > 0 {
			v.Extents = nil
			for i := range int64(t.Rank) {
				v.Extents = append(v.Extents, int(m.Heap.Read(layout.Extent, address, term.Int(i)).Int()))
			}
		}
		m.array(v, address, 0)
	case t.IsValue():
		*v = *m.Value(t, m.load(m.Layouts.Of(t), address, 0))
	case layout.IsList(t):
		items := m.fieldWords(t.Field("_items"), address)[0]
		for i := range m.fieldWords(t.Field("_size"), address)[0].Int() {
			v.Steps = append(v.Steps, Step{Method: t.Find("Add", 1), Args: []*Value{m.Value(t.Args[0], m.load(m.Layouts.Of(t.Args[0]), items, i))}})
		}
	default:
		for f := range t.ObjectFields {
			if !f.Library {
				v.Steps = append(v.Steps, Step{Field: f, Args: []*Value{m.Field(f, address)}})
			}
		}
	}
	return v
}
