package tactic

import (
	"slices"

	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// firstRound is the effort of each step at first; each round has four times more.
const firstRound = 200_000

// A proof of a giant function needs some effort for each register to get through it at all.
const giantRegisters, effortPerRegister = 5000, 20

// round is one pass through the table oneRound.
type round struct {
	effort smt.Effort
	// peak is the most that a round has had, with which a resumed analysis goes on. It is zero before the first.
	peak smt.Effort
	// fixedSize says that no input has a size of its own. Loops then mostly end soon, and unrolling them is the better bet.
	fixedSize bool
	// searchFirst says that the round in hand takes that bet.
	searchFirst bool
	shallow     int // the depth of the searches that come before the costlier proofs
}

func takeRounds(a *Analysis, _ smt.Effort) {
	a.objects.watch(a)
	a.decide()
}

// decide takes rounds until the function is settled or the effort is spent, unless the work is outdated first.
func (a *Analysis) decide() stop {
	r := &a.round
	if r.peak == 0 {
		r.begin(a)
	}
	for r.effort = r.peak; !a.settled(); r.effort = min(4*r.effort, a.budget.Left) {
		r.peak = max(r.peak, r.effort)
		r.searchFirst = inFirstRound(a) && r.fixedSize && !a.composing
		spent := a.budget.Spent
		if reason := a.take(oneRound()); reason != finished {
			return reason
		}
		// A round that was offered all the effort and used almost none has little left to try.
		if r.effort >= a.budget.Left && a.budget.Spent-spent <= r.effort/256 && !a.settled() {
			a.budget.Spend(r.effort/4 + 1)
		}
	}
	fuzzOn(a, a.budget.Left*2/3)
	return finished
}

func (r *round) begin(a *Analysis) {
	*r = round{peak: firstRound, shallow: shallowDepth, fixedSize: !slices.ContainsFunc(a.Func.Params, hasOwnSize)}
	if r.fixedSize {
		r.shallow = maxDepth
		a.search.depth = fixedSizeDepth
	}
	if a.Unroll == check.Never {
		a.search.end()
	} else if a.goal != nil && a.Policy == check.DefaultPolicy {
		headForGoal(a)
	}
}

func hasOwnSize(r *ir.Region) bool {
	return r.Role == ir.Length || r.Nullable() || r.Sort == term.Integer
}

func inFirstRound(a *Analysis) bool { return a.round.effort == firstRound }

func inLaterRound(a *Analysis) bool { return a.round.effort > firstRound }

func searchesFirst(a *Analysis) bool { return a.round.searchFirst }

func provesFirst(a *Analysis) bool { return !a.round.searchFirst }

// stuck holds in a first round in which nothing has yet got through all paths.
func stuck(a *Analysis) bool { return inFirstRound(a) && a.cover == nil && !a.settled() }

func searchesDeep(a *Analysis) bool {
	return !a.round.fixedSize && a.search.depth > a.round.shallow && (a.proof.ended || inLaterRound(a))
}

// proofShare leaves some effort to the search, as long as that has work to do.
func proofShare(a *Analysis) smt.Effort {
	share, left := a.round.effort, a.budget.Left
	switch {
	case a.search.exhausted():
		share = left
	case a.round.fixedSize && a.cover != nil:
		share /= 8
	case a.round.fixedSize:
		share /= 4
	case inLaterRound(a): // a proof that is cut short starts again from nothing
		share = left*3/4 + 1
	}
	if count := len(a.Func.Body().Regs); count > giantRegisters {
		share = max(share, min(smt.Effort(count*effortPerRegister), left*2/3))
	}
	return share
}

// searchShare leaves some effort to the proof, as long as that has work to do.
func searchShare(a *Analysis) smt.Effort {
	r, left := a.round, a.budget.Left
	share := min(r.effort, left*2/3+1)
	switch {
	case a.proof.ended && a.PathByPath(), (a.proof.ended || r.fixedSize) && r.effort > left/4:
		return left
	case r.fixedSize:
		return max(share, left/8)
	case !a.proof.ended && inFirstRound(a):
		return share / 2
	}
	return share
}

// fuzzShare is a part of the round's effort, and more while no proof has even got through the function.
// A search that finds nothing new gives its share back.
func fuzzShare(parts smt.Effort) func(*Analysis) smt.Effort {
	return func(a *Analysis) smt.Effort {
		if a.cover == nil {
			return a.budget.Left / 2
		}
		return min(a.round.effort/parts, a.budget.Left*2/5)
	}
}
