package prove

import (
	"cmp"
	"fmt"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// ghost is the set of the objects that a cursor has held. No code computes it: it is
// just the cursor on entry, and each pass adds the next one. So any fact that is inductive
// with this meaning is true of some set, and later loops may walk inside that set.
//
// After "for p := l; p != nil; p = p.Next { p.Key = 0 }" the facts are that l is in
// the set, and that every node of it but the cursor has the key 0 and a successor in it.
type ghost struct {
	symbol *term.Symbol
	cursor pointer
	// passed are the nodes that a pass goes through on its way to the next cursor.
	passed []pointer
}

func (g *ghost) contains(p pointer) term.Term { return g.symbol.Of(p.column, p.row) }

// added lists the nodes that join the set in a view.
func (g *ghost) added(e *evaluation, when phase) []pointer {
	cursor := []pointer{{e.Apply(g.cursor.column), e.Apply(g.cursor.row)}}
	switch when {
	case entering:
		return cursor
	case repeating:
		return append(cursor, g.passed...)
	}
	return nil
}

func (g *ghost) has(e *evaluation, when phase, p pointer) term.Term {
	member := term.And(term.Truth(when != entering), g.contains(p))
	for _, node := range g.added(e, when) {
		member = term.Or(member, p.is(node))
	}
	return member
}

// link is a pointer field: the access of its column, and the region of its row, if it has one.
type link struct {
	exec.Access
	rows *ir.Region
}

func (s *session) follow(l link, from pointer) pointer {
	to := pointer{s.field(l.Access, from), term.Int(0)}
	if l.rows != nil {
		to.row = s.read(memory{region: l.rows}, l.ColumnOf(from.column), from.row)
	}
	return to
}

const maxLinks, maxSets = 3, 2

func (s *session) links() (links []link) {
	for i, a := range s.Accesses {
		if a.Region.Role == ir.Reference && !slices.ContainsFunc(links, func(l link) bool { return samePart(l.Access, a) }) {
			if links = append(links, link{Access: a}); i+1 < len(s.Accesses) && s.Accesses[i+1].Region.Role == ir.Row {
				links[len(links)-1].rows = s.Accesses[i+1].Region
			}
		}
	}
	return first(links, maxLinks)
}

func (s *session) newSet(v exec.Variable) *ghost {
	set := &ghost{symbol: s.Machine.Space.Table.Symbol(fmt.Sprint("held", s.Position.Line, "(", cmp.Or(v.Name, "a field"), ")"), term.Full(term.Bool)), cursor: pointer{v.Head, v.Row}}
	for node := v.Next; len(set.passed) < maxLinks; {
		i := slices.IndexFunc(s.Accesses, func(a exec.Access) bool { return !a.Store && a.Value == node })
		if i < 0 || node.IsConst() || s.Accesses[i].Base == v.Head {
			break
		}
		node, set.passed = s.Accesses[i].Base, append(set.passed, pointer{s.Accesses[i].Base, s.Accesses[i].Row})
	}
	return set
}

// guessNodes lists facts about all the nodes of each cursor's set, and which sets the pointers stay in.
func (s *session) guessNodes() {
	pointers, links := s.pointers(), s.links()
	if len(links) == 0 {
		return
	}
	known := s.known()
	for _, v := range pointers {
		if len(s.Results) == 0 && len(s.sets) < maxSets && v.Next != v.Head {
			set := s.newSet(v)
			s.sets = append(s.sets, set)
			s.add(set.contains(pointer{v.Entry, s.in(s.Entry, entering, nil).Apply(v.Row)}), v.Key, "began in its set")
			s.describeSet(set, v, links, known)
		}
	}
	for other := range s.prover.latest {
		for _, set := range other.sets {
			for _, v := range pointers {
				at := pointer{v.Head, v.Row}
				s.add(set.contains(at), v.Key, "in a set")
				s.add(term.Or(at.isNil(), set.contains(at)), v.Key, "nil or in a set")
			}
		}
	}
}

func (s *session) describeSet(set *ghost, cursor exec.Variable, links []link, known []property) {
	over := s.nodeDomain(set)
	n := pointer{over.bound[0], over.bound[1]}
	inSet := func(p pointer) []term.Term { return []term.Term{set.contains(p), term.Or(p.isNil(), set.contains(p))} }
	var facts []term.Term
	// The facts about the set's shape go first, as the list is cut short.
	for _, l := range links {
		next := s.follow(l, n)
		facts = append(append(facts, inSet(next)...), term.Not(next.isNil()))
	}
	// In a tree, only the child that the pass chooses is in the set.
	if len(links) > 1 {
		atNode := term.Substitution{Known: map[term.Term]term.Term{cursor.Head: n.column}}
		if !cursor.Row.IsConst() {
			atNode.Known[cursor.Row] = n.row
		}
		for _, test := range first(atoms(s.Conditions), maxComparisons) {
			if test = s.lift(test); test.Valid() && test.Op() != term.OpEq && term.Mentions(test, cursor.Head) {
				for _, l := range links {
					facts = append(facts, term.Implies(atNode.Apply(test), set.contains(s.follow(l, n))), term.Or(atNode.Apply(test), set.contains(s.follow(l, n))))
				}
			}
		}
	}
	for _, p := range known {
		facts = append(facts, p.of(s.field(p.Access, n)), term.Not(p.of(s.field(p.Access, n))))
	}
	for _, l := range links {
		for _, p := range known {
			next := s.follow(l, n)
			passes := p.of(s.field(p.Access, next))
			facts = append(facts, term.Or(next.isNil(), passes), term.Or(next.isNil(), term.Not(passes)))
		}
	}
	s.addOver(over, term.Implies(term.And(set.contains(n), n.isNil()), set.cursor.isNil()), "nil comes last")
	member := term.And(set.contains(n), term.Not(n.isNil()))
	for _, where := range []term.Term{member, term.And(member, term.Not(n.is(set.cursor)))} {
		for _, fact := range first(facts, maxQuantified/2) {
			s.addOver(over, term.Implies(where, fact), "nodes")
		}
	}
}
