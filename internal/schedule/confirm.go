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
	waiting [lastRound + 1]int // for their analysis, by round
	drafted []*job             // their inputs are not yet confirmed
	since   time.Time          // when the first of those with an input came
}

// note records that a job has had its turn in a round.
func (b *batch) note(j *job, round int, again bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if again {
		b.waiting[j.round]++
	} else if len(j.draft.Trials()) > 0 {
		b.drafted = append(b.drafted, j)
		if len(b.drafted) == 1 {
			b.since = time.Now()
		}
	}
	b.waiting[round]--
	if b.waiting[round] == 0 {
		select {
		case b.idle <- struct{}{}:
		default:
		}
	}
}

// gather takes the jobs that have inputs, once the round is over or they have waited long enough.
func (b *batch) gather(round int) (jobs []*job) {
	for {
		b.mutex.Lock()
		left := patience - time.Since(b.since)
		if b.waiting[round] == 0 || left <= 0 {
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
	jobs := j.batch.gather(j.round)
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
