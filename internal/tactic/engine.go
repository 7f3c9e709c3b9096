package tactic

import (
	"context"
	"maps"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/prove"
	"cosym/internal/smt"
	"cosym/internal/summary"
	"cosym/internal/term"
)

// engine runs the function symbolically, for whichever tactic has the turn.
type engine struct {
	check.Policy
	worker         *Worker
	budget         *smt.Budget
	solver         *smt.Solver
	machine        *exec.Machine
	statics        check.Statics
	callees        *summary.Callees
	start          smt.Path                     // what holds on entry
	composing      bool                         // calls are made through summaries
	audits         map[*exec.Outcome]*smt.Audit // with Certify
	checks         int                          // of single paths
	borrowedCalls  int                          // of the solver, by the analyses that it has absorbed
	borrowedEffort smt.Effort
}

func newEngine(w *Worker, task Task, wants func(*ir.Site) bool) engine {
	unit := task.Function.Unit
	e := engine{worker: w, budget: new(smt.Budget), statics: unit.Statics(false), audits: map[*exec.Outcome]*smt.Audit{}}
	if task.anySettings {
		e.statics = unit.(check.Configurable).WithAnySettings()
	}
	w.own.Start()
	e.solver = smt.New(&w.own, e.budget)
	uses := new(exec.Uses)
	space := heap.NewSpace(term.NewTable(), uses.Watch(e.statics, false))
	e.machine = &exec.Machine{Program: unit.Program(), Space: space, Budget: e.budget, Solver: e.solver, Uses: uses}
	e.callees = &summary.Callees{Machine: e.machine, Builder: &summary.Builder{
		Library: w.library, Program: unit.Program(), Statics: func() summary.Statics { return unit.Statics(false) },
		Process: &w.forSummaries, Proof: prove.Policy, Target: wants, Audited: w.settings.Certify, Cache: task.Cache,
	}}
	return e
}

// until makes all work end with the context.
func (e *engine) until(ctx context.Context) {
	e.budget.Clock = ctx
	e.callees.Builder.Clock = ctx
}

func (a *Analysis) entering() *exec.State {
	return &exec.State{Path: a.start, Heap: heap.New(a.machine.Space), Words: a.Args}
}

// run starts again with summaries if inlining swells.
func (a *Analysis) run(policy func() exec.Policy) *exec.Outcome {
	if a.objects.assumer != nil {
		a.objects.assumer.NewRun()
	}
	start := a.entering()
	if a.worker.settings.Certify {
		start.Path = start.Path.AuditedBy(new(smt.Audit))
	}
	fn, chosen := a.Func, policy()
	if a.Weaken && chosen.Mode == exec.Prove {
		if a.proof.weak == nil {
			a.proof.weak = ir.Weakened(fn) // only once, since the prover knows loops by their addresses
		}
		fn = a.proof.weak
	}
	outcome := a.machine.Run(fn, start, chosen)
	outcome.Approximate = outcome.Approximate || fn != a.Func
	if audit := start.Path.Audit(); audit != nil {
		a.audits[outcome] = audit
	}
	if outcome.Swollen {
		// A proof can forget what would make a search explode, so it gets its turn first.
		a.composing = true
		if chosen.Mode == exec.Search && a.proof.outcome == nil {
			a.budget.Within(firstRound/4, func() { proveOn(a) })
			if a.settled() || a.search.exhausted() {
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

// aside runs a step that a verdict in hand needs, even when the effort is spent.
func (a *Analysis) aside(step func()) {
	defer func(clock context.Context) { a.budget.Clock = clock }(a.budget.Clock)
	a.budget.Clock = a.clock.run
	a.budget.Borrow(witnessEffort, step)
}

func (a *Analysis) glance(path smt.Path, conditions ...term.Term) (result smt.Result) {
	a.aside(func() { result = a.solver.Check(path, conditions...) })
	return result
}
