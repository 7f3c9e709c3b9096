package check

import (
	"context"
	"maps"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/prove"
	"cosym/internal/smt"
	"cosym/internal/smt/z3"
	"cosym/internal/summary"
	"cosym/internal/term"
)

const (
	maxDepth       = 64
	fixedSizeDepth = 8
	// firstRound is the effort of the first proof and of the first search; each round has four times more.
	firstRound = 200_000
	// afterBug is the effort left for other findings once the verdict is settled.
	afterBug = 40_000
)

// analysis is the work on one function.
type analysis struct {
	*Entry
	Policy
	goal     *ir.Position
	callees  *summary.Callees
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

	composing  bool               // calls are made through summaries
	preference summary.Preference // of the next proof
	weakened   bool               // the proof in hand has composed weak summaries
	stoppedFor map[target]bool
	checks     int
}

// worker is what the analyses that one goroutine does in turn have in common.
type worker struct {
	Options
	library *summary.Library
	// Summaries have a solver of their own, so that an analysis goes the same way whether or not it had to build them.
	own, forSummaries z3.Process
}

func newWorker(options Options, library *summary.Library) *worker {
	return &worker{options, library, z3.Process{Path: options.Z3}, z3.Process{Path: options.Z3}}
}

func (w *worker) close() {
	w.own.Close()
	w.forSummaries.Close()
}

func (w *worker) newAnalysis(clock context.Context, f Function, entry *Entry, effort smt.Effort) *analysis {
	a := &analysis{
		Entry: entry, Policy: w.Policy, function: f, strict: w.Strict || entry.Strict, goal: w.Goal, budget: &smt.Budget{Left: effort, Clock: clock},
		statics: f.Unit.Statics(false), depth: 1, composing: w.Calls == Summaries, preference: summary.ExactIfSmall, proofEnded: w.Unroll == Always,
		visited: map[*ir.Site]*ir.Func{}, assumes: map[Assumption]bool{}, stoppedFor: map[target]bool{},
	}
	a.solver = smt.New(&w.own, a.budget)
	uses := new(exec.Uses)
	space := heap.NewSpace(term.NewTable(), uses.Watch(a.statics, false))
	a.machine = &exec.Machine{Program: f.Unit.Program(), Space: space, Budget: a.budget, Solver: a.solver, Uses: uses}
	a.callees = &summary.Callees{Machine: a.machine, Builder: &summary.Builder{
		Library: w.library, Program: f.Unit.Program(), Statics: func() summary.Statics { return f.Unit.Statics(false) },
		Process: &w.forSummaries, Clock: clock, Proof: prove.Policy, Target: a.wants,
	}}
	for i, p := range entry.Params {
		arg := a.machine.Space.Var(wordName(entry.Func.Params[i], p.Name), entry.Func.Params[i], heap.Input, false)
		if a.args = append(a.args, arg); p.Receiver && !a.strict {
			a.start.Assume(term.Not(term.Eq(arg, term.Nil)))
		}
	}
	return a
}

func (a *analysis) entering() *exec.State {
	return &exec.State{Path: a.start, Heap: heap.New(a.machine.Space), Words: a.args}
}

// run starts again with summaries if inlining swells.
func (a *analysis) run(policy func() exec.Policy) *exec.Outcome {
	outcome := a.machine.Run(a.Func, a.entering(), policy())
	if outcome.Swollen {
		a.composing = true
		return a.run(policy)
	}
	maps.Copy(a.visited, outcome.Visited)
	a.checks += outcome.Checks
	return outcome
}

// decide works until the verdict is settled or the effort is spent.
func (a *analysis) decide() {
	// Where no input has a size of its own, loops mostly end soon, and unrolling them is the better bet.
	fixedSize := !slices.ContainsFunc(a.Func.Params, func(r *ir.Region) bool { return r.Role == ir.Length || r.Nullable() })
	if fixedSize {
		a.depth = fixedSizeDepth
	}
	if a.Unroll == Never {
		a.depth = maxDepth + 1
	} else if a.goal != nil && a.Policy == DefaultPolicy {
		a.headForGoal()
	}
	for round := smt.Effort(firstRound); !a.settled(); round *= 4 {
		if round > a.budget.Left/4 || a.proofEnded && a.pathByPath() {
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
		before := a.callees.Weakened
		a.proof = a.run(a.proving)
		a.weakened = a.callees.Weakened > before
	}
	outcome := a.proof
	if outcome.Unfinished {
		return
	}
	// Without loops or stand-ins the proof's paths are the real ones, and a search would only repeat it.
	exact := len(outcome.Cut) == 0 && len(outcome.Holes) == 0 && !outcome.Approximate && !slices.ContainsFunc(outcome.Gaps, isBound)
	cover := a.judge(outcome, exact || a.Unroll == Never)
	a.adopt(cover)
	if a.proofEnded = cover.undecided == 0; exact {
		a.depth = maxDepth + 1
	} else if a.weakened && !a.explains(cover) {
		a.proof, a.proofEnded, a.preference = nil, false, summary.OnlyExact
	}
}

func (a *analysis) search() {
	if a.unrolled == nil || a.unrolled.Unfinished {
		a.unrolled = a.run(func() exec.Policy { return a.searching(a.depth) })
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
