package schedule

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/facts"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/tactic"
	"cosym/internal/term"
	"cosym/internal/verdict"
)

// job is a function on its way to a Result.
type job struct {
	check.Function
	batch *batch
	entry *check.Entry
	// survey is nil if the facts stage has no account of the function.
	survey  *survey
	account facts.Account
	// after are the jobs of what runs before it. A silent one is there only for that.
	after  []*job
	silent bool
	standing
	// turns tells of each turn after which it wants another, and is closed once it has its last draft.
	turns  chan struct{}
	draft  *verdict.Draft
	result *verdict.Result // nil until its inputs are confirmed
	record
}

// standing is what the plan knows of a job.
type standing struct {
	level int
	spent [lastLevel + 1]smt.Effort
	// pooled says that its effort comes out of the pool. What a user has written for the tactics, such as a fuzz target, has its own.
	pooled bool
	// leads says that no other job is nearer to some of its open issues.
	leads bool
	// After a turn: whether its sites are settled, whether a path passes what is not modelled, and whether more effort may help.
	decided, blocked, wantsMore bool
	analysed                    bool
}

// record is what storing a job's result takes.
type record struct {
	pastBugs   bool
	finished   bool // nothing but its own limit stopped the analysis
	passing    bool // another run with the same settings may give another result
	uses       exec.Uses
	documented map[ir.Failure]bool
	// recalled is the stored result, if one holds.
	recalled *stored
}

// prepare leaves in the job its entry or, if it has none, its draft.
func (j *job) prepare(ctx context.Context) {
	defer j.recover(time.Now(), nil)
	if ctx.Err() != nil {
		j.draft = verdict.GivenUp(verdict.OutOfBudget, verdict.StoppedEarly)
		return
	}
	entry, err := j.Prepare()
	switch {
	case errors.As(err, new(check.Unsupported)):
		j.draft = verdict.GivenUp(verdict.Unmodelled, err.Error())
	case err != nil:
		j.draft = verdict.GivenUp(verdict.Generic, err.Error())
	default:
		j.entry = entry
	}
	j.finished = true
}

// recover is deferred by the work on a job. It makes a draft of an internal error, and completes a new draft.
func (j *job) recover(began time.Time, earlier *verdict.Draft) {
	if cause := recover(); cause == (term.TooLarge{}) { // a model may be evaluated at any step
		j.draft = verdict.GivenUp(verdict.Unmodelled, fmt.Sprintf("an integer of over %d bits is not modelled", term.MaxBits))
	} else if cause != nil {
		j.draft = verdict.GivenUp(verdict.InternalError, fmt.Sprintf("internal error: %v", cause))
		DebugPanic(j.Name, cause)
	}
	d := j.draft
	if d == earlier {
		return
	}
	d.Function, d.Short, d.Position = j.Name, j.Short, j.Position
	d.Seconds = time.Since(began).Seconds()
	if d.Cached {
		d.Seconds = 0
	} else if earlier != nil {
		d.Seconds += earlier.Seconds
		d.SolverCalls += earlier.SolverCalls
	}
}

// takeTurn analyses a job at its level, and again if all that it finds is a bug that the user knows of.
func (s *scheduler) takeTurn(ctx context.Context, j *job, w *tactic.Worker) {
	s.analyse(ctx, j, w)
	if !j.pastBugs && s.Accepted != nil && slices.ContainsFunc(j.bugs(), s.Accepted) {
		j.pastBugs, j.level, j.recalled = true, lastLevel, nil
		s.analyse(ctx, j, w)
	}
}

// analyse leaves a draft in the job, whatever happens.
func (s *scheduler) analyse(ctx context.Context, j *job, w *tactic.Worker) {
	began, earlier := time.Now(), j.draft
	defer j.recover(began, earlier)
	j.wantsMore = false
	if ctx.Err() != nil {
		j.stopEarly()
		return
	}
	effort := s.effortAt(j.level)
	if j.recall(s.Options, effort) {
		return
	}
	j.finished, j.analysed = false, true
	running, release := s.Settings().WithinMemory(ctx)
	defer release()
	defer w.Reset()
	a := w.Open(tactic.Task{
		Function: j.Function, Entry: j.watchedEntry(), Cache: j.batch.cache,
		PastBugs: j.pastBugs, Counts: j.counts(), HandsOut: j.handsOut(),
	})
	firstLook := j.level == 0 && effort < s.effortAt(lastLevel)
	j.draft = a.Run(running, tactic.Allowance{Effort: effort, Time: s.backstop(), Began: began, FirstLook: firstLook})
	j.finished = running.Err() == nil && j.draft.Cause != verdict.OutOfTime
	if ctx.Err() != nil && j.draft.Cause == verdict.OutOfEffort {
		j.draft.Cause, j.draft.Reason = verdict.OutOfBudget, verdict.StoppedEarly
	} else if errors.Is(context.Cause(running), tactic.ErrMemory) && !j.draft.Complete {
		j.draft.Cause, j.draft.Reason = verdict.OutOfMemory, tactic.ErrMemory.Error()
	}
	if s.Cache != nil {
		j.uses.Add(a.Uses())
	}
	if firstLook && j.finished && j.draft.Cause == verdict.OutOfBudget && j.pooled {
		j.draft.Cause, j.draft.Reason = verdict.OutOfEffort, "it has had only a first look"
	}
	j.spent[j.level] = a.Spent()
	j.decided = j.draft.Complete || len(j.bugs()) > 0
	j.blocked = j.draft.Cause == verdict.Unmodelled
	// The first look is too short for every tactic to have had its turn, so only a verdict ends it.
	j.wantsMore = j.finished && effort < s.effortAt(lastLevel) && (j.draft.OutOfEffort || firstLook && !j.decided)
	j.wantsMore = j.wantsMore && (!j.silent || j.survey != nil || j.level == 0)
}

// stopEarly is for a job whose turn has come after the end of the run. What it has had so far stands.
func (j *job) stopEarly() {
	j.finished = false
	if j.draft == nil {
		j.draft = verdict.GivenUp(verdict.OutOfBudget, verdict.StoppedEarly)
	} else if j.pastBugs {
		j.draft.Reason = verdict.StoppedEarly
	}
}

// DebugPanic prints the stack of an internal error that has just been recovered from, if COSYM_DEBUG is set.
func DebugPanic(function string, cause any) {
	if os.Getenv("COSYM_DEBUG") != "" {
		fmt.Fprintf(os.Stderr, "%s: %v\n%s", function, cause, debug.Stack())
	}
}
