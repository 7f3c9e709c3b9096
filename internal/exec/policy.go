package exec

import (
	"cosym/internal/ir"
	"cosym/internal/term"
)

// Mode is the purpose of a run.
type Mode uint8

// The modes.
const (
	// Concrete follows one path, and stops at a branch that constants do not decide.
	Concrete Mode = iota
	// Initialise makes the choices of a concrete run, but goes on past what is not
	// modelled and down both sides of what depends on it. It needs no solver.
	Initialise
	// Search covers the paths up to a depth.
	Search
	// Prove covers all paths, and some that cannot happen.
	Prove
)

// Merging says which of the states that meet at a block become one. A proof merges them all.
type Merging uint8

// The ways to merge.
const (
	// MergeAlways merges them all.
	MergeAlways Merging = iota
	// MergeSmart keeps apart those whose merge would make a constant index, length, link or call target symbolic.
	MergeSmart
	// MergeNever follows one path at a time, depth first, and asks the solver at each branch.
	MergeNever
)

// Policy drives the transfer function.
type Policy struct {
	Mode Mode
	// Depth is how many passes of a loop, or nested calls of a function, may depend on the input.
	Depth   int
	Merging Merging
	// CutAtOnce makes a proof cut even the loops whose counts are constant.
	CutAtOnce bool
	// UnrollDigits makes a proof unroll the loops that take a number apart, which no linear invariant bounds.
	UnrollDigits bool
	// Coarse lets a proof know only the range of a large table, and cut a loop of constant count that proves dear.
	Coarse bool
	// Literal makes a proof run the library's own code where it has any, and not its contracts.
	Literal bool
	Prover  Prover
	// Recursive has the functions that a proof cuts at their outermost call. The run adds to it.
	Recursive map[*ir.Func]bool
	// Trusts, if not nil, tells whether a proof may rely on a contract with this Premise.
	Trusts func(premise *ir.Func) bool

	// StandIn, if not nil, gives a function that allows all the ways in which a callee returns, or nil. A proof runs that instead.
	StandIn func(*ir.Func) *ir.Func
	// Skips, if not nil, gives the reason for which a proof is to treat a callee as not modelled, or "".
	Skips func(*ir.Func) string

	// Summaries, if not nil, is asked about each call before the body is run.
	Summaries Summaries
	// StopSwelling ends a run whose calls multiply so that summaries would serve better.
	StopSwelling bool
	// StopAtGap ends a run at its first gap, for a caller that has no use for a part of the paths.
	StopAtGap bool

	// Observer, if not nil, watches a concrete run.
	Observer Observer
	// Tracer, if not nil, watches a run of any mode, but for the calls that summaries and trees stand for.
	Tracer Tracer
	// Stepper, if not nil, follows a concrete run.
	Stepper Stepper
	// Guide, if not nil, lets an observed run have symbols among its inputs. It gives their values.
	Guide *term.Model

	// The rest is for MergeNever.

	// Trees, if not nil, is asked about each call before the body is explored.
	Trees     Trees
	Heuristic Heuristic
	// Target, if not nil, tells the failures that the Heuristic is after.
	Target func(*ir.Site) bool
	// Enough, if not nil, may end the run at a feasible failure.
	Enough func(*Failure) bool
}

func (p *Policy) symbolic() bool { return p.Mode != Concrete }

// coversChoices reports whether the run allows for all that the language leaves open.
func (p *Policy) coversChoices() bool { return p.Mode >= Search }

// Summaries chooses, call by call, between composing and running the body.
type Summaries interface {
	// Choose returns the summary to compose, or nil to run the body. With
	// neither, a summary that is being built leaves the call to its own callers.
	Choose(fn *ir.Func, args []term.Term) (summary *Summary, leave bool)
}

// Trees gives the memoization trees of callees.
type Trees interface {
	// Tree returns nil to have the body explored.
	Tree(fn *ir.Func, args []term.Term) *Tree
}

// Heuristic steers the use of trees towards failures.
type Heuristic uint8

// The heuristics.
const (
	// InOrder replays the feasible leaves as they come.
	InOrder Heuristic = iota
	// TargetsFirst tries the failing leaves first, and reports them without a replay.
	TargetsFirst
	// TargetsOnly also drops the other leaves of a tree that has failing ones. It never gives a proof.
	TargetsOnly
)
