package tactic

import (
	"context"

	"cosym/internal/blame"
	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/object"
	"cosym/internal/smt"
)

// View lends an analysis to a caller that shows its runs, and wants no verdict.
type View struct {
	*blame.Inputs
	analysis *Analysis
}

// View opens an analysis whose work ends with the effort or the context.
func (w *Worker) View(ctx context.Context, f check.Function, entry *check.Entry, effort smt.Effort) View {
	a := w.Open(Task{Function: f, Entry: entry})
	a.grant(ctx, &clock{run: ctx}, effort)
	return View{a.Inputs, a}
}

// Entering is the state in which the function starts.
func (v View) Entering() *exec.State { return v.analysis.entering() }

// UseSummaries makes the policies from now on compose the summaries of callees, in place of running their bodies.
func (v View) UseSummaries() { v.analysis.composing = true }

// PathPolicy follows all paths one by one, with loops unrolled to a depth.
func (v View) PathPolicy(depth int) exec.Policy {
	v.analysis.Merge = check.Never
	policy := v.analysis.searching(depth)
	policy.Enough = nil
	policy.Heuristic = exec.InOrder
	return policy
}

// SummaryPolicy cuts loops or, if the settings forbid that, unrolls them to a depth.
func (v View) SummaryPolicy(depth int) exec.Policy {
	a := v.analysis
	if a.Unroll != check.Always && !a.PathByPath() {
		return a.proving()
	}
	policy := a.searching(depth)
	policy.Enough = nil
	return policy
}

// TreePolicy grows a tree which, unless the settings say to inline, points at the trees of its callees.
func (v View) TreePolicy(depth int) exec.Policy {
	policy := exec.Policy{Mode: exec.Search, Depth: depth}
	if v.analysis.Calls != check.Inline {
		policy.Trees = v.analysis.callees.ForPaths(depth, exec.InOrder)
	}
	return policy
}

// Proof is the best run that accounts for all paths.
type Proof struct {
	Outcome *exec.Outcome
	Audit   *smt.Audit // with Certify
	// Open is what the run has not shown.
	Open []Claim
	// Enough says that no failure is left open but those that have an input.
	Enough bool
	// Classes are the invariants of objects that it assumes.
	Classes []*object.Invariant
}

// Claim says that a path cannot be taken.
type Claim struct {
	Text string
	Path smt.Path
}

// Prove takes the rounds of a check, with nothing assumed of objects. It is nil if no run got through all paths.
func (v View) Prove() *Proof {
	a := v.analysis
	for a.decide() == outdated {
		restartWithInvariants(a, a.effort/4)
	}
	if a.cover == nil {
		return nil
	}
	proof := &Proof{
		Outcome: a.cover.outcome, Audit: a.audits[a.cover.outcome], Classes: a.objects.applied,
		Enough: len(a.cover.gaps) == 0 && a.explains(a.cover),
	}
	for _, s := range a.cover.suspects {
		proof.Open = append(proof.Open, Claim{s.claim(), s.path})
	}
	return proof
}

// ProveWithObjects is Prove with the invariants of the objects that its failures involve.
func (v View) ProveWithObjects() *Proof {
	v.analysis.objects.watch(v.analysis)
	return v.Prove()
}
