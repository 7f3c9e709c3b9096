package tactic

import (
	"slices"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
)

// The depths to which loops are unrolled.
const (
	maxDepth       = 64
	shallowDepth   = 4
	fixedSizeDepth = 8
)

// search is the tactic that unrolls loops to a depth that doubles, and solves for a failure.
// A search that leaves no path out is a proof too.
type search struct {
	// outcome is the run in hand, kept so that a later turn goes on solving where this one stopped.
	outcome  *exec.Outcome
	depth    int // of the next run
	searched int // the depth within which no failure is missed
}

func (s *search) end() { s.depth = maxDepth + 1 }

func (s *search) exhausted() bool { return s.depth > maxDepth }

func searchShallow(a *Analysis) { a.search.to(a, a.round.shallow) }

func searchDeep(a *Analysis) { a.search.to(a, maxDepth) }

func (s *search) to(a *Analysis, depth int) {
	for !a.settled() && s.depth <= depth {
		s.deepen(a)
	}
}

// deepen finishes the search at the present depth, if the effort lasts.
func (s *search) deepen(a *Analysis) {
	if s.outcome == nil || s.outcome.Unfinished {
		before := a.machine.Space.Table.Size()
		s.outcome = a.unroll()
		if size := a.machine.Space.Table.Size() - before; size > largeSearch && len(s.outcome.Failures) > 0 {
			a.paths.beforeLargeSearch(a, size)
		}
	}
	outcome := s.outcome
	cover, reason := a.judge(outcome, true)
	if reason == outdated {
		return
	}
	if outcome.Unfinished || cover.undecided > 0 && a.budget.Left <= 0 {
		a.paths.due = true
		return
	}
	if cover.undecided == 0 {
		s.searched = s.depth
	}
	s.outcome = nil
	s.depth *= 2
	if cover.bounded() {
		return
	}
	s.end()
	// A search lets callbacks write nothing, so with one it has not seen everything. And only a proof tries each target that a call may have.
	hasUnknownTarget := slices.ContainsFunc(outcome.Gaps, func(g exec.Gap) bool { return g.What == ir.UnknownTarget })
	if len(outcome.Holes) > 0 || hasUnknownTarget && a.proof.outcome == nil && !a.proof.ended {
		return
	}
	a.adopt(cover)
	if cover.undecided == 0 {
		a.proof.ended = true
		a.proof.tooWeak = nil
	}
}

// unroll runs the function to the depth that the search has come to.
func (a *Analysis) unroll() *exec.Outcome {
	return a.run(func() exec.Policy { return a.searching(a.search.depth) })
}

var (
	mergings   = map[check.When]exec.Merging{check.Smart: exec.MergeSmart, check.Always: exec.MergeAlways, check.Never: exec.MergeNever}
	heuristics = map[check.Heuristic]exec.Heuristic{
		check.InOrder: exec.InOrder, check.TargetsFirst: exec.TargetsFirst, check.TargetsOnly: exec.TargetsOnly,
	}
)

// searching is the engine's policy for a search to a depth.
func (a *Analysis) searching(depth int) exec.Policy {
	policy := exec.Policy{Mode: exec.Search, Depth: depth, Merging: mergings[a.Merge]}
	if a.PathByPath() {
		policy.Merging, policy.Enough = exec.MergeNever, a.worthStoppingFor
	}
	switch {
	case a.Calls == check.Trees:
		policy.Heuristic, policy.Target = heuristics[a.Heuristic], a.wants
		policy.Trees = a.callees.ForPaths(depth, policy.Heuristic)
	case a.Calls == check.Summaries:
		policy.Summaries = a.callees.ForSearch(depth)
	case a.composing:
		policy.Summaries = a.callees.ForSearch(0)
	default:
		policy.StopSwelling = a.Calls == check.Auto && !a.PathByPath()
	}
	return policy
}
