package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"cosym/internal/cache"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/limit"
	"cosym/internal/smt"
	"cosym/internal/summary"
	"cosym/internal/term"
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
	Budget  time.Duration // for them all. Its last part, and a tenth more, is for confirming what has been found
	// Memory, if not zero, is how many bytes the process may take. A function that needs more is given up.
	Memory uint64
	Jobs   int
	Cache  *cache.Store // may be nil
	// Progress, if not nil, is called as each function's analysis ends, from any goroutine.
	Progress func()
	// NoConfirm runs nothing natively. An input that fails on the engine then counts.
	NoConfirm bool
	// Accepted, if not nil, tells the bugs that the user knows of. They do not end the search for others. It is called from any goroutine.
	Accepted func(Finding) bool

	pastBugs bool // no bug ends the analysis in hand
	glancing bool // it is a first look, which leaves the dear steps to the next
}

const confirmingTime = 3 * time.Second

var (
	errBudget = errors.New("the run's --budget ended first")
	errMemory = errors.New("it needs more memory than the run may take")
)

// looks are the efforts that every function of a large run gets, each before any gets the next or its full share.
var looks = [...]smt.Effort{40_000, 400_000}

// lastRound is the one in which a function gets all its effort.
const lastRound = len(looks)

// job is a function on its way to a Result.
type job struct {
	Function
	batch    *batch
	entry    *Entry
	draft    *draft
	round    int
	pastBugs bool
	// turns tells the round that it has moved on to, and is closed once it has its last draft.
	turns chan int

	finished   bool // nothing but its own limit stopped the analysis
	passing    bool // another run with the same settings may give another result
	uses       exec.Uses
	documented map[ir.Failure]bool
	result     *Result // nil until its inputs are confirmed
}

// scheduler hands out the jobs in order. One that needs more than a look goes to the back.
type scheduler struct {
	Options
	library summary.Library
	queue   chan *job
}

// Run checks the functions, of which those of one unit must be adjacent. When the context ends, what is not yet decided is unknown.
//
// It emits the results in order. If there are many functions and no goal, it does so round by round, so that
// no hard function holds back an easy one. Rounds are measured in effort, so the order is the same in every run.
//
// It reports whether the results are lasting: no interrupt, budget or passing fault has had a part in them.
func Run(ctx context.Context, functions []Function, options Options, emit func(Result)) (lasting bool) {
	s := &scheduler{Options: options, queue: make(chan *job, len(functions))}
	// A look is repeated work, which pays only if hard functions could use up the whole budget.
	first := lastRound
	if time.Duration(len(functions)/2) > options.Budget/options.Timeout {
		first = 0
	}
	jobs := make([]*job, len(functions))
	var b *batch
	for i, f := range functions {
		// One input is enough for a goal, so each is confirmed at once.
		if i == 0 || options.Goal != nil || f.Unit != functions[i-1].Unit {
			b = &batch{cache: options.viewOf(f.Unit), idle: make(chan struct{}, 1)}
		}
		jobs[i] = &job{Function: f, batch: b, round: first, turns: make(chan int, lastRound+1), documented: map[ir.Failure]bool{}}
		b.waiting[first]++
	}
	ctx, cancelAll := context.WithTimeoutCause(ctx, options.Budget+options.Budget/12, errBudget)
	defer cancelAll()
	analysing, cancel := context.WithTimeout(ctx, options.Budget-min(options.Budget/10, confirmingTime))
	defer cancel()
	for _, j := range jobs {
		s.queue <- j
	}
	var workers sync.WaitGroup
	for range min(max(options.Jobs, 1), len(jobs)) {
		workers.Go(func() { s.work(analysing) })
	}
	lasting = true
	for round := first; len(jobs) > 0; round++ {
		var later []*job
		for _, j := range jobs {
			_, moved := <-j.turns
			for moved && options.Goal != nil {
				_, moved = <-j.turns
			}
			if moved {
				later = append(later, j)
			} else {
				emit(s.resultOf(ctx, j))
				lasting = lasting && !j.passing
			}
		}
		jobs = later
	}
	close(s.queue)
	workers.Wait()
	return lasting
}

func (s *scheduler) work(ctx context.Context) {
	w := newWorker(s.Options, &s.library)
	defer w.close()
	for j := range s.queue {
		round := j.round
		s.analyse(ctx, j, w)
		w.own.Reset()
		again := s.promote(ctx, j)
		for next := round + 1; next <= j.round; next++ {
			j.turns <- next
		}
		if j.batch.note(j, round, again); again {
			s.queue <- j
			continue
		}
		if s.Progress != nil {
			s.Progress()
		}
		close(j.turns)
	}
}

