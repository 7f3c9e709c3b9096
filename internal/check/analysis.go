package check

import (
	"context"
	"maps"
	"slices"
	"time"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/prove"
	"cosym/internal/smt"
	"cosym/internal/smt/z3"
	"cosym/internal/summary"
	"cosym/internal/term"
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
	prover     *prove.Prover
	tooWeak    *coverage // that of the proof in hand, while it waits for stronger invariants
	proofEnded bool
	probed     bool
	stalled    bool       // the last search ran out of effort
	depth      int        // of the next search
	searched   int        // the depth within which no failure is missed
	fuzzers    []*fuzzer  // nil until they are first needed
	fuzzed     []*finding // what they have found, which no invariant can take back
	findings   []*finding
	visited    map[*ir.Site]*ir.Func
	assumes    map[Assumption]bool

	composing     bool               // calls are made through summaries
	preference    summary.Preference // of the next proof
	coarse        bool               // of the next proof
	literal       bool               // of the next proof
	weakened      bool               // the proof in hand has composed weak summaries
	stoppedFor    map[target]bool
	checks        int
	naming        func(term.Term) string // if not nil, it names more than the inputs
	weak          *ir.Func               // what --weaken makes of Func
	objects       objects
	history       *History // the one that Entry is, if any
	focus         focus    // may be nil
	worker        *worker
	trust         *trust
	borrowedCalls int                          // of the solver, by the analyses that it has absorbed
	audits        map[*exec.Outcome]*smt.Audit // with Certify
}

// worker is what the analyses that one goroutine does in turn have in common.
type worker struct {
	Options
	library *summary.Library
	// Summaries have a solver of their own, so that an analysis goes the same way whether or not it had to build them.
	own, forSummaries z3.Process
	inferences        *inferences
	lastMoment        time.Time // of the analysis in hand; see clock
}

func newWorker(options Options, library *summary.Library) *worker {
	return &worker{
		Options: options, library: library, inferences: newInferences(options),
		own: z3.Process{Path: options.Z3}, forSummaries: z3.Process{Path: options.Z3},
	}
}

func (w *worker) close() {
	w.inferences.close()
	w.own.Close()
	w.forSummaries.Close()
}

func (w *worker) newAnalysis(clock context.Context, f Function, entry *Entry, effort smt.Effort) *analysis {
	a := &analysis{
		Entry: entry, function: f, strict: w.Strict || entry.Strict, goal: w.Goal, budget: &smt.Budget{Left: effort, Clock: clock},
		statics: f.Unit.Statics(false), worker: w, visited: map[*ir.Site]*ir.Func{}, assumes: map[Assumption]bool{}, audits: map[*exec.Outcome]*smt.Audit{},
	}
	w.own.Start()
	a.solver = smt.New(&w.own, a.budget)
	uses := new(exec.Uses)
	space := heap.NewSpace(term.NewTable(), uses.Watch(a.statics, false))
	a.machine = &exec.Machine{Program: f.Unit.Program(), Space: space, Budget: a.budget, Solver: a.solver, Uses: uses}
	a.callees = &summary.Callees{Machine: a.machine, Builder: &summary.Builder{
		Library: w.library, Program: f.Unit.Program(), Statics: func() summary.Statics { return f.Unit.Statics(false) },
		Process: &w.forSummaries, Clock: clock, Proof: prove.Policy, Target: a.wants, Audited: w.Certify,
	}}
	for i, p := range entry.Params {
		arg := a.machine.Space.Var(entry.Func.Params[i].Word(p.Name), entry.Func.Params[i], heap.Input, false)
		if p.Hidden {
			a.machine.HiddenArgs = append(a.machine.HiddenArgs, arg)
		}
		if a.args = append(a.args, arg); p.Receiver && !a.strict {
			a.start.Assume(term.Not(term.Eq(arg, term.Nil)))
		}
	}
	a.begin()
	return a
}

// begin puts the strategy at its start.
func (a *analysis) begin() {
	a.Policy, a.prover, a.trust = a.worker.Policy, prove.New(a.solver), a.newTrust()
	a.proof, a.unrolled, a.cover, a.tooWeak, a.findings, a.stoppedFor = nil, nil, nil, nil, slices.Clone(a.fuzzed), map[target]bool{}
	a.proofEnded, a.probed, a.stalled, a.depth, a.searched = a.Unroll == Always, false, false, 1, 0
	a.composing, a.preference, a.coarse, a.weakened = a.Calls == Summaries, summary.ExactIfSmall, true, false
}

func (a *analysis) entering() *exec.State {
	return &exec.State{Path: a.start, Heap: heap.New(a.machine.Space), Words: a.args}
}

// run starts again with summaries if inlining swells.
func (a *analysis) run(policy func() exec.Policy) *exec.Outcome {
	if a.objects.assumer != nil {
		a.objects.assumer.NewRun()
	}
	start := a.entering()
	if a.worker.Certify {
		start.Path = start.Path.AuditedBy(new(smt.Audit))
	}
	fn, chosen := a.Func, policy()
	if a.Weaken && chosen.Mode == exec.Prove {
		if a.weak == nil {
			a.weak = ir.Weakened(fn) // only once, since the prover knows loops by their addresses
		}
		fn = a.weak
	}
	outcome := a.machine.Run(fn, start, chosen)
	outcome.Approximate = outcome.Approximate || fn != a.Func
	if audit := start.Path.Audit(); audit != nil {
		a.audits[outcome] = audit
	}
	if outcome.Swollen {
		// A proof can forget what would make a search explode, so it gets its turn first.
		if a.composing = true; chosen.Mode == exec.Search && a.proof == nil {
			if a.budget.Within(firstRound/4, a.prove); a.settled() || a.depth > maxDepth {
				return &exec.Outcome{Unfinished: true}
			}
		}
		return a.run(policy)
	}
	if a.focus != nil {
		outcome.Failures = a.focused(outcome)
	}
	maps.Copy(a.visited, outcome.Visited)
	a.checks += outcome.Checks
	return outcome
}
