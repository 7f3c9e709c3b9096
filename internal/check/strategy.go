package check

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/prove"
	"cosym/internal/smt"
	"cosym/internal/summary"
	"cosym/internal/term"
)

const (
	maxDepth       = 64
	shallowDepth   = 4
	fixedSizeDepth = 8
	// Before merged paths of over largeSearch terms go to the solver, single paths get some effort for each term.
	largeSearch, probePerTerm, maxProbe = 600, 10, 30_000
	// afterBug is the effort left for other findings once the verdict is settled.
	afterBug = 40_000
)

// decide works until the verdict is settled or the effort is spent.
func (a *analysis) decide() {
	r := round{analysis: a, shallow: shallowDepth}
	if r.fixedSize = !slices.ContainsFunc(a.Func.Params, hasOwnSize); r.fixedSize {
		a.depth, r.shallow = fixedSizeDepth, maxDepth
	}
	if a.Unroll == Never {
		a.depth = maxDepth + 1
	} else if a.goal != nil && a.Policy == DefaultPolicy {
		a.headForGoal()
	}
	for r.effort = firstRound; !a.settled(); r.effort = min(4*r.effort, a.budget.Left) {
		spent := a.budget.Spent
		// A round that was offered all the effort and used almost none has little left to try.
		if r.takeSteps(); r.effort >= a.budget.Left && a.budget.Spent-spent <= r.effort/256 && !a.settled() {
			a.budget.Spend(r.effort/4 + 1)
		}
	}
	a.fuzz(a.budget.Left * 2 / 3)
}

func hasOwnSize(r *ir.Region) bool {
	return r.Role == ir.Length || r.Nullable() || r.Sort == term.Integer
}

// takeSteps is the strategy.
func (r round) takeSteps() {
	first := r.effort == firstRound
	if first && r.fixedSize && !r.composing {
		if r.searchTo(r.shallow); !r.settled() {
			r.fuzz(r.effort / 4)
		}
		r.forProof(r.prove)
	} else {
		if r.later() {
			r.fuzz(r.shareForFuzzing(r.effort / 2))
		}
		if r.forProof(r.prove); first {
			r.fuzz(r.shareForFuzzing(r.effort / 4))
		}
		r.searchTo(r.shallow)
	}
	stuck := func() bool { return first && r.cover == nil && !r.settled() }
	if stuck() && r.hasInvariants() {
		r.budget.Within(r.budget.Left/2, r.prove)
	}
	if r.budget.Within(r.effort/8, r.probe); stuck() {
		if r.budget.Within(r.budget.Left/4, r.proveHastily); !r.settled() {
			r.budget.Within(r.budget.Left*2/5, r.proveInParts)
		}
	}
	r.forProof(r.strengthen)
	if !r.fixedSize && r.depth > r.shallow && (r.proofEnded || r.later()) {
		r.searchTo(maxDepth)
	}
}

// proveHastily cuts every loop, and checks invariants with no solver. It accounts for most sites of a function that may never be proved.
func (a *analysis) proveHastily() {
	if a.proofEnded {
		return
	}
	a.prover.Hasty = true
	defer func() { a.prover.Hasty = false }()
	if outcome := a.runProof(); !outcome.Unfinished {
		a.adopt(a.judge(outcome, false))
	}
}

// proveInParts composes a weak summary for each callee that has loops, when proving them all in place has not been quick.
func (a *analysis) proveInParts() {
	if a.Calls != Auto || a.proofEnded || a.preference == summary.OnlyExact || a.needsStacks() {
		return
	}
	composing := a.composing
	a.composing, a.preference, a.proof = true, summary.WeakForLoops, nil
	a.prove()
	a.composing, a.preference, a.proof, a.tooWeak = composing, summary.OnlyExact, nil, nil
}

func (a *analysis) settled() bool {
	return a.budget.Left <= 0 || a.hasBug() || a.proofEnded && a.depth > maxDepth ||
		a.cover != nil && !a.cover.bounded() && a.explains(a.cover)
}

