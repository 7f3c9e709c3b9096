package prove

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// property is a test of one word in memory, which other objects or elements may pass too.
type property struct {
	exec.Access
	test term.Term
}

func (p property) of(word term.Term) term.Term { return replace(p.test, p.Value, word) }

func samePart(a, b exec.Access) bool { return a.Region == b.Region && slices.Equal(a.Fields, b.Fields) }

// properties adds the tests that speak of one loaded word, and otherwise only of what is fixed or allowed.
func properties(known []property, tests []term.Term, accesses []exec.Access, fixed, allowed func(term.Term) bool) []property {
	loads := map[term.Term]exec.Access{}
	for _, a := range accesses {
		if !a.Store && !a.Value.IsConst() && a.Region.Role <= ir.Length && (!fixed(a.Value) || !fixed(a.Base) || !a.Row.IsConst()) {
			loads[a.Value] = a
		}
	}
	for _, test := range tests {
		var word term.Term
		isWord := func(t term.Term) bool {
			if _, loaded := loads[t]; loaded && !word.Valid() && !allowed(t) {
				word = t
			}
			return t == word || fixed(t) && t.Op() == term.OpApp
		}
		if !madeOf(test, isWord, allowed) || !word.Valid() {
			continue
		}
		found := property{loads[word], test}
		if !slices.ContainsFunc(known, func(p property) bool { return samePart(p.Access, found.Access) && p.of(word) == test }) {
			known = append(known, found)
		}
	}
	return known
}

// pointer is a column and a row.
type pointer struct{ column, row term.Term }

func (p pointer) isNil() term.Term { return term.Eq(p.column, term.Nil) }

func (p pointer) is(o pointer) term.Term {
	return term.And(term.Eq(p.column, o.column), term.Eq(p.row, o.row))
}

func (s *session) field(a exec.Access, p pointer) term.Term {
	return s.read(memory{region: a.Region}, a.ColumnOf(p.column), p.row)
}

// known lists the properties that this loop tests, those that any code has tested, and what the loop's stores suggest.
func (s *session) known() []property {
	all := properties(nil, atoms(s.Conditions), s.Accesses, s.Mark.Knows, s.isVariable)
	for _, a := range s.Accesses {
		if !a.Store || !a.Region.Sort.IsNumber() || a.Region.Role > ir.Length || len(all) >= maxProperties || s.Mark.Knows(a.Base) && s.Mark.Knows(a.Row) && !a.Base.IsConst() {
			continue
		}
		stored, word := a.Value, s.Machine.Space.Table.Var("word", term.Full(a.Region.Sort))
		a.Value = word
		if s.Mark.Knows(stored) {
			all = append(all, property{a, term.Eq(word, stored)})
			continue
		}
		all = append(all, property{a, term.Lt(word, constant(word, 0))}, property{a, term.Lt(word, constant(word, 1))})
		if s.isTemplate(stored) {
			all = append(all, property{a, term.Lt(word, stored)})
		}
	}
	return append(first(all, maxProperties), s.prover.properties...)
}

// pointers are the Variables that may point to objects.
func (s *session) pointers() []exec.Variable {
	return first(slices.DeleteFunc(slices.Clone(s.Variables), func(v exec.Variable) bool { return v.Region.Role != ir.Reference }), 3)
}

// guessFields lists what may hold of the object that each pointer points to.
func (s *session) guessFields() {
	pointers := s.pointers()
	if len(pointers) == 0 {
		return
	}
	for _, l := range s.links() {
		for _, v := range pointers {
			if at := (pointer{v.Head, v.Row}); l.Store {
				s.add(term.Or(at.isNil(), s.follow(l, at).isNil()), v.Key, "last")
			}
		}
	}
	for _, p := range s.known() {
		for _, v := range pointers {
			at := pointer{v.Head, v.Row}
			passes := p.of(s.field(p.Access, at))
			s.add(term.Or(at.isNil(), passes), v.Key, "field")
			s.add(term.Or(at.isNil(), term.Not(passes)), v.Key, "field")
		}
	}
}

// walksMemory reports whether the body touches places that differ from pass to pass.
func (s *session) walksMemory() bool {
	return len(s.pointers()) > 0 || slices.ContainsFunc(s.Accesses, func(a exec.Access) bool { return !s.Mark.Knows(a.Row) })
}
