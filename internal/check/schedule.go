package check

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"cosym/internal/cache"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/summary"
)

// Options are the settings of a run. A cached result holds for the same ones, but for those that settings leaves out.
type Options struct {
	Policy
	// Goal, if not nil, is the line of a Fatal site. No other failure then counts.
	Goal *ir.Position
	// Certify makes each proof come with its obligations.
	Certify bool
	Z3      string // the path of the solver
	Strict  bool
	Timeout time.Duration // for one function
	// NoClock leaves a function to its counted effort, however busy the machine is. Only Budget is then timed.
	NoClock bool
	Budget  time.Duration // for analysing them all; what has been found by then is still confirmed
	Jobs    int
	Cache   *cache.Store // may be nil
	// Progress, if not nil, is called as each function's analysis ends, from any goroutine.
	Progress func()
}

// firstLook is the effort that every function gets before any gets its full share.
const firstLook = 400_000

// job is a function on its way to a Result.
type job struct {
	Function
	batch *batch
	entry *Entry
	draft *draft
	full  bool // it gets all its effort

	finished   bool // nothing but its own limit stopped the analysis
	uses       exec.Uses
	documented map[ir.Failure]bool
}

// batch is the functions of one unit, whose inputs are confirmed together.
type batch struct {
	jobs    []*job
	cache   *cache.View
	left    int
	results chan []Result
}

// scheduler hands out the jobs in order. One that needs more than a first look goes to the back.
type scheduler struct {
	Options
	library summary.Library
	mutex   sync.Mutex
	queue   chan *job
	left    int
}

// Run checks the functions and emits their results in order. Those of one unit must be adjacent.
// When the context ends, what is not yet decided is unknown.
func Run(ctx context.Context, functions []Function, options Options, emit func(Result)) {
	if len(functions) == 0 {
		return
	}
	s := &scheduler{Options: options, queue: make(chan *job, len(functions)), left: len(functions)}
	// A first look is repeated work, which pays only if hard functions could use up the whole budget.
	crowded := time.Duration(len(functions)/2) > options.Budget/options.Timeout
	var batches []*batch
	for i, f := range functions {
		// One input is enough for a goal, so each is confirmed at once.
		if i == 0 || options.Goal != nil || f.Unit != functions[i-1].Unit {
			batches = append(batches, &batch{cache: options.viewOf(f.Unit), results: make(chan []Result, 1)})
		}
		b := batches[len(batches)-1]
		b.jobs, b.left = append(b.jobs, &job{Function: f, batch: b, full: !crowded, documented: map[ir.Failure]bool{}}), b.left+1
	}
	for _, b := range batches {
		for _, j := range b.jobs {
			s.queue <- j
		}
	}
	analysing, cancel := context.WithTimeout(ctx, options.Budget)
	defer cancel()
	var workers sync.WaitGroup
	for range max(options.Jobs, 1) {
		workers.Go(func() { s.work(analysing, ctx) })
	}
	for _, b := range batches {
		for _, result := range <-b.results {
			emit(result)
		}
	}
	workers.Wait()
}

func (s *scheduler) work(ctx, confirming context.Context) {
	w := newWorker(s.Options, &s.library)
	defer w.close()
	for j := range s.queue {
		s.analyse(ctx, j, w)
		w.own.Reset()
		if j.draft.outOfEffort && !j.full && smt.EffortOf(s.Timeout) > firstLook && ctx.Err() == nil {
			j.full = true
			s.queue <- j
			continue
		}
		if s.Progress != nil {
			s.Progress()
		}
		s.mutex.Lock()
		j.batch.left--
		last := j.batch.left == 0
		if s.left--; s.left == 0 {
			close(s.queue)
		}
		s.mutex.Unlock()
		if last {
			j.batch.results <- s.confirm(confirming, j.batch)
		}
	}
}

// analyse leaves a draft in the job, whatever happens.
func (s *scheduler) analyse(ctx context.Context, j *job, w *worker) {
	began, earlier := time.Now(), j.draft
	j.finished = false
	defer func() {
		if cause := recover(); cause != nil {
			j.draft = failed(InternalError, fmt.Sprintf("internal error: %v; please report it", cause))
			if os.Getenv("COSYM_DEBUG") != "" {
				fmt.Fprintf(os.Stderr, "%s: %v\n%s", j.Name, cause, debug.Stack())
			}
		}
		if d := j.draft; d != earlier {
			d.Function, d.Short, d.Position, d.Seconds = j.Name, j.Short, j.Position, time.Since(began).Seconds()
			if earlier != nil {
				d.Seconds, d.SolverCalls = d.Seconds+earlier.Seconds, d.SolverCalls+earlier.SolverCalls
			}
		}
	}()
	const stoppedEarly = "the run ended before it was decided; a larger --budget gives it its turn"
	if ctx.Err() != nil {
		if earlier == nil {
			j.draft = failed(OutOfBudget, stoppedEarly)
		}
		return
	}
	effort := smt.EffortOf(s.Timeout)
	if !j.full {
		effort = min(effort, firstLook)
	}
	if j.entry == nil {
		var err error
		if j.entry, err = j.Prepare(); err != nil {
			j.draft = failed(Generic, err.Error())
			return
		}
		if j.draft = j.recall(s.Options); j.draft != nil {
			return
		}
	}
	limit := s.Timeout
	if s.NoClock {
		limit = s.Budget
	}
	clock := &clock{run: ctx, limit: limit}
	defer clock.stop()
	a := w.newAnalysis(clock.start(), j.Function, j.watchedEntry(), effort)
	a.callees.Builder.Cache = j.batch.cache
	if j.draft = a.analyse(clock); ctx.Err() != nil && j.draft.Cause == OutOfEffort {
		j.draft.Cause, j.draft.Reason = OutOfBudget, stoppedEarly
	}
	if s.Cache != nil {
		j.uses.Add(a.machine.Uses)
	}
	j.finished = ctx.Err() == nil
}

func failed(cause Cause, reason string) *draft {
	return &draft{Result: Result{Cause: cause, Reason: reason}}
}

func (s *scheduler) confirm(ctx context.Context, b *batch) []Result {
	var trials []Trial
	for _, j := range b.jobs {
		trials = append(trials, j.draft.trials()...)
	}
	var confirmations []Confirmation
	if len(trials) > 0 {
		confirmations = b.jobs[0].Unit.Confirm(ctx, trials)
	}
	results := make([]Result, len(b.jobs))
	for i, j := range b.jobs {
		if results[i] = j.draft.Result; !j.draft.Cached {
			own := confirmations[:len(j.draft.trials())]
			results[i], confirmations = j.draft.conclude(own), confirmations[len(own):]
			j.remember(s.Options, results[i], own)
			j.uses = exec.Uses{} // the job lives until the run ends
		}
	}
	return results
}
