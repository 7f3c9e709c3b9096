package tactic

import (
	"maps"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/verdict"
)

// trust is which functions keep their contracts. The analysis of a function shares it with those of its premises.
type trust struct {
	// kept has those that are proved, or being proved: by induction on the calls, a proof may rely on its own claim.
	kept, broken map[*ir.Func]bool
	root         *ir.Func
	recurs       bool // some proof has relied on the root
	certificates []verdict.Certificate
}

// newTrust lets the analysis rely on its own claim only if that is about all arguments and all failures.
func (a *Analysis) newTrust() *trust {
	t := &trust{kept: map[*ir.Func]bool{}, broken: map[*ir.Func]bool{}}
	if a.goal == nil && a.focus == nil && a.task.Counts == nil && a.objects.applied == nil && a.start.Same(smt.Path{}) {
		t.root, t.kept[a.Func] = a.Func, true
	}
	return t
}

func (t *trust) allows(premise *ir.Func) bool {
	t.recurs = t.recurs || premise == t.root
	return !t.broken[premise]
}

// runProof gives a run that relies only on contracts that are proved. The body stands in for any other.
func (a *Analysis) runProof() *exec.Outcome {
	outcome := a.run(func() exec.Policy {
		policy := a.proving()
		policy.Trusts = a.proof.trust.allows
		return policy
	})
	for _, premise := range outcome.Premises {
		if !outcome.Unfinished && !a.proof.trust.kept[premise] && !a.proof.trust.broken[premise] {
			a.establish(premise)
		}
		if a.proof.trust.broken[premise] {
			return a.runProof()
		}
		outcome.Unfinished = outcome.Unfinished || !a.proof.trust.kept[premise]
	}
	return outcome
}

// establish settles whether a premise can fail, unless the effort runs out.
func (a *Analysis) establish(premise *ir.Func) {
	entry := &check.Entry{Func: premise, Params: make([]check.Param, len(premise.Params)), Strict: true, Documents: func(ir.Failure) bool { return false }}
	callee := a.delegate(a.budget.Clock, a.task.Function, entry, a.budget.Left)
	callee.callees.Builder.Cache = nil
	callee.goal = nil
	callee.proof.trust = a.proof.trust
	callee.Weaken, callee.Unroll = false, check.Smart
	before, effort := maps.Clone(a.proof.trust.kept), a.budget.Left
	a.proof.trust.kept[premise] = true
	proved := callee.neverFails()
	a.budget.Spend(effort - callee.budget.Left)
	a.absorb(callee)
	if !proved {
		a.proof.trust.kept, a.proof.trust.broken[premise] = before, callee.budget.Left > 0
		return
	}
	a.proof.trust.certificates = callee.certificates()
	maps.Copy(a.assumes, callee.assumptions())
}

// neverFails is decide without the search.
func (a *Analysis) neverFails() bool {
	for a.budget.Left > 0 {
		outcome := a.runProof()
		if outcome.Unfinished {
			return false
		}
		a.cover, _ = a.judge(outcome, false) // it does not watch objects, and so is never outdated
		var open []smt.Path
		for _, s := range a.cover.suspects {
			open = append(open, s.path)
		}
		if len(open) == 0 || len(a.cover.gaps) > 0 || !a.proof.prover.Escalate(outcome, open, nil) {
			return len(open) == 0 && len(a.cover.gaps) == 0 && a.vacuity() == ""
		}
	}
	return false
}

// circular reports whether the account of the failures takes for granted that there are none.
func (a *Analysis) circular() bool {
	return len(a.cover.open) > 0 && len(a.cover.outcome.Premises) > 0 && a.proof.trust.recurs
}
