package check

import (
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/summary"
	"cosym/internal/term"
)

// Policy is the choices that change how a function is analysed, but never which verdict is right.
type Policy struct {
	Calls     Calls
	Unroll    When
	Merge     When
	Heuristic Heuristic
	// Weaken makes a proof forget, after each assertion, all but that it holds.
	Weaken bool
}

// DefaultPolicy is the fastest on most code.
var DefaultPolicy = Policy{Calls: Auto, Unroll: Smart, Merge: Smart, Heuristic: TargetsFirst}

// Calls says what stands for a callee.
type Calls string

// The ways to treat calls.
const (
	Auto      Calls = "auto"    // its body, until calls multiply; from then on its summary
	Summaries Calls = "summary" // its effect summary
	Trees     Calls = "tree"    // its memoization tree, in a search that merges nothing
	Inline    Calls = "inline"  // its body
)

// When says how often loops are unrolled, or states merged.
type When string

// The frequencies.
const (
	Smart  When = "smart"
	Always When = "always"
	Never  When = "never"
)

// Heuristic says how trees are steered towards failures.
type Heuristic string

// The heuristics.
const (
	InOrder      Heuristic = "none"
	TargetsFirst Heuristic = "h1"
	TargetsOnly  Heuristic = "h2"
)

var (
	mergings   = map[When]exec.Merging{Smart: exec.MergeSmart, Always: exec.MergeAlways, Never: exec.MergeNever}
	heuristics = map[Heuristic]exec.Heuristic{InOrder: exec.InOrder, TargetsFirst: exec.TargetsFirst, TargetsOnly: exec.TargetsOnly}
)

func (p Policy) pathByPath() bool { return p.Merge == Never || p.Calls == Trees }

// proving is the engine's policy for the next proof.
func (a *analysis) proving() exec.Policy {
	policy := a.prover.Policy()
	policy.Coarse, policy.Literal = a.coarse, a.literal
	if policy.CutAtOnce = a.Unroll == Never || a.prover.Hasty; a.Unroll == Never {
		policy.Depth = 0
	}
	if policy.StopSwelling = a.Calls == Auto && !a.composing; a.composing {
		if a.needsStacks() {
			a.preference = summary.OnlyExact
		}
		policy.Summaries = a.callees.ForProof(a.preference)
	}
	return policy
}

// needsStacks reports whether it matters how a site was reached. A weak summary keeps only one of the ways.
func (a *analysis) needsStacks() bool { return a.focus != nil || a.worker.pastBugs }

// searching is the engine's policy for a search to a depth.
func (a *analysis) searching(depth int) exec.Policy {
	policy := exec.Policy{Mode: exec.Search, Depth: depth, Merging: mergings[a.Merge]}
	if a.pathByPath() {
		policy.Merging, policy.Enough = exec.MergeNever, a.worthStoppingFor
	}
	switch {
	case a.Calls == Trees:
		policy.Heuristic, policy.Target = heuristics[a.Heuristic], a.wants
		policy.Trees = a.callees.ForPaths(depth, policy.Heuristic)
	case a.Calls == Summaries:
		policy.Summaries = a.callees.ForSearch(depth)
	case a.composing:
		policy.Summaries = a.callees.ForSearch(0)
	default:
		policy.StopSwelling = a.Calls == Auto && !a.pathByPath()
	}
	return policy
}

// worthStoppingFor lets a search of single paths report a bug as soon as it meets one.
func (a *analysis) worthStoppingFor(f *exec.Failure) bool {
	t := a.targetOf(f, false)
	if a.stoppedFor[t] || !a.wants(f.Site) || a.blame(f) == term.True {
		return false
	}
	a.stoppedFor[t] = true
	return true
}

// wants reports whether failures at a site count: all do, unless there is a goal.
func (a *analysis) wants(site *ir.Site) bool {
	return a.goal == nil || site.Failure == ir.Fatal && site.Position.File == a.goal.File && site.Position.Line == a.goal.Line
}

// glanceAtGoal is the effort for the paths that lead straight to a goal.
const glanceAtGoal = 30_000

// headForGoal keeps to the paths of each callee that reach the goal. That is quick, and may miss it.
func (a *analysis) headForGoal() {
	a.Calls, a.Heuristic = Trees, TargetsOnly
	a.budget.Within(glanceAtGoal, func() { a.judge(a.run(func() exec.Policy { return a.searching(a.depth) }), true) })
	a.Policy = DefaultPolicy
}
