package prove

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// queryEffort bounds one query. A candidate that needs more is dropped, which only weakens the result.
const queryEffort = 150_000

// Prove leaves the cut with a pass under its invariants.
func (p *Prover) Prove(c *exec.Cut) {
	s := p.newSession(c)
	s.guess()
	s.invariants = s.holding(s.invariants, c.Entry, entering)
	for {
		assumptions := s.assume()
		c.Grant(s.granted())
		again, returns := c.Pass(assumptions, s.promised)
		count := len(s.invariants) + len(s.promises)
		for _, view := range again {
			s.invariants = s.holding(s.invariants, view, repeating)
		}
		for _, view := range returns {
			s.promises = s.holding(s.promises, view, repeating)
		}
		if len(s.invariants)+len(s.promises) == count {
			s.again = again
			s.certify(again, returns)
			if p.Level == TwoPasses {
				c.PassTwice(assumptions)
			}
			s.record()
			c.Report(s.breaches)
			return
		}
	}
}

// assume states the invariants at the head. Those over one domain become one universal fact.
func (s *session) assume() (assumptions []term.Term) {
	head := s.in(s.Head, assumed, nil)
	var domains []*domain
	bodies := map[*domain]term.Term{}
	s.solved = term.Substitution{Known: map[term.Term]term.Term{}}
	for _, g := range s.invariants {
		if form, ok := s.closedForms[g.holds]; ok {
			s.solved.Known[form.variable] = form.value
		}
		switch body, known := bodies[g.over]; {
		case g.claim != nil:
			assumptions = append(assumptions, g.holds)
		case g.over == nil:
			assumptions = append(assumptions, head.of(g.holds))
		case known:
			bodies[g.over] = term.And(body, g.holds)
		default:
			domains, bodies[g.over] = append(domains, g.over), g.holds
		}
	}
	for _, d := range domains {
		assumptions = append(assumptions, s.forAll(d, bodies[d]))
	}
	if s.marker.Valid() {
		assumptions = append(assumptions, s.marker)
	}
	return assumptions
}

func (s *session) promised(v exec.View) (conditions []term.Term) {
	call := s.in(v, repeating, nil)
	for _, g := range s.promises {
		conditions = append(conditions, call.of(g.holds))
	}
	return conditions
}

// evaluate gives, by their keys, the conditions under which candidates hold in a view.
func (s *session) evaluate(candidates []candidate, v exec.View, when phase) map[string]term.Term {
	goals, at, added := map[string]term.Term{}, s.in(v, when, s.somewhere), map[pointer]*evaluation{}
	for _, g := range candidates {
		goals[g.key] = s.everywhere(g, at, when, added)
	}
	return goals
}

// holding returns the candidates that are true in a view.
func (s *session) holding(candidates []candidate, v exec.View, when phase) []candidate {
	claims := slices.DeleteFunc(slices.Clone(candidates), func(g candidate) bool { return g.claim == nil || s.fails(g, v, when) })
	templates := slices.DeleteFunc(candidates, func(g candidate) bool { return g.claim != nil })
	return append(s.holdingTemplates(templates, v, when), claims...)
}

func (s *session) holdingTemplates(candidates []candidate, v exec.View, when phase) []candidate {
	goals := s.evaluate(candidates, v, when)
	for _, g := range candidates {
		goals[g.key] = v.Path.Facts.Decide(s.byAlgebra(goals[g.key]))
	}
	s.solver.Budget.Spend(smt.Effort(3 * len(candidates)))
	if s.prover.Hasty {
		return slices.DeleteFunc(candidates, func(g candidate) bool { return goals[g.key] != term.True })
	} else if s.level <= Relations {
		v.Path = s.sketched(candidates, goals, v.Path)
	}
	drop := func(fails func(goal term.Term) bool) (dropped bool) {
		count := len(candidates)
		candidates = slices.DeleteFunc(candidates, func(g candidate) bool {
			if goal := goals[g.key]; goal != term.True && fails(goal) {
				s.refuted[g.key] = true
			}
			return s.refuted[g.key]
		})
		return len(candidates) < count
	}
	// The plain candidates go first: they need no instances, and their queries are much smaller.
	for _, quantified := range []bool{false, true} {
		for {
			all, among := term.True, map[term.Term]bool{}
			for _, g := range candidates {
				if (g.over != nil) == quantified {
					all, among[goals[g.key]] = term.And(all, goals[g.key]), true
				}
			}
			result := s.solver.Glance(queryEffort, v.Path, term.Not(all))
			if result.Answer == smt.Unsat {
				break
			}
			if result.Model == nil || !drop(func(goal term.Term) bool { return among[goal] && !result.Model.Holds(goal) }) {
				drop(func(goal term.Term) bool {
					return among[goal] && s.solver.Glance(queryEffort/8, v.Path, term.Not(goal)).Answer != smt.Unsat
				})
				break
			}
		}
	}
	return candidates
}

// fewComparisons are not worth leaving out once the first proof has failed.
const fewComparisons = 12

// sketched returns a path that is cheaper to ask about, and translates the goals to it.
func (s *session) sketched(candidates []candidate, goals map[string]term.Term, path smt.Path) smt.Path {
	var list []term.Term
	for _, g := range candidates {
		list = append(list, goals[g.key])
	}
	if term.And(list...) == term.True {
		return smt.Path{}
	}
	sketch := s.solver.Sketch(path, list...)
	if s.level > Bounds && sketch.Omitted < fewComparisons {
		return path
	}
	for i, g := range candidates {
		goals[g.key] = sketch.Goals[i]
	}
	return sketch.Path
}

// certify notes what makes the invariants inductive.
func (s *session) certify(again, returns []exec.View) {
	note := func(claim string, candidates []candidate, v exec.View, when phase) {
		if v.Path.Audit() == nil {
			return
		}
		all, goals := term.True, s.evaluate(candidates, v, when)
		for _, g := range candidates {
			if g.claim == nil {
				all = term.And(all, goals[g.key])
			} else {
				s.solver.Oblige(claim+" at "+s.Position.Short()+": "+g.claim.text, v.Path, term.Not(goals[g.key]))
			}
		}
		s.solver.Oblige(claim+" at "+s.Position.Short(), v.Path, term.Not(all))
	}
	note("the invariants hold on entry", s.invariants, s.Entry, entering)
	for _, v := range again {
		note("a pass keeps the invariants", s.invariants, v, repeating)
	}
	for _, v := range returns {
		note("a return meets the postconditions", s.promises, v, repeating)
	}
}

func (s *session) record() {
	kind := "invariant"
	if len(s.Results) > 0 {
		kind = "requires"
	}
	names := map[term.Term]string{}
	for _, v := range s.Variables {
		if v.Name != "" && !s.isInput(v.Entry) && (!v.Entry.IsConst() || v.Entry.Sort() == term.Addr && v.Entry != term.Nil) {
			names[v.Entry] = "old(" + v.Head.String() + ")"
		}
	}
	for _, g := range s.invariants {
		found := exec.Invariant{Position: s.Position, Kind: kind, Holds: g.holds, Given: s.Entry.Path, Names: names}
		if g.over != nil {
			found.Bound = g.over.bound
		} else if g.claim != nil {
			found.Text = g.claim.text
		}
		s.Record(found)
	}
	for _, g := range s.promises {
		s.Record(exec.Invariant{Position: s.Position, Kind: "ensures", Holds: g.holds, Given: s.Entry.Path, Names: names})
	}
}
