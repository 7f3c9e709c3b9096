// Package prove finds loop invariants. It guesses freely and checks exactly: of
// the candidates that hold on entry, it keeps the largest set that a pass
// preserves (Houdini). The checks are on machine integers, with wraparound.
package prove

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// queryEffort bounds one query. A candidate that needs more is dropped, which only weakens the result.
const queryEffort = 150_000

// Houdini is the exec.Prover of one run.
type Houdini struct {
	solver *smt.Solver
	// refuted saves an inner loop from trying again, on each pass of the outer one, what has failed already.
	refuted map[string]map[string]bool
}

// recursionDepth is how far a proof follows recursion before it gives the call up.
const recursionDepth = 2

// Policy is that of one run that proves.
func Policy(solver *smt.Solver) exec.Policy {
	return exec.Policy{Mode: exec.Prove, Depth: recursionDepth, Prover: &Houdini{solver: solver, refuted: map[string]map[string]bool{}}}
}

// Prove leaves the loop with a pass under its invariants.
func (h *Houdini) Prove(c *exec.Cut) {
	refuted := h.refuted[c.Context]
	if refuted == nil {
		refuted = map[string]bool{}
		h.refuted[c.Context] = refuted
	}
	candidates := slices.DeleteFunc(guess(c), func(g candidate) bool { return refuted[g.key] })
	entry := make([]term.Term, len(c.Variables))
	for i, v := range c.Variables {
		entry[i] = v.Entry
	}
	candidates = h.holding(c, candidates, c.Entry, entry, refuted)
	for {
		assumptions := make([]term.Term, len(candidates))
		for i, g := range candidates {
			assumptions[i] = g.holds
		}
		back, next := c.Pass(assumptions)
		if next == nil {
			return
		}
		if candidates = h.holding(c, candidates, back, next, refuted); len(candidates) == len(assumptions) {
			return
		}
	}
}

// holding returns the candidates that the path implies when the loop's variables have the given values.
func (h *Houdini) holding(c *exec.Cut, candidates []candidate, path smt.Path, values []term.Term, refuted map[string]bool) []candidate {
	at := term.Substitution{Keep: c.Mark.Knows, App: func(app term.Term, args []term.Term) term.Term {
		if i := slices.IndexFunc(c.Variables, func(v exec.Variable) bool { return v.Head == app }); i >= 0 {
			return values[i]
		}
		return app.Symbol().Of(args...)
	}}
	goals := map[string]term.Term{}
	for _, g := range candidates {
		goals[g.key] = path.Decide(at.Apply(g.holds))
	}
	h.solver.Budget.Spend(smt.Effort(3 * len(candidates)))
	drop := func(fails func(goal term.Term) bool) (dropped bool) {
		count := len(candidates)
		candidates = slices.DeleteFunc(candidates, func(g candidate) bool {
			goal := goals[g.key]
			if goal != term.True && fails(goal) {
				refuted[g.key] = true
			}
			return refuted[g.key]
		})
		return len(candidates) < count
	}
	for {
		all := term.True
		for _, g := range candidates {
			all = term.And(all, goals[g.key])
		}
		result := h.solver.Glance(queryEffort, path, term.Not(all))
		if result.Answer == smt.Unsat {
			return candidates
		}
		if result.Model == nil || !drop(func(goal term.Term) bool { return !result.Model.Holds(goal) }) {
			drop(func(goal term.Term) bool {
				return h.solver.Glance(queryEffort/8, path, term.Not(goal)).Answer != smt.Unsat
			})
			return candidates
		}
	}
}
