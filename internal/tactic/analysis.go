package tactic

import (
	"context"
	"slices"
	"time"

	"cosym/internal/blame"
	"cosym/internal/cache"
	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
	"cosym/internal/verdict"
)

// Task is a function to be analysed.
type Task struct {
	Function check.Function
	Entry    *check.Entry
	Cache    *cache.View // of summaries; may be nil
	// PastBugs says that a bug does not end the search for others.
	PastBugs bool
	// Counts, if not nil, tells the sites at which a failure is to be looked for.
	Counts func(*ir.Site) bool
	// HandsOut says that code which may fail outlives the call.
	HandsOut bool
	// StandIn is for ProveOwnSites: it gives what to run in place of a callee, or nil.
	StandIn func(*ir.Func) *ir.Func

	anySettings bool // the unit is check.Configurable, and importers may have set its variables
}

// Allowance is what one Run may use.
type Allowance struct {
	Effort smt.Effort
	// Time, if not zero, is the backstop for work that the effort misjudges. It counts from Began.
	Time  time.Duration
	Began time.Time
	// FirstLook stops at the first costly tactic, which is left to a later Run.
	FirstLook bool
}

// Analysis is the work on one function: what the tactics share, and the state of each.
type Analysis struct {
	subject
	engine
	sites
	progress

	proof     proof
	search    search
	paths     singlePaths
	fuzzing   fuzzing
	objects   objects
	histories histories
	callers   callers
}

// subject is the function, and which of its failures count. It does not change once the work has begun.
type subject struct {
	*blame.Inputs
	task   Task
	rules  blame.Judge
	goal   *ir.Position
	strict bool
	focus  focus // may be nil
}

// progress is how far the strategy has come.
type progress struct {
	clock     *clock
	firstLook bool
	effort    smt.Effort // all that the Run in hand has, for the tactics that do not spend from the budget
	round     round
	turns     []string       // the names of the tactics that have had one, in order
	draft     *verdict.Draft // nil until the Run in hand has needed it
}

// Open prepares an analysis. It spends no effort.
func (w *Worker) Open(task Task) *Analysis {
	a := new(Analysis)
	a.open(w, task)
	return a
}

func (a *Analysis) open(w *Worker, task Task) {
	entry := task.Entry
	*a = Analysis{
		subject: subject{task: task, goal: w.settings.Goal, strict: w.settings.Strict || entry.Strict},
		sites:   sites{visited: map[*ir.Site]*ir.Func{}, assumes: map[verdict.Assumption]bool{}},
		callers: callers{decided: map[string]*verdict.Draft{}},
	}
	a.engine = newEngine(w, task, a.wants)
	a.Inputs = &blame.Inputs{Entry: entry, Machine: a.machine}
	a.rules = blame.Judge{Inputs: a.Inputs, Start: &a.start, Assumed: a.objects.added}
	for i, p := range entry.Params {
		arg := a.machine.Space.Var(entry.Func.Params[i].Word(p.Name), entry.Func.Params[i], heap.Input, false)
		a.Args = append(a.Args, arg)
		if p.Hidden {
			a.machine.HiddenArgs = append(a.machine.HiddenArgs, arg)
		}
		if p.Receiver && !a.strict {
			a.start.Assume(term.Not(term.Eq(arg, term.Nil)))
		}
	}
	a.begin()
}

// begin puts the rounds at their start. Only what concrete runs have found is kept, since no invariant can take that back.
func (a *Analysis) begin() {
	a.Policy = a.worker.settings.Policy
	if a.Early || a.task.anySettings { // summaries are made with another view of the static objects
		a.Calls = check.Inline
	}
	a.composing = a.Calls == check.Summaries
	a.cover = nil
	a.findings = slices.Clone(a.fuzzing.found)
	a.round = round{}
	a.proof.begin(a)
	a.search = search{depth: 1}
	a.paths = singlePaths{stoppedFor: map[target]bool{}}
}

// Run works until the function is decided or the allowance is used up. If the draft is OutOfEffort, or the run was
// a first look, another Run goes on from there. That must be on the goroutine of the Worker, and its draft replaces this one.
func (a *Analysis) Run(ctx context.Context, allowance Allowance) *verdict.Draft {
	if a.objects.obeyed { // what has been shown since then does not hold for all callers
		a.open(a.worker, a.task)
	}
	clock := &clock{run: ctx, limit: allowance.Time, began: allowance.Began}
	defer clock.stop()
	a.firstLook = allowance.FirstLook
	a.grant(clock.start(), clock, allowance.Effort)
	d := a.follow()
	if clock.spent() && !d.Complete {
		d.Cause, d.Reason = verdict.OutOfTime, "it took far longer than its effort should"
	}
	return d
}

// Uses is all that the drafts depend on.
func (a *Analysis) Uses() *exec.Uses { return a.machine.Uses }

// grant replaces what is left of the effort. The work ends with ctx, which is a part of the clock's time.
func (a *Analysis) grant(ctx context.Context, clock *clock, effort smt.Effort) {
	a.clock = clock
	a.effort = effort
	a.draft = nil
	a.budget.Left = effort
	a.until(ctx)
}

// delegate opens an analysis on behalf of this one.
func (a *Analysis) delegate(ctx context.Context, f check.Function, entry *check.Entry, effort smt.Effort) *Analysis {
	sub := a.worker.Open(Task{Function: f, Entry: entry, Cache: a.task.Cache, PastBugs: a.task.PastBugs, anySettings: a.task.anySettings})
	sub.grant(ctx, a.clock, effort)
	return sub
}

// absorb accounts for the work of an analysis that was done on behalf of this one.
func (a *Analysis) absorb(sub *Analysis) {
	a.machine.Uses.Add(sub.machine.Uses)
	a.borrowedEffort += sub.Spent()
	a.borrowedCalls += sub.solver.Calls() + sub.borrowedCalls
}

// blames reports whether there is a caller that can be at fault.
func (s *subject) blames() bool { return !s.strict && s.goal == nil }

// blame is the condition under which a failure is the caller's fault.
func (s *subject) blame(f *exec.Failure) term.Term {
	if !s.blames() || s.Uncalled {
		return term.False
	}
	return s.rules.Blame(f)
}

// wants reports whether failures at a site count.
func (s *subject) wants(site *ir.Site) bool {
	if s.goal != nil {
		return site.Failure == ir.Fatal && site.Position.File == s.goal.File && site.Position.Line == s.goal.Line
	}
	return s.task.Counts == nil || s.task.Counts(site)
}

// needsStacks reports whether it matters how a site was reached. A weak summary keeps only one of the ways.
func (s *subject) needsStacks() bool { return s.focus != nil || s.task.PastBugs }

// focus gives a failure as it is to be reported, or nil if it does not count.
type focus func(*exec.Failure) *exec.Failure

func (a *Analysis) focused(outcome *exec.Outcome) (kept []*exec.Failure) {
	recursesInFocus := func(frame exec.Frame) bool { return a.focus(&exec.Failure{Stack: outcome.Between[frame.Func]}) != nil }
	for _, f := range outcome.Failures {
		if reported := a.focus(f); reported != nil {
			kept = append(kept, reported)
		} else if slices.ContainsFunc(f.Stack, recursesInFocus) {
			kept = append(kept, f)
		}
	}
	return kept
}
