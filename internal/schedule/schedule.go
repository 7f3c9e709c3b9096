package schedule

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/summary"
	"cosym/internal/tactic"
	"cosym/internal/verdict"
)

const confirmingTime = 3 * time.Second

var errBudget = errors.New("the run's --budget ended first")

// maxInOrder is the most functions whose results wait for those before them.
const maxInOrder = 160

// scheduler takes the jobs through the stages.
type scheduler struct {
	Options
	library summary.Library
	// cutShort says that the facts stage has run out of time or memory.
	cutShort bool
}

// Run checks the functions, of which those of one unit must be adjacent. When the context ends, what is not yet decided is unknown.
//
// It emits the results in order. If there are many functions and no goal, it does so round by round, so that
// no hard function holds back an easy one. Rounds are measured in effort, so the order is the same in every run.
//
// It reports whether the results are lasting: no interrupt, budget or passing fault has had a part in them.
func Run(ctx context.Context, functions []check.Function, options Options, emit func(verdict.Result)) (lasting bool) {
	s := &scheduler{Options: options}
	ctx, cancelAll := context.WithTimeoutCause(ctx, options.Budget+options.Budget/25, errBudget)
	defer cancelAll()
	analysing, cancel := context.WithTimeout(ctx, options.Budget-min(options.Budget/10, confirmingTime))
	defer cancel()

	jobs := s.withStartups(s.newJobs(functions))
	for _, v := range s.surveyAll(analysing, jobs) {
		if v.partly = options.Surveyed == nil; options.Timeout > 0 {
			s.proveLocally(analysing, v)
		}
		if options.Surveyed != nil {
			options.Surveyed(v.sites())
		}
	}
	var rounds sync.WaitGroup
	rounds.Go(func() { s.takeRounds(analysing, jobs) })
	defer rounds.Wait()

	lasting = !s.cutShort
	inOrder := len(jobs) <= maxInOrder || options.Goal != nil
	for waiting := jobs[:len(functions)]; len(waiting) > 0; {
		var later []*job
		for _, j := range waiting {
			if j.movesOn(inOrder) {
				later = append(later, j)
			} else {
				emit(s.afterStartup(ctx, j, s.resultOf(ctx, j)))
				lasting = lasting && !j.passing
			}
		}
		waiting = later
	}
	return lasting
}

func (s *scheduler) newJobs(functions []check.Function) []*job {
	jobs := make([]*job, len(functions))
	var b *batch
	for i, f := range functions {
		// One input is enough for a goal, so each is confirmed at once.
		if i == 0 || s.Goal != nil || f.Unit != functions[i-1].Unit {
			b = &batch{cache: s.viewOf(f.Unit, nil), idle: make(chan struct{}, 1)}
		}
		jobs[i] = &job{Function: f, batch: b, turns: make(chan struct{}, lastLevel+2)}
		jobs[i].documented = map[ir.Failure]bool{}
	}
	return jobs
}

// movesOn waits for a job's next turn to end, or with toTheEnd for its last, and reports whether it is to have another.
func (j *job) movesOn(toTheEnd bool) bool {
	_, moves := <-j.turns
	for moves && toTheEnd {
		_, moves = <-j.turns
	}
	return moves
}

// takeRounds gives the tactics to the jobs that the facts have not proved, for as long as the plan has effort for any.
func (s *scheduler) takeRounds(ctx context.Context, jobs []*job) {
	var chosen, waiting []*job
	p := newPlan(s.Options, slices.DeleteFunc(slices.Clone(jobs), (*job).isProved))
	for _, j := range jobs {
		if j.draft == nil && (j.isProved() || s.Timeout == 0 || !p.isWorthALook(j)) {
			j.draft, j.finished = j.byFacts(), true
			if s.cutShort && !j.draft.Complete {
				j.draft.Cause, j.draft.Reason = verdict.OutOfBudget, verdict.StoppedEarly
			}
		}
		if j.draft != nil {
			s.finish(j)
		} else {
			chosen = append(chosen, j)
			j.turns <- struct{}{} // the results of the facts come first
		}
	}
	if len(chosen) == 0 {
		return
	}
	p.start(chosen)
	workers := make([]*tactic.Worker, min(max(s.Jobs, 1), len(chosen)))
	for i := range workers {
		workers[i] = tactic.NewWorker(s.Settings(), &s.library)
		defer workers[i].Close()
	}
	for len(chosen) > 0 {
		s.takeRound(ctx, workers, chosen)
		p.charge(chosen)
		waiting = append(waiting, slices.DeleteFunc(chosen, func(j *job) bool { return !j.wantsMore })...)
		if chosen = nil; ctx.Err() == nil {
			chosen, waiting = p.choose(waiting)
		}
	}
	for _, j := range waiting {
		if ctx.Err() != nil {
			j.stopEarly()
		}
		s.finish(j)
	}
}

// takeRound gives each job a turn.
func (s *scheduler) takeRound(ctx context.Context, workers []*tactic.Worker, jobs []*job) {
	queue := make(chan *job, len(jobs))
	for _, j := range jobs {
		j.batch.expect()
		queue <- j
	}
	close(queue)
	var running sync.WaitGroup
	for _, w := range workers {
		running.Go(func() {
			for j := range queue {
				s.takeTurn(ctx, j, w)
				if j.wantsMore {
					j.turns <- struct{}{}
				} else {
					s.finish(j)
				}
				j.batch.turnEnded()
			}
		})
	}
	running.Wait()
}

// finish hands a job that has its last draft over to be confirmed and emitted.
func (s *scheduler) finish(j *job) {
	j.batch.add(j)
	if s.Progress != nil && !j.silent {
		s.Progress()
	}
	close(j.turns)
}