// promote moves a job on if it is to be analysed again.
func (s *scheduler) promote(ctx context.Context, j *job) bool {
	switch d := j.draft; {
	case !j.pastBugs && s.Accepted != nil && slices.ContainsFunc(j.bugs(), s.Accepted):
		j.pastBugs, j.round = true, lastRound
	case d.Cached || ctx.Err() != nil || j.round == lastRound || looks[j.round] >= smt.EffortOf(s.Timeout):
		return false
	// The first look is too short for every step to have had its turn, so only a verdict ends it.
	case d.outOfEffort || j.round == 0 && j.entry != nil && !d.complete && len(j.bugs()) == 0:
		j.round++
	default:
		return false
	}
	return true
}

// analyse leaves a draft in the job, whatever happens.
func (s *scheduler) analyse(ctx context.Context, j *job, w *worker) {
	began, earlier := time.Now(), j.draft
	j.finished = false
	defer func() {
		if cause := recover(); cause == (term.TooLarge{}) { // a model may be evaluated at any step
			j.draft = failed(Unmodelled, fmt.Sprintf("an integer of over %d bits is not modelled", term.MaxBits))
		} else if cause != nil {
			j.draft = failed(InternalError, fmt.Sprintf("internal error: %v", cause))
			debugPanic(j.Name, cause)
		}
		if d := j.draft; d != earlier {
			d.Function, d.Short, d.Position, d.Seconds = j.Name, j.Short, j.Position, time.Since(began).Seconds()
			if earlier != nil {
				d.Seconds, d.SolverCalls = d.Seconds+earlier.Seconds, d.SolverCalls+earlier.SolverCalls
			}
		}
	}()
	if ctx.Err() != nil {
		if earlier == nil {
			j.draft = failed(OutOfBudget, stoppedEarly)
		} else if j.pastBugs {
			earlier.Reason = stoppedEarly
		}
		return
	}
	effort := smt.EffortOf(s.Timeout)
	if w.glancing = j.round == 0 && looks[0] < effort; j.round < lastRound {
		effort = min(effort, looks[j.round])
	}
	fresh := j.entry == nil
	if fresh {
		var err error
		if j.entry, err = j.Prepare(); err != nil {
			if j.draft = failed(Generic, err.Error()); errors.As(err, new(Unsupported)) {
				j.draft.Cause = Unmodelled
			}
			j.finished = true
			return
		}
	}
	if w.pastBugs = j.pastBugs; fresh || j.pastBugs {
		if j.draft = j.recall(s.Options); j.draft != nil || fresh && j.recallPastBugs(s.Options) {
			return
		}
	}
	clock := &clock{run: ctx, limit: s.Timeout, began: began}
	if s.NoClock {
		clock.limit = 0
	} else if earlier != nil && !j.pastBugs {
		clock.began = began.Add(-time.Duration(earlier.Seconds * float64(time.Second)))
	}
	w.lastMoment = clock.lastMoment()
	var release func()
	clock.run, release = s.withinMemory(ctx)
	defer release()
	defer clock.stop()
	a := w.newAnalysis(clock.start(), j.Function, j.watchedEntry(), effort)
	a.callees.Builder.Cache = j.batch.cache
	if a.Seeded {
		a.fuzz(min(firstRound, effort/4))
	}
	if j.draft = a.analyse(clock); ctx.Err() != nil && j.draft.Cause == OutOfEffort {
		j.draft.Cause, j.draft.Reason = OutOfBudget, stoppedEarly
	} else if errors.Is(context.Cause(clock.run), errMemory) && !j.draft.complete {
		j.draft.Cause, j.draft.Reason, j.draft.outOfEffort = OutOfMemory, errMemory.Error(), false
	}
	if s.Cache != nil {
		j.uses.Add(a.machine.Uses)
	}
	j.finished = clock.run.Err() == nil
}

func (o Options) withinMemory(ctx context.Context) (_ context.Context, release func()) {
	if o.Memory == 0 {
		return ctx, func() {}
	}
	return limit.Memory(ctx, o.Memory*3/5, errMemory) // the rest is the collector's room
}

const stoppedEarly = "the run ended before it was decided"

// postponed is the draft of a first look that would take too long.
func postponed() *draft { return failed(OutOfBudget, stoppedEarly) }

func failed(cause Cause, reason string) *draft {
	return &draft{Result: Result{Cause: cause, Reason: reason}}
}
