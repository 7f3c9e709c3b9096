package check

import (
	"slices"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// unsaid stands for a precondition that has no short form.
const unsaid = "its arguments are valid"

// precondition words what a caller must ensure to avoid the failures for which it is to blame.
func (a *analysis) precondition(s *suspect) string {
	var parts []string
	for _, f := range s.failures {
		var needed []string
		for _, r := range rules {
			blame, texts := r(a, f)
			if needed = append(needed, texts...); blame == term.True {
				needed = texts
				break
			}
		}
		for _, text := range needed {
			if !slices.Contains(parts, text) {
				parts = append(parts, text)
			}
		}
	}
	return strings.Join(parts, " and ")
}

// avoidance is a condition on the inputs under which a failure cannot happen.
func (a *analysis) avoidance(f *exec.Failure) string {
	if kind := f.Site.Failure; isBounds(kind) && a.ofInputs(f.Operands[0]) && a.ofInputs(f.Operands[1]) && !hopeless(f) {
		index, limit, order := a.text(f.Operands[0]), a.text(f.Operands[1]), " <= "
		if kind == ir.IndexBounds {
			order = " < "
		}
		if !f.Operands[0].Range().NonNegative() {
			index = "0 <= " + index
		}
		return index + order + limit
	}
	if conditions := f.Path.Since(a.start); len(conditions) > 0 && a.ofInputs(conditions[len(conditions)-1]) {
		return a.text(term.Not(conditions[len(conditions)-1]))
	}
	return unsaid
}

// hopeless reports whether no argument can be within the bounds, so that a caller must avoid the whole path.
func hopeless(f *exec.Failure) bool {
	index, limit := f.Operands[0], f.Operands[1]
	return limit.IsConst() && (index.IsConst() || f.Site.Failure == ir.IndexBounds && limit.Uint() == 0)
}

// ofInputs reports whether a term is short, and speaks only of what the caller knows.
func (a *analysis) ofInputs(t term.Term) bool {
	size := 0
	for work := []term.Term{t}; len(work) > 0; size++ {
		t := work[len(work)-1]
		if size > 48 || t.Op() == term.OpIte || t.Op() == term.OpApp && !a.machine.Space.Foreign(t) {
			return false
		}
		work = append(work[:len(work)-1], t.Args()...)
	}
	return true
}

// input names a word of the inputs, or alludes to one that is reached in a way that the caller does not know.
func (a *analysis) input(word term.Term) string {
	if a.ofInputs(word) {
		return a.text(word)
	}
	return "what it follows in its arguments"
}

func (a *analysis) regionOf(t term.Term) *ir.Region {
	if region := a.machine.Space.Meaning(t.Symbol()).Region; region != nil {
		return region
	}
	return ir.Plain(t.Sort())
}

// text writes a term with the inputs named as in the source.
func (a *analysis) text(t term.Term) string {
	if a.naming != nil {
		return term.Printer{Name: a.naming}.Print(t)
	}
	return term.Printer{Name: a.sourceName}.Print(t)
}

func (a *analysis) sourceName(t term.Term) string {
	switch t.Op() {
	case term.OpZExt, term.OpSExt:
		if inner := t.Arg(0); inner.Op() == term.OpApp {
			return a.text(inner)
		}
	case term.OpSum:
		// A length plus the spare room is a capacity.
		if atoms, coefs, constant := t.Linear(); len(atoms) == 2 && coefs[0] == 1 && coefs[1] == 1 && constant == 0 {
			if name, ok := strings.CutSuffix(a.text(atoms[1]), "-"+a.text(atoms[0])+")"); ok {
				return name[1:]
			}
		}
	case term.OpApp:
		if a.solver.Axioms.Defines(t) {
			return a.solver.Axioms.Spell(t, a.text)
		}
		if call, word, ok := strings.Cut(t.Symbol().Name, "()."); ok && len(t.Args()) == 0 && (word == "0" || a.regionOf(t).Format != "") {
			return a.regionOf(t).Word(call + "()")
		}
		if len(t.Args()) == 2 && a.ofInputs(t) {
			if region, object := a.regionOf(t), t.Arg(0); region.Immutable && strings.HasPrefix(region.Format, "%s.") {
				if object.Field() == term.Element { // a property of a whole array
					object = object.Arg(0)
				}
				if object.Field() == nil {
					return region.Word(a.text(object))
				}
			}
			name := a.regionOf(t).Word(a.place(t.Arg(0), t.Arg(1), a.regionOf(t).Immutable))
			if a.machine.Space.Meaning(t.Symbol()).Origin == heap.Supplied {
				return "afterCallback(" + name + ")" // its value on entry would not be enough
			}
			return name
		}
	}
	return ""
}

// place names the variable at a location.
func (a *analysis) place(column, row term.Term, text bool) string {
	field := column.Field()
	switch {
	case field == nil && !text:
		return "*" + a.text(column)
	case field == nil:
		return a.text(column) + a.subscript(row)
	case field == term.Element && column.Arg(0).Field() != nil:
		return a.place(column.Arg(0), term.Int(0), text) + a.subscript(row)
	case field == term.Element:
		return a.text(column.Arg(0)) + a.subscript(row)
	}
	owner := strings.TrimPrefix(a.place(column.Arg(0), row, false), "*")
	if strings.HasPrefix(field.Name, "#") { // a part of the representation, with no name in the source
		return owner
	}
	return owner + "." + field.Name
}

// subscript drops from a row the offset of the slice that it is in.
func (a *analysis) subscript(row term.Term) string {
	atoms, coefs, _ := row.Linear()
	for i, atom := range atoms {
		if a.regionOf(atom).Role == ir.Row {
			row = term.Sub(row, term.Binary(term.OpMul, atom, term.Int(int64(coefs[i]))))
		}
	}
	return "[" + a.text(row) + "]"
}
