package prove

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// domain is what a quantified candidate ranges over: all indices, or the nodes of a set.
type domain struct {
	bound []term.Term
	set   *ghost
}

func (s *session) indexDomain() *domain {
	if s.index == nil {
		s.index = &domain{bound: []term.Term{s.Machine.Space.Table.Var("j", term.Full(term.I64))}}
		s.somewhere[s.index.bound[0]] = s.Machine.Space.Table.Var("someIndex", term.Full(term.I64))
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
		return s.indexDomain()
	}
	return s.nodeDomain(d.set)
}

// everywhere is a template's holding all over its domain. That is its holding at a point about
// which nothing is known, but that it was there before the pass, and at the nodes that the pass has added.
func (s *session) everywhere(g candidate, at *evaluation, when phase, added map[pointer]*evaluation) term.Term {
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
	holds   term.Term
	set     *ghost
	reads   []read // at index 0
	outcome *exec.Outcome
	at      func(point ...term.Term) term.Term
	known   map[pointer]term.Term
}

type read struct {
	region      *ir.Region
	column, row term.Term
}

// universals are the facts of all runs so far, and the places to instantiate them at.
type universals struct {
	facts       map[term.Term]*universal
	someIndices []term.Term
	reads       map[*ir.Region][]read
	isRead      map[read]bool
	noted       map[*exec.Outcome]int
}

// forAll returns the symbol for a template's holding at the head, all over a domain.
func (s *session) forAll(over *domain, body term.Term) term.Term {
	u := &universal{holds: s.Machine.Space.Table.Var("forall", term.Full(term.Bool)), set: over.set, outcome: s.Outcome(), known: map[pointer]term.Term{}}
	u.at = func(point ...term.Term) term.Term {
		values := map[term.Term]term.Term{}
		for i, variable := range over.bound {
			values[variable] = point[i]
		}
		return s.in(s.Head, assumed, values).Apply(body)
	}
	term.Walk(func(t term.Term) {
		if m, ok := s.memoryOf[t.Symbol()]; ok && over.set == nil {
			if start := term.Sub(t.Arg(1), over.bound[0]); !mentions(start, over.bound[0]) {
				u.reads = append(u.reads, read{m.region, t.Arg(0), start})
			}
		}
	}, body)
	p := s.prover
	if p.facts == nil {
		p.facts, p.solver.Axioms = map[term.Term]*universal{}, p.instances
	}
	p.facts[u.holds] = u
	return u.holds
}

func (us *universals) noteRead(region *ir.Region, column, row term.Term) {
	if r := (read{region, column, row}); !us.isRead[r] {
		us.isRead[r], us.reads[region] = true, append(us.reads[region], r)
	}
}

// Instances lead to further places, so their number must be bounded. Fewer facts are still true facts.
const instanceRounds, maxInstances = 2, 16

func (us *universals) instances(conjuncts []term.Term) (axioms []term.Term) {
	var facts []*universal
	var members []term.Term
	present, done := map[term.Term]bool{}, map[*universal][]pointer{}
	var scan func(t term.Term)
	scan = func(t term.Term) {
		if t.IsConst() || present[t] {
			return
		}
		present[t] = true
		for _, arg := range t.Args() {
			scan(arg)
		}
		if u := us.facts[t]; u != nil {
			facts = append(facts, u)
		} else if t.Op() == term.OpApp && t.Sort() == term.Bool && len(t.Args()) == 2 {
			members = append(members, t)
		}
	}
	for round, fresh := 0, conjuncts; round < instanceRounds && len(fresh) > 0; round++ {
		for _, t := range fresh {
			scan(t)
		}
		var next []term.Term
		for _, u := range facts {
			for _, point := range us.points(u, members, present) {
				if len(done[u]) == maxInstances || slices.Contains(done[u], point) {
					continue
				}
				if done[u] = append(done[u], point); !u.known[point].Valid() {
					u.known[point] = u.at(point.column, point.row)
				}
				next = append(next, term.Implies(u.holds, u.known[point]))
			}
		}
		axioms, fresh = append(axioms, next...), next
	}
	return axioms
}

// points lists the nodes whose membership the query asks about, or the indices that it reads at. An index goes in the column.
func (us *universals) points(u *universal, members []term.Term, present map[term.Term]bool) (points []pointer) {
	if u.set != nil {
		for _, t := range members {
			if t.Symbol() == u.set.symbol {
				points = append(points, pointer{t.Arg(0), t.Arg(1)})
			}
		}
		return points
	}
	for _, index := range us.someIndices {
		if present[index] {
			points = append(points, pointer{column: index})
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
			if (r.column == own.column || len(parts) <= len(whole)) && !slices.ContainsFunc(parts, func(t term.Term) bool { return !present[t] }) {
				points = append(points, pointer{column: index})
			}
		}
	}
	return points
}
