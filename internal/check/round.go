package check

import "cosym/internal/smt"

// firstRound is the effort of each step at first; each round has four times more.
const firstRound = 200_000

// A proof of a giant function needs some effort for each register to get through it at all.
const giantRegisters, effortPerRegister = 5000, 20

// round shares out the effort for one turn of each step. Proofs and searches each leave some for the other, as long as that has work to do.
type round struct {
	*analysis
	effort smt.Effort
	// fixedSize says that no input has a size of its own. Loops then mostly end soon, and unrolling them is the better bet.
	fixedSize bool
	shallow   int // the depth of the searches that come before the dearer proofs
}

func (r round) later() bool { return r.effort > firstRound }

func (r round) forProof(step func()) {
	share, left := r.effort, r.budget.Left
	switch {
	case r.depth > maxDepth:
		share = left
	case r.fixedSize && r.cover != nil:
		share /= 8
	case r.fixedSize:
		share /= 4
	case r.later(): // a proof that is cut short starts again from nothing
		share = left*3/4 + 1
	}
	if count := len(r.Func.Body().Regs); count > giantRegisters {
		share = max(share, min(smt.Effort(count*effortPerRegister), left*2/3))
	}
	r.budget.Within(share, step)
}

func (r round) searchTo(depth int) {
	left := r.budget.Left
	share := min(r.effort, left*2/3+1)
	switch {
	case r.proofEnded && r.pathByPath(), (r.proofEnded || r.fixedSize) && r.effort > left/4:
		share = left
	case r.fixedSize:
		share = max(share, left/8)
	case !r.proofEnded && r.effort == firstRound:
		share /= 2
	}
	r.budget.Within(share, func() {
		for !r.settled() && r.depth <= depth {
			r.search()
		}
	})
}