// prove runs the function with its loops cut, and judges what is left open.
func (a *analysis) prove() {
	if a.proofEnded || a.tooWeak != nil {
		return
	}
	if a.proof == nil || a.proof.Unfinished {
		before := a.callees.Weakened
		a.proof = a.runProof()
		// With no effort left, the prover has dropped candidates that it could not check.
		a.weakened, a.proof.Unfinished = a.callees.Weakened > before || a.proof.Coarsened && a.coarse, a.proof.Unfinished || a.budget.Left <= 0
	}
	outcome := a.proof
	if outcome.Unfinished {
		return
	}
	// Without loops or stand-ins the proof's paths are the real ones, and a search would only repeat it.
	exact := len(outcome.Cut) == 0 && len(outcome.Holes) == 0 && !outcome.Approximate && !slices.ContainsFunc(outcome.Gaps, isBound)
	cover := a.judge(outcome, exact)
	switch a.adopt(cover); {
	case exact:
		a.depth, a.proofEnded = maxDepth+1, cover.undecided == 0
	case a.weakened && !a.explains(cover):
		a.proof, a.preference, a.coarse = nil, summary.OnlyExact, a.coarse && a.preference == summary.WeakForLoops
	case cover.undecided == 0 || len(cover.open) > cover.undecided:
		a.tooWeak = cover
	}
}

// strengthen proves again, with dearer guesses each time, while a proof leaves failures open that no input explains.
func (a *analysis) strengthen() {
	for a.tooWeak != nil && !a.settled() {
		open := slices.DeleteFunc(a.tooWeak.suspects, func(s *suspect) bool { return a.findingFor(s.target) != nil || a.cover.rulesOut(s.target) })
		if a.tooWeak.suspects = open; a.prover.Level == prove.Relations || a.prover.Level == prove.Bounds && len(a.proof.Invariants) == 0 {
			if a.huntDeep(open); a.settled() {
				return
			}
		}
		var paths []smt.Path
		var causes []term.Term
		for _, s := range open {
			paths, causes = append(paths, s.path), append(causes, s.causes()...)
		}
		if a.proofEnded = len(open) == 0 || a.tooWeak.bounded() || !a.prover.Escalate(a.proof, paths, causes); !a.proofEnded {
			a.proof = nil
		}
		if a.proofEnded && len(open) > 0 && a.proof.Promised && !a.literal {
			// The library's own code may show what its contracts do not say.
			a.literal, a.proofEnded, a.proof, a.composing, a.prover = true, false, nil, false, prove.New(a.solver)
		}
		a.tooWeak = nil
		a.prove()
	}
}

func (a *analysis) search() {
	if a.unrolled == nil || a.unrolled.Unfinished {
		before := a.machine.Space.Table.Size()
		a.unrolled = a.run(func() exec.Policy { return a.searching(a.depth) })
		if size := a.machine.Space.Table.Size() - before; size > largeSearch && !a.probed && len(a.unrolled.Failures) > 0 {
			a.probed, a.stalled = true, true
			if a.budget.Within(smt.Effort(min(size*probePerTerm, maxProbe)), a.probe); a.hasBug() {
				a.budget.Left = min(a.budget.Left, afterBug/8)
			}
		}
	}
	outcome := a.unrolled
	cover := a.judge(outcome, true)
	if outcome.Unfinished || cover.undecided > 0 && a.budget.Left <= 0 {
		a.stalled = true
		return
	}
	if cover.undecided == 0 {
		a.searched = a.depth
	}
	a.unrolled = nil
	if a.depth *= 2; !cover.bounded() {
		// A search lets callbacks write nothing, so with one it has not seen everything. And only a proof tries each target that a call may have.
		leftToProof := a.proof == nil && !a.proofEnded && slices.ContainsFunc(outcome.Gaps, func(g exec.Gap) bool { return g.What == ir.UnknownTarget })
		if a.depth = maxDepth + 1; len(outcome.Holes) == 0 && !leftToProof {
			a.adopt(cover)
			if cover.undecided == 0 {
				a.proofEnded, a.tooWeak = true, nil
			}
		}
	}
}

// probe follows single paths when merging them has stalled. It finds shallow bugs whatever the merged terms are like.
func (a *analysis) probe() {
	if !a.stalled || a.Merge != Smart || a.pathByPath() || a.depth > maxDepth || a.settled() {
		return
	}
	a.stalled, a.Merge = false, Never
	defer func() { a.Merge = Smart }()
	var outcome *exec.Outcome
	a.budget.Within(a.budget.Left*3/4, func() { outcome = a.run(func() exec.Policy { return a.searching(a.depth) }) })
	a.judge(outcome, true)
}

// adopt keeps the better of two accounts of all paths.
func (a *analysis) adopt(cover *coverage) {
	if a.cover == nil || len(cover.gaps) < len(a.cover.gaps) || len(cover.gaps) == len(a.cover.gaps) && len(cover.open) <= len(a.cover.open) {
		a.cover = cover
	}
}
