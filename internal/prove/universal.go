package prove

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt/axiom"
	"cosym/internal/term"
)

// domain is what a quantified candidate ranges over: all indices, or the nodes of a set.
type domain struct {
	bound []term.Term
	set   *ghost
}

func (s *session) indexDomain(sort term.Sort) *domain {
	if s.index == nil {
		s.index = &domain{bound: []term.Term{s.Machine.Space.Table.Var("j", term.Full(sort))}}
		s.somewhere[s.index.bound[0]] = s.Machine.Space.Table.Var("someIndex", term.Full(sort))
		s.prover.someIndices = append(s.prover.someIndices, s.somewhere[s.index.bound[0]])
	}
	return s.index
}

func (s *session) nodeDomain(set *ghost) *domain {
	if table := s.Machine.Space.Table; s.node == nil {
		s.node = []term.Term{table.Var("node", term.Full(term.Addr)), table.Var("offset(node)", term.Full(term.I64))}
		s.somewhere[s.node[0]] = s.Machine.Space.Var("someNode", ir.Plain(term.Addr), heap.Invented, true)
		s.somewhere[s.node[1]] = table.Var("someRow", term.Full(term.I64))
	}
	if s.domains[set] == nil {
		s.domains[set] = &domain{s.node, set}
	}
	return s.domains[set]
}

func (s *session) domainLike(d *domain) *domain {
	if d.set == nil {
		return s.indexDomain(d.bound[0].Sort())
	}
	return s.nodeDomain(d.set)
}

// everywhere is a template's holding all over its domain. That is its holding at a point about
// which nothing is known, but that it was there before the pass, and at the nodes that the pass has added.
func (s *session) everywhere(g candidate, at *evaluation, when phase, added map[pointer]*evaluation) term.Term {
	if g.claim != nil {
		return g.claim.in(at.view)
	}
	holds := at.of(g.holds)
	if g.over == nil || !slices.Contains(s.sets, g.over.set) {
		return holds
	}
	for _, node := range g.over.set.added(at, when) {
		if added[node] == nil {
			added[node] = s.in(at.view, when, map[term.Term]term.Term{s.node[0]: node.column, s.node[1]: node.row})
		}
		holds = term.And(holds, added[node].of(g.holds))
	}
	return holds
}

// universal is a quantified fact. A path has only a symbol for it, and a
// query gets its instances at the places that the query speaks of.
type universal struct {
	set     *ghost
	sort    term.Sort // of an index
	reads   []read    // at index 0
	outcome *exec.Outcome
}

type read struct {
	region      *ir.Region
	column, row term.Term
}

// universals are the places to instantiate the facts of all runs at.
type universals struct {
	someIndices []term.Term
	reads       map[*ir.Region][]read
	isRead      map[read]bool
	noted       map[*exec.Outcome]int
}

// forAll returns the symbol for a template's holding at the head, all over a domain.
func (s *session) forAll(over *domain, body term.Term) term.Term {
	u := &universal{set: over.set, sort: over.bound[0].Sort(), outcome: s.Outcome()}
	fact := &axiom.Fact{Holds: s.Machine.Space.Table.Var("forall", term.Full(term.Bool))}
	fact.Points = func(q *axiom.Query) []axiom.Point { return s.prover.points(u, q) }
	fact.At = func(point axiom.Point) term.Term {
		values := map[term.Term]term.Term{}
		for i, variable := range over.bound {
			values[variable] = point[i]
		}
		return s.in(s.Head, assumed, values).Apply(body)
	}
	term.Walk(func(t term.Term) {
		if m, ok := s.memoryOf[t.Symbol()]; ok && over.set == nil {
			if start := term.Sub(t.Arg(1), over.bound[0]); !term.Mentions(start, over.bound[0]) {
				u.reads = append(u.reads, read{m.region, t.Arg(0), start})
			}
		}
	}, body)
	s.solver.Axioms.Add(fact)
	return fact.Holds
}

func (us *universals) noteRead(region *ir.Region, column, row term.Term) {
	if r := (read{region, column, row}); !us.isRead[r] {
		us.isRead[r], us.reads[region] = true, append(us.reads[region], r)
	}
}

// points lists the nodes whose membership the query asks about, or the indices that it reads at.
func (us *universals) points(u *universal, q *axiom.Query) (points []axiom.Point) {
	if u.set != nil {
		for _, t := range q.Members {
			if t.Symbol() == u.set.symbol {
				points = append(points, axiom.Point{t.Arg(0), t.Arg(1)})
			}
		}
		return points
	}
	for _, index := range us.someIndices {
		if index.Sort() == u.sort && q.Has(index) {
			points = append(points, axiom.Point{index})
		}
	}
	for _, a := range u.outcome.Accesses[us.noted[u.outcome]:] {
		us.noteRead(a.Region, a.ColumnOf(a.Base), a.Row)
	}
	us.noted[u.outcome] = len(u.outcome.Accesses)
	for _, own := range u.reads {
		for _, r := range slices.Backward(us.reads[own.region]) {
			index := term.Sub(r.row, own.row)
			parts, _, _ := index.Linear()
			whole, _, _ := r.row.Linear()
			if (r.column == own.column || len(parts) <= len(whole)) && !slices.ContainsFunc(parts, func(t term.Term) bool { return !q.Has(t) }) {
				points = append(points, axiom.Point{index})
			}
		}
	}
	return points
}
