package prove

import (
	"fmt"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// goal is a condition from an earlier run that a cut may have to establish.
type goal struct {
	holds term.Term
	// keys names the Variables and Results in it, which the next cut has new symbols for.
	keys map[term.Term]string
}

const maxGoals, maxProperties = 12, 12

// learn keeps what a run has tested of the variables of each cut, and of the words in memory.
func (p *Prover) learn(outcome *exec.Outcome) {
	tests := atoms(outcome.Tested)
	for s := range p.latest {
		keys, outer := map[term.Term]string{}, map[term.Term]term.Term{}
		for i, v := range slices.Concat(s.Variables, s.Results) {
			if keys[v.Head] = v.Key; s.Outer != nil && !s.Outer[i].IsConst() {
				outer[s.Outer[i]] = v.Head
			}
		}
		p.goals[s.Context] = nil
		generalised := term.Substitution{Known: outer}
		for _, test := range slices.Backward(tests) {
			if s.Mark.Knows(test) || len(p.goals[s.Context]) == maxGoals {
				continue
			}
			varies := false
			if test = generalised.Apply(test); madeOf(test, s.isInput, func(app term.Term) bool { varies = true; return keys[app] != "" }) && varies {
				p.goals[s.Context] = append(p.goals[s.Context], goal{test, keys})
			}
		}
	}
	isInput := p.sessions[p.order[0]].isInput // the same in all sessions
	p.properties = first(properties(p.properties, tests, outcome.Accesses, isInput, func(term.Term) bool { return false }), maxProperties)
}

// isInput reports whether a term is a word that means the same in every run.
func (s *session) isInput(t term.Term) bool {
	return t.Op() == term.OpApp && madeOf(t, term.Term.IsConst, func(app term.Term) bool {
		meaning := s.Machine.Space.Meaning(app.Symbol())
		return meaning.Origin == heap.Input && meaning.Region != nil
	})
}

// learnt translates the goals of this cut to its present symbols.
func (s *session) learnt() (goals []term.Term) {
	heads := map[string]term.Term{}
	for _, v := range slices.Concat(s.Variables, s.Results) {
		heads[v.Key] = v.Head
	}
	for _, g := range s.prover.goals[s.Context] {
		renaming := term.Substitution{Known: map[term.Term]term.Term{}}
		for old, key := range g.keys {
			if head, ok := heads[key]; ok && head.Sort() == old.Sort() {
				renaming.Known[old] = head
			}
		}
		goals = append(goals, renaming.Apply(g.holds))
	}
	return goals
}

func (s *session) speaksOfResults(t term.Term) bool {
	return slices.ContainsFunc(s.Results, func(v exec.Variable) bool { return term.Mentions(t, v.Head) })
}

func (s *session) guessGoals() {
	for i, g := range s.learnt() {
		if subject := fmt.Sprint("goal ", i); !s.speaksOfResults(g) {
			s.add(g, subject, "true")
			s.add(term.Not(g), subject, "false")
		}
	}
}

// guessPromises lists what a recursive function may leave: always, or on one side of a test of its arguments.
func (s *session) guessPromises() {
	var facts []term.Term
	for i, result := range first(s.Results, maxCounters) {
		facts = append(append(facts, s.factsAbout(result)...), s.endsOfLists(i)...)
	}
	for _, g := range s.learnt() {
		if s.speaksOfResults(g) {
			facts = append(facts, g, term.Not(g))
		}
	}
	guards := []term.Term{term.True}
	for _, test := range append([]term.Term{s.Recursing}, first(s.comparisons(), 2)...) {
		if s.level >= Relations && s.isTemplate(test) {
			guards = append(guards, test, term.Not(test))
		}
	}
	for _, guard := range guards {
		for _, fact := range facts {
			s.promises = s.with(s.promises, candidate{key: "promise", holds: term.Implies(guard, fact)})
		}
	}
}

// endsOfLists guesses that a result is the last node along a link that the function follows.
func (s *session) endsOfLists(result int) (facts []term.Term) {
	if s.level < Relations || s.Results[result].Region.Role != ir.Reference {
		return nil
	}
	at := pointer{s.Results[result].Head, term.Int(0)}
	if next := result + 1; next < len(s.Results) && s.Results[next].Region.Role == ir.Row {
		at.row = s.Results[next].Head
	}
	for _, l := range s.links() {
		facts = append(facts, term.Or(at.isNil(), s.follow(l, at).isNil()))
	}
	return facts
}

func (s *session) factsAbout(result exec.Variable) (facts []term.Term) {
	r := result.Head
	if r.Sort() == term.Bool {
		return []term.Term{r, term.Not(r)}
	} else if result.Region.Nullable() {
		facts = append(facts, term.Not(term.Eq(r, result.Region.Zero())))
	}
	var peers []term.Term
	for _, v := range s.Variables {
		if v.Region == result.Region {
			facts = append(facts, term.Eq(r, v.Head))
		}
	}
	if result.Next.Valid() {
		for _, base := range first(term.Leaves(result.Next), 4) { // what it returns without a call
			if s.isTemplate(base) {
				facts, peers = append(facts, term.Eq(r, base)), append(peers, base)
			}
		}
	}
	if !r.Sort().IsNumber() || result.Region.Nullable() {
		return facts
	}
	for _, v := range first(s.counters, 3) {
		peers = append(peers, v.Head)
	}
	for _, test := range first(s.comparisons(), 3) {
		peers = append(peers, slices.DeleteFunc(slices.Clone(test.Args()), func(t term.Term) bool { return !s.Mark.Knows(t) })...)
	}
	for _, peer := range append(append(peers, first(s.Lengths, 2)...), constant(r, 0), constant(r, -1)) {
		if peer.Sort() == r.Sort() {
			facts = append(facts, term.Lt(peer, r), term.Le(peer, r), term.Lt(r, peer), term.Le(r, peer))
		}
	}
	return facts
}
