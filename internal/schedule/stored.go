package schedule

import (
	"fmt"
	"slices"

	"cosym/internal/cache"
	"cosym/internal/check"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/verdict"
)

// stored is a Result in the cache.
type stored struct {
	verdict.Result
	Anchors cache.Anchors
	// Effort is what the function was allowed.
	Effort smt.Effort
	// Round is the one that decided it, and so its place in the output.
	Round int
	// Documented is what the analysis asked of Entry.Documents, and the answers.
	Documented map[ir.Failure]bool
	// Statuses stands for the SiteList.
	Statuses storedStatuses
}

// viewOf returns nil if there is no cache.
func (o Options) viewOf(unit check.Unit) *cache.View {
	if o.Cache == nil {
		return nil
	}
	world := cache.World{Program: unit.Program(), Static: func(id heap.ObjectID, concrete bool) (*heap.Object, string) {
		statics := unit.Statics(concrete)
		object := statics.Object(id)
		return object, fmt.Sprint(statics.Assumed())
	}}
	if answerer, ok := unit.(check.Answerer); ok {
		world.Answer = answerer.Answer
	}
	return o.Cache.View(world)
}

// spelled gives the options that results depend on. It names the others, so that a new one counts by default.
func (o Options) spelled() string {
	o.Z3, o.Timeout, o.Budget, o.Jobs, o.Progress, o.Cache, o.Accepted = "", 0, 0, 0, nil, nil, nil
	goal := fmt.Sprint(o.Goal)
	o.Goal = nil
	return fmt.Sprintf("%#v %s", o, goal)
}

// key is all that a job's result depends on, beside its trace. A new field of Entry counts by default too.
func (j *job) key(options Options) string {
	entry := *j.entry
	entry.Func, entry.Documents, entry.Blames, entry.Write, entry.Drivers = nil, nil, nil, nil, nil
	return fmt.Sprintf("%s %t %q %+v", options.spelled(), j.pastBugs, j.Name, entry)
}

// watchedEntry is the job's entry, made to record what is asked of it.
func (j *job) watchedEntry() *check.Entry {
	entry := *j.entry
	entry.Documents = func(kind ir.Failure) bool {
		j.documented[kind] = j.entry.Documents(kind)
		return j.documented[kind]
	}
	return &entry
}

// recall returns the stored result, or nil if there is none that still holds.
func (j *job) recall(options Options) *verdict.Draft {
	if j.batch.cache == nil {
		return nil
	}
	found, trace := cache.Get[stored](j.batch.cache, j.entry.Func, j.key(options))
	if trace == nil || (found.Verdict == verdict.Unknown || j.pastBugs) && found.Effort < smt.EffortOf(options.Timeout) {
		return nil
	}
	for kind, documented := range found.Documented {
		if j.entry.Documents(kind) != documented {
			return nil
		}
	}
	if !relocate(&found.Result, trace.Relocate(found.Anchors)) {
		return nil
	}
	found.SiteList = found.Statuses.in(trace).List()
	found.Reuse()
	j.round = max(j.round, found.Round)
	return &verdict.Draft{Result: found.Result}
}

// recallPastBugs takes the stored result of a search past accepted bugs, if one of them still is.
func (j *job) recallPastBugs(options Options) bool {
	if options.Accepted == nil {
		return false
	}
	past := job{Function: j.Function, batch: j.batch, entry: j.entry, pastBugs: true}
	if past.draft = past.recall(options); past.draft != nil && slices.ContainsFunc(past.bugs(), options.Accepted) {
		j.draft, j.round, j.pastBugs = past.draft, lastRound, true
	}
	return j.pastBugs
}

// remember stores a result, unless another run might do better with the same settings.
func (j *job) remember(options Options, result verdict.Result, confirmations []check.Confirmation) {
	transient := slices.ContainsFunc(confirmations, func(c check.Confirmation) bool { return c.Transient })
	j.passing = !j.finished || transient || result.Cause == verdict.Contradicted
	if j.batch.cache == nil || j.passing || j.entry == nil {
		return
	}
	trace := j.batch.cache.Trace(j.entry.Func, &j.uses)
	if trace == nil {
		return
	}
	if anchoring := trace.Anchor(); relocate(&result, anchoring) {
		result.SiteList = nil
		cache.Put(trace, j.key(options), stored{result, anchoring.Anchors, smt.EffortOf(options.Timeout), j.round, j.documented, storeStatuses(j.draft.Statuses, trace)})
	}
}

// relocate passes on every position but the function's own, and reports whether none was lost.
func relocate(r *verdict.Result, to *cache.Relocation) bool {
	to.Text(&r.Reason)
	for i := range r.Findings {
		f := &r.Findings[i]
		to.Position(&f.Position)
		to.Text(&f.Note)
		for k := range f.Via {
			to.Position(&f.Via[k].Position)
		}
	}
	return !to.Lost
}

// storedStatuses gives sites by their places in a trace, so that they follow the code as it moves.
type storedStatuses map[verdict.Status][]int

func storeStatuses(all verdict.Statuses, trace *cache.Trace) storedStatuses {
	stored := storedStatuses{}
	for i, site := range cache.Sites.All(trace) {
		if status, counted := all[site]; counted {
			stored[status] = append(stored[status], i)
		}
	}
	return stored
}

func (stored storedStatuses) in(trace *cache.Trace) verdict.Statuses {
	all, sites := verdict.Statuses{}, cache.Sites.All(trace)
	for status, indices := range stored {
		for _, i := range indices {
			all[sites[i]] = status
		}
	}
	return all
}
