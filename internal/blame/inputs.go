package blame

import (
	"slices"
	"strings"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// Inputs are the symbolic arguments of an entry point, and the memory that they reach. It names terms as the source does.
type Inputs struct {
	*check.Entry
	Machine *exec.Machine
	Args    []term.Term // one for each of the Params
	// Naming, if not nil, replaces SourceName in Text, to name more than the inputs.
	Naming func(term.Term) string
}

// ofInputs reports whether a term is short, and speaks only of what the caller knows.
func (in *Inputs) ofInputs(t term.Term) bool {
	size := 0
	for work := []term.Term{t}; len(work) > 0; size++ {
		t := work[len(work)-1]
		if size > 48 || t.Op() == term.OpIte || t.Op() == term.OpApp && !in.Machine.Space.Foreign(t) {
			return false
		}
		work = append(work[:len(work)-1], t.Args()...)
	}
	return true
}

// input names a word of the inputs, or alludes to one that is reached in a way that the caller does not know.
func (in *Inputs) input(word term.Term) string {
	if in.ofInputs(word) {
		return in.Text(word)
	}
	return "what it follows in its arguments"
}

// RegionOf is the region that an unknown was read from, or a plain one.
func (in *Inputs) RegionOf(t term.Term) *ir.Region {
	if region := in.Machine.Space.Meaning(t.Symbol()).Region; region != nil {
		return region
	}
	return ir.Plain(t.Sort())
}

// Text writes a term with the inputs named as in the source.
func (in *Inputs) Text(t term.Term) string {
	if in.Naming != nil {
		return term.Printer{Name: in.Naming}.Print(t)
	}
	return term.Printer{Name: in.SourceName}.Print(t)
}

// SourceName spells a term that the source has a name for, and is empty for any other.
func (in *Inputs) SourceName(t term.Term) string {
	switch t.Op() {
	case term.OpZExt, term.OpSExt:
		if inner := t.Arg(0); inner.Op() == term.OpApp {
			return in.Text(inner)
		}
	case term.OpSum:
		// A length plus the spare room is a capacity.
		if atoms, coefs, constant := t.Linear(); len(atoms) == 2 && coefs[0] == 1 && coefs[1] == 1 && constant == 0 {
			if name, ok := strings.CutSuffix(in.Text(atoms[1]), "-"+in.Text(atoms[0])+")"); ok {
				return name[1:]
			}
		}
	case term.OpApp:
		if in.Machine.Solver.Axioms.Defines(t) {
			return in.Machine.Solver.Axioms.Spell(t, in.Text)
		}
		if call, word, ok := strings.Cut(t.Symbol().Name, "()."); ok && len(t.Args()) == 0 && (word == "0" || in.RegionOf(t).Format != "") {
			return in.RegionOf(t).Word(call + "()")
		}
		if len(t.Args()) == 2 && in.ofInputs(t) {
			if region, object := in.RegionOf(t), t.Arg(0); region.Immutable && strings.HasPrefix(region.Format, "%s.") {
				if object.Field() == term.Element { // a property of a whole array
					object = object.Arg(0)
				}
				if object.Field() == nil {
					return region.Word(in.Text(object))
				}
			}
			name := in.RegionOf(t).Word(in.Place(t.Arg(0), t.Arg(1), in.RegionOf(t).Immutable))
			if in.Machine.Space.Meaning(t.Symbol()).Origin == heap.Supplied {
				return "afterCallback(" + name + ")" // its value on entry would not be enough
			}
			return name
		}
	}
	return ""
}

// Place names the variable at a location.
func (in *Inputs) Place(column, row term.Term, text bool) string {
	field := column.Field()
	switch {
	case field == nil && !text:
		return "*" + in.Text(column)
	case field == nil:
		return in.Text(column) + in.Subscript(row)
	case field == term.Element && column.Arg(0).Field() != nil:
		return in.Place(column.Arg(0), term.Int(0), text) + in.Subscript(row)
	case field == term.Element:
		return in.Text(column.Arg(0)) + in.Subscript(row)
	}
	owner := strings.TrimPrefix(in.Place(column.Arg(0), row, false), "*")
	if strings.HasPrefix(field.Name, "#") { // a part of the representation, with no name in the source
		return owner
	}
	return owner + "." + field.Name
}

// Subscript drops from a row the offset of the slice that it is in.
func (in *Inputs) Subscript(row term.Term) string {
	atoms, coefs, _ := row.Linear()
	for i, atom := range atoms {
		if in.RegionOf(atom).Role == ir.Row {
			row = term.Sub(row, term.Binary(term.OpMul, atom, term.Int(int64(coefs[i]))))
		}
	}
	return "[" + in.Text(row) + "]"
}

// Hidden reports whether a cell is part of an input that callers cannot set.
func (in *Inputs) Hidden(cell term.Term) bool {
	if i := slices.Index(in.Args, cell); i >= 0 {
		return in.Params[i].Hidden
	}
	if len(cell.Args()) == 0 || !in.Machine.Space.Foreign(cell) {
		return false
	}
	for column := cell.Arg(0); column.Field() != nil; column = column.Arg(0) {
		if column.Field().Hidden {
			return true
		}
	}
	return false
}

// isInHiddenList reports whether a cell is an element of a slice or a map that callers cannot get at.
// No zero value has one, so a nil there is one that its package has stored.
func (in *Inputs) isInHiddenList(cell term.Term) bool {
	if len(cell.Args()) != 2 {
		return false
	}
	list := cell.Arg(0)
	for list.Field() != nil && (list.Field() == term.Element || strings.HasPrefix(list.Field().Name, "#")) {
		list = list.Arg(0)
	}
	return list.Field() == nil && in.Hidden(list)
}

// IsShown leaves out the words that only represent a value, such as the spare room of a slice.
func IsShown(r *ir.Region) bool {
	return r.Role != ir.Row && (!strings.Contains(r.Format, "(") || strings.HasPrefix(r.Format, "len("))
}
