package prove

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/smt"
	"cosym/internal/smt/horn"
	"cosym/internal/term"
)

const (
	spacerEffort  = 400_000
	maxParameters = 12
	maxQuestions  = 3
)

// askSpacer states the latest run's loops as Horn clauses, and keeps Spacer's
// solutions as goals for the next run. It reports whether there were any.
func (p *Prover) askSpacer(open []smt.Path) (answered bool) {
	var system horn.System
	var sessions []*session
	for s := range p.latest {
		if !s.marker.Valid() || len(s.Results) > 0 {
			continue
		}
		predicate := &horn.Predicate{Marker: s.marker, Params: s.parameters(open)}
		derive := func(v exec.View, when phase) {
			clause, at := horn.Clause{Body: v.Path.Conjuncts(), Head: predicate}, s.in(v, when, nil)
			for _, param := range predicate.Params {
				clause.Args = append(clause.Args, at.Apply(param))
			}
			system.Clauses = append(system.Clauses, clause)
		}
		derive(s.Entry, entering)
		for _, v := range s.again {
			derive(v, repeating)
		}
		system.Predicates, sessions, p.goals[s.Context] = append(system.Predicates, predicate), append(sessions, s), first(p.goals[s.Context], maxGoals)
	}
	for _, failure := range first(open, maxQuestions) {
		question := system
		question.Clauses = append(slices.Clip(system.Clauses), horn.Clause{Body: failure.Conjuncts()})
		for i, solution := range p.solver.SolveHorn(spacerEffort, question) {
			keys := map[term.Term]string{}
			for _, v := range sessions[i].Variables {
				keys[v.Head] = v.Key
			}
			for _, lemma := range solution {
				p.goals[sessions[i].Context], answered = append(p.goals[sessions[i].Context], goal{lemma, keys}), true
			}
		}
	}
	return answered
}

// parameters are the loop's numbers and flags, and the inputs that they may be related to.
func (s *session) parameters(open []smt.Path) (params []term.Term) {
	related := slices.Concat(s.comparisons(), s.Entry.Values)
	for _, v := range s.Variables {
		if v.Region.Sort == term.Bool || slices.ContainsFunc(s.counters, func(c exec.Variable) bool { return c.Key == v.Key }) {
			params = append(params, v.Head)
		}
	}
	for _, path := range first(open, maxQuestions) {
		related = append(related, path.Conjuncts()...)
	}
	term.Walk(func(t term.Term) {
		if t.Sort() != term.Addr && s.isInput(t) {
			params = append(params, t)
		}
	}, related...)
	return first(params, maxParameters)
}
