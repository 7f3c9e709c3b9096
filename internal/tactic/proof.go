package tactic

import (
	"slices"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/prove"
	"cosym/internal/smt"
	"cosym/internal/summary"
	"cosym/internal/term"
)

// proof is the tactic that runs the function with its loops cut at invariants, and refutes each failure.
type proof struct {
	prover *prove.Prover
	trust  *trust
	// outcome is the run in hand, kept so that a later turn goes on solving where this one stopped.
	outcome  *exec.Outcome
	tooWeak  *coverage // that of the outcome, while it waits for stronger invariants
	weakened bool      // the outcome has composed weak summaries
	ended    bool      // no further proof would show more
	weak     *ir.Func  // what --weaken makes of the function

	// These are for the next run.
	preference      summary.Preference
	coarse, literal bool
}

func (p *proof) begin(a *Analysis) {
	*p = proof{
		prover: prove.New(a.solver), trust: a.newTrust(), ended: a.Unroll == check.Always,
		preference: summary.ExactIfSmall, coarse: true, literal: p.literal, weak: p.weak,
	}
}

// proveOn runs the function unless it has a run in hand, and judges what is left open.
func proveOn(a *Analysis) {
	p := &a.proof
	if p.ended || p.tooWeak != nil {
		return
	}
	if p.outcome == nil || p.outcome.Unfinished {
		before := a.callees.Weakened
		p.outcome = a.runProof()
		p.weakened = a.callees.Weakened > before || p.outcome.Coarsened && p.coarse
		// With no effort left, the prover has dropped candidates that it could not check.
		p.outcome.Unfinished = p.outcome.Unfinished || a.budget.Left <= 0
	}
	outcome := p.outcome
	if outcome.Unfinished {
		return
	}
	// Without loops or stand-ins the proof's paths are the real ones, and a search would only repeat it.
	exact := len(outcome.Cut) == 0 && len(outcome.Holes) == 0 && !outcome.Approximate && !slices.ContainsFunc(outcome.Gaps, isBound)
	cover, reason := a.judge(outcome, exact)
	if reason == outdated {
		return
	}
	a.adopt(cover)
	switch {
	case exact:
		a.search.end()
		p.ended = cover.undecided == 0
	case p.weakened && !a.explains(cover):
		p.outcome = nil
		p.coarse = p.coarse && p.preference == summary.WeakForLoops
		p.preference = summary.OnlyExact
	case cover.undecided == 0 || len(cover.open) > cover.undecided:
		p.tooWeak = cover
	}
}

// proveWithoutSolver cuts every loop, and checks invariants with no solver. It accounts for most sites of a function that may never be proved.
func proveWithoutSolver(a *Analysis) {
	p := &a.proof
	if p.ended {
		return
	}
	p.prover.Hasty = true
	defer func() { p.prover.Hasty = false }()
	outcome := a.runProof()
	if outcome.Unfinished {
		return
	}
	if cover, reason := a.judge(outcome, false); reason != outdated {
		a.adopt(cover)
	}
}

// proveInParts composes a weak summary for each callee that has loops, when proving them all in place has not been quick.
func proveInParts(a *Analysis) {
	p := &a.proof
	if a.Calls != check.Auto || p.ended || p.preference == summary.OnlyExact || a.needsStacks() {
		return
	}
	composing := a.composing
	a.composing = true
	p.preference = summary.WeakForLoops
	p.outcome = nil
	proveOn(a)
	a.composing = composing
	p.preference = summary.OnlyExact
	p.outcome, p.tooWeak = nil, nil
}

// strengthen proves again, with costlier guesses each time, while a proof leaves failures open that no input explains.
func strengthen(a *Analysis) {
	p := &a.proof
	for p.tooWeak != nil && !a.settled() {
		open := slices.DeleteFunc(p.tooWeak.suspects, func(s *suspect) bool {
			return a.findingFor(s.target) != nil || a.cover.rulesOut(s.target)
		})
		p.tooWeak.suspects = open
		if p.prover.Level == prove.Relations || p.prover.Level == prove.Bounds && len(p.outcome.Invariants) == 0 {
			a.huntDeep(open)
			if a.settled() {
				return
			}
		}
		paths, causes := pathsOf(open)
		p.ended = len(open) == 0 || p.tooWeak.bounded() || !p.prover.Escalate(p.outcome, paths, causes)
		if p.ended && len(open) > 0 && p.outcome.Promised && !p.literal {
			// The library's own code may show what its contracts do not say.
			p.literal = true
			p.ended = false
			p.prover = prove.New(a.solver)
			a.composing = false
		}
		if !p.ended {
			p.outcome = nil
		}
		p.tooWeak = nil
		proveOn(a)
	}
}

// proving is the engine's policy for the next proof.
func (a *Analysis) proving() exec.Policy {
	policy := a.proof.prover.Policy()
	policy.Coarse, policy.Literal = a.proof.coarse, a.proof.literal
	policy.CutAtOnce = a.Unroll == check.Never || a.proof.prover.Hasty
	if a.Unroll == check.Never {
		policy.Depth = 0
	}
	policy.StopSwelling = a.Calls == check.Auto && !a.composing
	if a.composing {
		if a.needsStacks() {
			a.proof.preference = summary.OnlyExact
		}
		policy.Summaries = a.callees.ForProof(a.proof.preference)
	}
	return policy
}

// maxDeepTargets bounds the inputs that are written and run on the chance that they are real.
const maxDeepTargets = 3

// huntDeep takes models from a proof, whose invariants relate the inputs to any number of passes.
// Its paths may be spurious, so only an input that runs to the failure is kept.
func (a *Analysis) huntDeep(open []*suspect) {
	for _, s := range open[:min(len(open), maxDeepTargets)] {
		innocent := term.True
		if !s.blamed && a.blames() {
			innocent = term.Not(a.rules.OnEntry(s.failures))
		}
		for _, depth := range a.proof.prover.Depths() {
			deep := *s
			if a.settled() || !deep.path.Assume(depth) || !deep.path.Assume(innocent) {
				continue
			}
			result := a.solver.CheckWithin(QuickLook, deep.path)
			if result.Answer != smt.Sat {
				continue
			}
			a.pursue(&deep, a.proof.outcome, result.Model)
			f := a.findingFor(s.target)
			if f.replayed() {
				break
			}
			a.findings = slices.DeleteFunc(a.findings, func(o *finding) bool { return o == f })
			if !f.spurious {
				break // a deeper input would be no easier to write or to run
			}
		}
	}
}
