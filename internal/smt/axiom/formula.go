package axiom

import (
	"fmt"
	"slices"

	"cosym/internal/term"
)

// Range is a condition on each index i with From <= i < To.
type Range struct {
	From, To term.Term
	// Body is the condition at an index. It need only be right where within holds.
	Body func(index, within term.Term) term.Term
}

func (r Range) has(index term.Term) term.Term {
	return term.And(term.Le(r.From, index), term.Lt(index, r.To))
}

// formula is a Range, and what its body shows of where instances are of use.
type formula struct {
	Range
	shape shape
	table *term.Table
	known map[term.Term]term.Term
	// reads are the cells in the body, and in the formulas inside it; triggers, those that the index selects.
	reads    []term.Term
	fixed    []term.Term // the reads that no index selects
	triggers []trigger
	// edges are the indices at which the body turns to another case; spots, those that are a case of their own.
	edges, spots  []term.Term
	nests, counts bool // it has formulas inside it; counters among them
}

// trigger is the cell symbol(column, index + offset).
type trigger struct {
	symbol         *term.Symbol
	column, offset term.Term
}

// shape identifies a formula: equal ones get one symbol, however they were come by.
type shape struct {
	counts                bool
	from, to, bound, body term.Term
}

type level struct {
	depth int
	sort  term.Sort
}

// shapeOf evaluates the body at the variable that all formulas at this depth bind.
func (s *Set) shapeOf(table *term.Table, r Range, counts bool) shape {
	at := level{s.depth, r.From.Sort()}
	if s.bound == nil {
		s.bound, s.interned = map[level]term.Term{}, map[shape]term.Term{}
	}
	if !s.bound[at].Valid() {
		s.bound[at] = table.Var(fmt.Sprint("i", s.depth+1), term.Full(at.sort))
	}
	s.depth++
	defer func() { s.depth-- }()
	return shape{counts, r.From, r.To, s.bound[at], r.Body(s.bound[at], r.has(s.bound[at]))}
}

func (s *Set) newFormula(table *term.Table, r Range, of shape) *formula {
	f := &formula{Range: r, shape: of, table: table, known: map[term.Term]term.Term{}}
	term.Walk(func(t term.Term) {
		switch inner := formulaOf(s.definitions[t.Symbol()]); {
		case inner != nil:
			f.reads, f.nests, f.counts = append(f.reads, inner.reads...), true, f.counts || inner.counts || len(t.Args()) > 0
		case t.Op() == term.OpApp && len(t.Args()) == 2:
			f.reads = append(f.reads, t)
		case t.Op().Compares() && t.Arg(0).Sort() == of.bound.Sort():
			f.noteEdge(t, of.bound)
		}
	}, of.body)
	for _, read := range f.reads {
		if !s.isBound(read) {
			f.fixed = with(f.fixed, read)
		}
		if row := read.Arg(1); row.Sort() == of.bound.Sort() {
			if t := (trigger{read.Symbol(), read.Arg(0), term.Sub(plain(row), of.bound)}); !term.Mentions(t.offset, of.bound) {
				f.triggers = with(f.triggers, t)
			}
		}
	}
	return f
}

// Defines reports whether a term is one that All or Count has made.
func (s *Set) Defines(t term.Term) bool { return formulaOf(s.definitions[t.Symbol()]) != nil }

// Spell writes the formula that such a term stands for.
func (s *Set) Spell(t term.Term, text func(term.Term) string) string {
	f := formulaOf(s.definitions[t.Symbol()])
	return fmt.Sprintf("%s(%s for %s <= %s < %s)", t.Symbol().Name, text(f.shape.body), text(f.From), text(f.shape.bound), text(f.To))
}

func (s *Set) isBound(t term.Term) bool {
	for _, variable := range s.bound {
		if term.Mentions(t, variable) {
			return true
		}
	}
	return false
}

// selects reports whether the index selects cells of a column.
func (f *formula) selects(column term.Term) bool {
	return slices.ContainsFunc(f.triggers, func(t trigger) bool { return t.column == column })
}

// overlaps reports whether the two walk over some column in common.
func (f *formula) overlaps(o *formula) bool {
	return slices.ContainsFunc(f.triggers, func(t trigger) bool { return o.selects(t.column) })
}

// indicesOf lists the indices at which the body reads a cell.
func (f *formula) indicesOf(cell term.Term) (indices []term.Term) {
	for _, t := range f.triggers {
		if t.symbol == cell.Symbol() && t.column == cell.Arg(0) {
			indices = append(indices, term.Sub(plain(cell.Arg(1)), t.offset))
		}
	}
	return indices
}

func formulaOf(d definition) *formula {
	switch d := d.(type) {
	case *universal:
		return d.formula
	case *counter:
		return d.formula
	}
	return nil
}

func (f *formula) noteEdge(test, bound term.Term) {
	gap := plain(term.Sub(test.Arg(0), test.Arg(1)))
	for _, edge := range []term.Term{term.Sub(bound, gap), term.Add(bound, gap)} {
		if !term.Mentions(edge, bound) && edge != f.From && edge != f.To {
			if f.edges = with(f.edges, edge); test.Op() == term.OpEq {
				f.spots = with(f.spots, edge)
			}
		}
	}
}

// at is the body at an index in the range.
func (f *formula) at(index term.Term) term.Term {
	if !f.known[index].Valid() {
		f.known[index] = f.Body(index, f.has(index))
	}
	return f.known[index]
}

func (f *formula) newIndex() term.Term { return f.table.Var("some", term.Full(f.From.Sort())) }

// plain guesses that nothing in an index is negative, which removes the case of counting from the end.
func plain(index term.Term) term.Term {
	guess := term.Substitution{Known: map[term.Term]term.Term{}}
	term.Walk(func(t term.Term) {
		if t.Op() == term.OpSLt && t.Arg(1) == term.Const(t.Arg(1).Sort(), 0) {
			guess.Known[t] = term.False
		}
	}, index)
	return guess.Apply(index)
}

func with[E comparable](list []E, item E) []E {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
