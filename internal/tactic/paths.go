package tactic

import (
	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Before merged paths of over largeSearch terms go to the solver, single paths get some effort for each term.
const largeSearch, probePerTerm, maxProbe = 600, 10, 30_000

// singlePaths is the tactic that searches with no merging. It finds shallow bugs whatever the merged terms are like.
type singlePaths struct {
	due        bool // the last merged search ran out of effort
	probed     bool // it has had its turn before a large search
	stoppedFor map[target]bool
}

// followSinglePaths has work to do only when merging has stalled.
func followSinglePaths(a *Analysis) {
	if !a.paths.due || a.Merge != check.Smart || a.PathByPath() || a.search.exhausted() || a.settled() {
		return
	}
	a.paths.due = false
	a.Merge = check.Never
	defer func() { a.Merge = check.Smart }()
	var outcome *exec.Outcome
	a.budget.Within(a.budget.Left*3/4, func() { outcome = a.unroll() })
	a.judge(outcome, true)
}

// beforeLargeSearch takes one turn out of order, since the solver may spend all the effort on so many terms.
func (p *singlePaths) beforeLargeSearch(a *Analysis, terms int) {
	if p.probed {
		return
	}
	p.probed = true
	p.due = true
	a.budget.Within(smt.Effort(min(terms*probePerTerm, maxProbe)), func() { followSinglePaths(a) })
	if a.hasBug() {
		a.budget.Left = min(a.budget.Left, afterBug/8)
	}
}

// worthStoppingFor lets a search of single paths report a bug as soon as it meets one.
func (a *Analysis) worthStoppingFor(f *exec.Failure) bool {
	t := a.targetOf(f, false)
	if a.paths.stoppedFor[t] || !a.wants(f.Site) || a.blame(f) == term.True {
		return false
	}
	a.paths.stoppedFor[t] = true
	return true
}

// glanceAtGoal is the effort for the paths that lead straight to a goal.
const glanceAtGoal = 30_000

// headForGoal keeps to the paths of each callee that reach the goal. That is quick, and may miss it.
func headForGoal(a *Analysis) {
	a.Calls, a.Heuristic = check.Trees, check.TargetsOnly
	a.budget.Within(glanceAtGoal, func() { a.judge(a.unroll(), true) })
	a.Policy = check.DefaultPolicy
}
