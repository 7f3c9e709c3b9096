package layout

import (
	"go/types"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// Part is one column of a map.
type Part struct {
	Region   *ir.Region
	Selector *term.Field
}

// Map is the columns of a map object. Each key has a number, equal for equal
// keys, and each insertion has a slot in a log, which iteration goes by.
type Map struct {
	Len, Slots    Part   // in row 0
	Present, Slot Part   // by the key's number
	Value         []Part // by the key's number
	Number        Part   // by slot
	Key           []Part // by slot
}

// Map returns the layout of the object that a map refers to.
func (tb *Table) Map(t *types.Map) *Map {
	name, columns := Shape(t), uint64(0)
	part := func(what, format string, sort term.Sort, role ir.Role) Part {
		columns++
		return Part{
			tb.Region(name+" "+what, format, sort, role, false),
			tb.Selector("map", term.Field{Name: "#" + what, Offset: columns}),
		}
	}
	words := func(what string, of types.Type) (parts []Part) {
		for _, w := range tb.Of(of).Words {
			parts = append(parts, part(what+" "+w.Mutable.Name, w.Mutable.Format, w.Mutable.Sort, w.Mutable.Role))
		}
		return parts
	}
	return &Map{
		Len: part("len", "len(%s)", term.I64, ir.Length), Slots: part("slots", "", term.I64, ir.Length),
		Present: part("present", "", term.Bool, ir.Scalar), Slot: part("slot", "", term.I64, ir.Scalar),
		Value: words("value", t.Elem()), Number: part("number", "", term.I64, ir.Scalar), Key: words("key", t.Key()),
	}
}
