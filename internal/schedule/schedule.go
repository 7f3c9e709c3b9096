package schedule

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/summary"
	"cosym/internal/tactic"
	"cosym/internal/term"
	"cosym/internal/verdict"
)

const confirmingTime = 3 * time.Second

var errBudget = errors.New("the run's --budget ended first")

// looks are the efforts that every function of a large run gets, each before any gets the next or its full share.
var looks = [...]smt.Effort{40_000, 400_000}

// lastRound is the one in which a function gets all its effort.
const lastRound = len(looks)

// job is a function on its way to a Result.
type job struct {
	check.Function
	batch    *batch
	entry    *check.Entry
	draft    *verdict.Draft
	round    int
	pastBugs bool
	// turns tells the round that it has moved on to, and is closed once it has its last draft.
	turns chan int

	finished   bool // nothing but its own limit stopped the analysis
	passing    bool // another run with the same settings may give another result
	uses       exec.Uses
	documented map[ir.Failure]bool
	result     *verdict.Result // nil until its inputs are confirmed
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
func Run(ctx context.Context, functions []check.Function, options Options, emit func(verdict.Result)) (lasting bool) {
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
	ctx, cancelAll := context.WithTimeoutCause(ctx, options.Budget+options.Budget/25, errBudget)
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
	w := tactic.NewWorker(s.Settings(), &s.library)
	defer w.Close()
	for j := range s.queue {
		round := j.round
		s.analyse(ctx, j, w)
		w.Reset()
		again := s.promote(ctx, j)
		for next := round + 1; next <= j.round; next++ {
			j.turns <- next
		}
		j.batch.note(j, round, again)
		if again {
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
	case d.OutOfEffort || j.round == 0 && j.entry != nil && !d.Complete && len(j.bugs()) == 0:
		j.round++
	default:
		return false
	}
	return true
}

// analyse leaves a draft in the job, whatever happens.
func (s *scheduler) analyse(ctx context.Context, j *job, w *tactic.Worker) {
	began, earlier := time.Now(), j.draft
	j.finished = false
	defer func() {
		if cause := recover(); cause == (term.TooLarge{}) { // a model may be evaluated at any step
			j.draft = verdict.GivenUp(verdict.Unmodelled, fmt.Sprintf("an integer of over %d bits is not modelled", term.MaxBits))
		} else if cause != nil {
			j.draft = verdict.GivenUp(verdict.InternalError, fmt.Sprintf("internal error: %v", cause))
			DebugPanic(j.Name, cause)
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
			j.draft = verdict.GivenUp(verdict.OutOfBudget, verdict.StoppedEarly)
		} else if j.pastBugs {
			earlier.Reason = verdict.StoppedEarly
		}
		return
	}
	effort := smt.EffortOf(s.Timeout)
	firstLook := j.round == 0 && looks[0] < effort
	if j.round < lastRound {
		effort = min(effort, looks[j.round])
	}
	fresh := j.entry == nil
	if fresh {
		var err error
		if j.entry, err = j.Prepare(); err != nil {
			j.draft = verdict.GivenUp(verdict.Generic, err.Error())
			if errors.As(err, new(check.Unsupported)) {
				j.draft.Cause = verdict.Unmodelled
			}
			j.finished = true
			return
		}
	}
	if fresh || j.pastBugs {
		if j.draft = j.recall(s.Options); j.draft != nil || fresh && j.recallPastBugs(s.Options) {
			return
		}
	}
	allowance := tactic.Allowance{Effort: effort, Time: s.Timeout, Began: began, FirstLook: firstLook}
	if s.NoClock {
		allowance.Time = 0
	} else if earlier != nil && !j.pastBugs {
		allowance.Began = began.Add(-time.Duration(earlier.Seconds * float64(time.Second)))
	}
	running, release := s.Settings().WithinMemory(ctx)
	defer release()
	a := w.Open(tactic.Task{Function: j.Function, Entry: j.watchedEntry(), Cache: j.batch.cache, PastBugs: j.pastBugs})
	j.draft = a.Run(running, allowance)
	if ctx.Err() != nil && j.draft.Cause == verdict.OutOfEffort {
		j.draft.Cause, j.draft.Reason = verdict.OutOfBudget, verdict.StoppedEarly
	} else if errors.Is(context.Cause(running), tactic.ErrMemory) && !j.draft.Complete {
		j.draft.Cause, j.draft.Reason = verdict.OutOfMemory, tactic.ErrMemory.Error()
		j.draft.OutOfEffort = false
	}
	if s.Cache != nil {
		j.uses.Add(a.Uses())
	}
	j.finished = running.Err() == nil
}

// DebugPanic prints the stack of an internal error that has just been recovered from, if COSYM_DEBUG is set.
func DebugPanic(function string, cause any) {
	if os.Getenv("COSYM_DEBUG") != "" {
		fmt.Fprintf(os.Stderr, "%s: %v\n%s", function, cause, debug.Stack())
	}
}
