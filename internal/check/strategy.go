package check

import (
	"context"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/prove"
	"cosym/internal/smt"
	"cosym/internal/smt/z3"
	"cosym/internal/term"
)

const (
	maxDepth       = 64
	fixedSizeDepth = 8
	// provingDepth is how far a proof follows recursion before it gives the call up.
	provingDepth = 2
	// firstRound is the effort of the first proof and of the first search; each round has four times more.
	firstRound = 200_000
	// afterBug is the effort left for other findings once the verdict is settled.
	afterBug = 40_000
)

// analysis is the work on one function.
type analysis struct {
	*Entry
	function Function
	strict   bool
	budget   *smt.Budget
	solver   *smt.Solver
	machine  *exec.Machine
	statics  Statics
	args     []term.Term
	start    smt.Path

	// The runs in hand are kept, so that a later round goes on solving where this one stopped.
	proof, unrolled *exec.Outcome
	// cover is the best account of all paths so far, and nil until there is one.
	cover      *coverage
	proofEnded bool
	depth      int // of the next search
	searched   int // the depth within which no failure is missed
	findings   []*finding
	visited    map[*ir.Site]*ir.Func
	assumes    map[Assumption]bool
}

func newAnalysis(clock context.Context, f Function, entry *Entry, strict bool, process *z3.Process, effort smt.Effort) *analysis {
	a := &analysis{
		Entry: entry, function: f, strict: strict, budget: &smt.Budget{Left: effort, Clock: clock},
		statics: f.Unit.Statics(false), depth: 1, visited: map[*ir.Site]*ir.Func{}, assumes: map[Assumption]bool{},
	}
	a.solver = smt.New(process, a.budget)
	uses := new(exec.Uses)
	space := heap.NewSpace(term.NewTable(), uses.Watch(a.statics, false))
	a.machine = &exec.Machine{Program: f.Unit.Program(), Space: space, Budget: a.budget, Solver: a.solver, Uses: uses}
	for i, p := range entry.Params {
		arg := a.machine.Space.Var(wordName(entry.Func.Params[i], p.Name), entry.Func.Params[i], heap.Input, false)
		if a.args = append(a.args, arg); p.Receiver && !strict {
			a.start.Assume(term.Not(term.Eq(arg, term.Nil)))
		}
	}
	return a
}

func (a *analysis) run(policy exec.Policy) *exec.Outcome {
	start := &exec.State{Path: a.start, Heap: heap.New(a.machine.Space), Words: a.args}
	outcome := a.machine.Run(a.Func, start, policy)
	for site, in := range outcome.Visited {
		a.visited[site] = in
	}
	return outcome
}

// decide works until the verdict is settled or the effort is spent.
func (a *analysis) decide() {
	// Where no input has a size of its own, loops mostly end soon, and unrolling them is the better bet.
	fixedSize := !slices.ContainsFunc(a.Func.Params, func(r *ir.Region) bool { return r.Role == ir.Length || r.Nullable() })
	if fixedSize {
		a.depth = fixedSizeDepth
	}
	for round := smt.Effort(firstRound); !a.settled(); round *= 4 {
		if round > a.budget.Left/4 {
			round = a.budget.Left
		}
		proof := round
		if fixedSize {
			proof /= 8
		}
		if a.depth <= maxDepth {
			proof = min(proof, a.budget.Left/2+1)
		} else {
			proof = round
		}
		if !a.proofEnded {
			a.budget.Within(proof, a.prove)
		}
		a.budget.Within(round, func() {
			for !a.settled() && a.depth <= maxDepth {
				a.search()
			}
		})
	}
}

func (a *analysis) settled() bool {
	return a.budget.Left <= 0 || a.hasBug() || a.proofEnded && a.depth > maxDepth ||
		a.cover != nil && !a.cover.bounded() && a.explains(a.cover)
}

func (a *analysis) prove() {
	if a.proof == nil || a.proof.Unfinished {
		a.proof = a.run(exec.Policy{Mode: exec.Prove, Depth: provingDepth, Prover: prove.New(a.solver)})
	}
	outcome := a.proof
	if outcome.Unfinished {
		return
	}
	// Without loops or stand-ins the proof's paths are the real ones, and a search would only repeat it.
	exact := len(outcome.Cut) == 0 && len(outcome.Holes) == 0 && !outcome.UsedContracts && !slices.ContainsFunc(outcome.Gaps, isBound)
	cover := a.judge(outcome, exact)
	a.adopt(cover)
	if a.proofEnded = cover.undecided == 0; exact {
		a.depth = maxDepth + 1
	}
}

func (a *analysis) search() {
	if a.unrolled == nil || a.unrolled.Unfinished {
		a.unrolled = a.run(exec.Policy{Mode: exec.Search, Depth: a.depth})
	}
	outcome := a.unrolled
	cover := a.judge(outcome, true)
	if outcome.Unfinished || cover.undecided > 0 && a.budget.Left <= 0 {
		return
	}
	if cover.undecided == 0 {
		a.searched = a.depth
	}
	a.unrolled = nil
	if a.depth *= 2; !cover.bounded() {
		// A search lets callbacks write nothing, so with one it has not seen everything.
		if a.depth = maxDepth + 1; len(outcome.Holes) == 0 {
			a.adopt(cover)
			a.proofEnded = a.proofEnded || cover.undecided == 0
		}
	}
}

// adopt keeps the better of two accounts of all paths.
func (a *analysis) adopt(cover *coverage) {
	if a.cover == nil || len(cover.gaps) < len(a.cover.gaps) || len(cover.gaps) == len(a.cover.gaps) && len(cover.open) <= len(a.cover.open) {
		a.cover = cover
	}
}
