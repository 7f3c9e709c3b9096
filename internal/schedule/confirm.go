package schedule

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"cosym/internal/cache"
	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/verdict"
)

// patience is how long an input waits for others of its unit, with which it can share a build.
const patience = 2 * time.Second

// batch is the functions of one unit.
type batch struct {
	cache *cache.View
	idle  chan struct{} // tells that a round of it has ended

	mutex   sync.Mutex
	turns   int       // that its jobs have yet to have in the round in hand
	drafted []*job    // their inputs are not yet confirmed
	since   time.Time // when the first of those came
}

func (b *batch) expect() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.turns++
}

func (b *batch) turnEnded() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.turns--; b.turns == 0 {
		select {
		case b.idle <- struct{}{}:
		default:
		}
	}
}

// add takes a job that has its last draft.
func (b *batch) add(j *job) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if len(j.draft.Trials()) == 0 {
		return
	} else if len(b.drafted) == 0 {
		b.since = time.Now()
	}
	b.drafted = append(b.drafted, j)
}

// gather takes the jobs that have inputs, once the round is over or they have waited long enough.
func (b *batch) gather() (jobs []*job) {
	for {
		b.mutex.Lock()
		left := patience - time.Since(b.since)
		if b.turns == 0 || left <= 0 {
			jobs, b.drafted = b.drafted, nil
		}
		b.mutex.Unlock()
		if jobs != nil {
			return jobs
		}
		select {
		case <-b.idle:
		case <-time.After(left):
		}
	}
}

// resultOf confirms the inputs of a job that has its last draft, together with those that are ready in its unit.
func (s *scheduler) resultOf(ctx context.Context, j *job) verdict.Result {
	if j.result != nil {
		return *j.result
	} else if len(j.draft.Trials()) == 0 {
		j.conclude(s.Options, nil)
		return *j.result
	}
	jobs := j.batch.gather()
	var trials []check.Trial
	for _, other := range jobs {
		trials = append(trials, other.draft.Trials()...)
	}
	confirmations := check.OnEngine(trials)
	if !s.NoConfirm {
		confirmations = j.Unit.Confirm(ctx, trials)
	}
	for i, c := range confirmations {
		if c.Transient && errors.Is(context.Cause(ctx), errBudget) {
			confirmations[i].Text = errBudget.Error()
		}
	}
	for _, other := range jobs {
		n := len(other.draft.Trials())
		other.conclude(s.Options, confirmations[:n])
		confirmations = confirmations[n:]
	}
	return *j.result
}

func (j *job) conclude(options Options, confirmations []check.Confirmation) {
	result := j.draft.Result
	if !result.Cached {
		if result = j.draft.Conclude(confirmations); j.pastBugs && result.Verdict == verdict.Bug {
			result.Reason = j.draft.Reason
		}
		for i := range result.Findings {
			j.unharness(&result.Findings[i])
		}
		j.remember(options, result, confirmations)
		j.uses = exec.Uses{} // the job lives until the run ends
	}
	result.Findings = slices.Clone(result.Findings)
	j.settle(&result, j.draft.Statuses)
	j.result = &result
}

func (j *job) unharness(f *verdict.Finding) {
	if j.Harnessed && len(f.Via) > 1 {
		f.Via = slices.DeleteFunc(f.Via, func(step verdict.Step) bool { return step.Position.File == j.entry.Func.Position.File })
	}
}

// bugs lists what the job's draft has found, as it will be if the runtime agrees.
func (j *job) bugs() []verdict.Finding {
	bugs := slices.DeleteFunc(slices.Clone(j.draft.Findings), func(f verdict.Finding) bool { return !f.IsBug() })
	for _, f := range j.draft.Candidates {
		if f.IsBug() {
			bugs = append(bugs, f.Report(check.Confirmation{NoRuntime: true}))
			j.unharness(&bugs[len(bugs)-1])
		}
	}
	return bugs
}
