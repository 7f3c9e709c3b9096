package tactic

import (
	"context"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/fuzz"
	"cosym/internal/smt"
	"cosym/internal/summary"
	"cosym/internal/term"
)

// Explorer lends the steps of the strategy to a caller that is after paths, not failures. It serves one goroutine.
type Explorer struct{ worker *Worker }

// NewExplorer makes one, which must be closed.
func NewExplorer(z3 string) Explorer {
	return Explorer{NewWorker(Settings{Policy: check.DefaultPolicy, Z3: z3, Strict: true}, new(summary.Library))}
}

// Close ends its solver.
func (e Explorer) Close() { e.worker.Close() }

// Exploration is that of one entry point, for any caller.
type Exploration struct {
	*smt.Budget
	analysis *Analysis
}

// Open starts an exploration, and ends the one before.
func (e Explorer) Open(clock context.Context, f check.Function, entry *check.Entry, effort smt.Effort) Exploration {
	e.worker.Reset()
	a := e.worker.View(clock, f, entry, effort).analysis
	return Exploration{a.budget, a}
}

// Fuzz prepares a search by concrete runs, which shares the budget.
func (p Exploration) Fuzz(driver check.Driver) *fuzz.Search {
	search := p.analysis.newFuzzer(driver).Search
	search.Found = nil
	return search
}

// Search unrolls loops to a depth, with states merged or one path at a time.
func (p Exploration) Search(depth int, merging exec.Merging, tracer exec.Tracer) *exec.Outcome {
	return p.analysis.run(func() exec.Policy {
		return exec.Policy{Mode: exec.Search, Depth: depth, Merging: merging, Tracer: tracer}
	})
}

// Prove covers all paths. The tracer also sees the passes that the prover makes under invariants which it later drops.
func (p Exploration) Prove(tracer exec.Tracer) *exec.Outcome {
	return p.analysis.run(func() exec.Policy {
		policy := p.analysis.proving()
		policy.Tracer = tracer
		return policy
	})
}

// Solve asks whether a path can happen with a further condition.
func (p Exploration) Solve(effort smt.Effort, path smt.Path, also term.Term) smt.Result {
	return p.analysis.solver.CheckWithin(effort, path, also)
}

// Write makes a small input out of a model of one of a search's paths, or returns nil.
func (p Exploration) Write(outcome *exec.Outcome, path smt.Path, model *term.Model) (input check.Input) {
	p.Borrow(wishEffort, func() {
		if witness, problem := p.analysis.witness(path, outcome, model); problem == "" {
			if written, err := p.analysis.Write(witness); err == nil {
				input = written
			}
		}
	})
	return input
}
