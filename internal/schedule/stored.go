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
	// Effort is what the function was last allowed, Level the turn that that was, and Spent what it took in each.
	Effort smt.Effort
	Level  int
	Spent  [lastLevel + 1]smt.Effort
	// These are as in its standing after that turn.
	Decided, Blocked, WantsMore bool
	// Ignored are the sites in the trace that did not count.
	Ignored []int
	// Documented is what the analysis asked of Entry.Documents, and the answers.
	Documented map[ir.Failure]bool
	// Statuses stands for the SiteList.
	Statuses storedStatuses
	statuses verdict.Statuses
}

// viewOf returns nil if there is no cache. With a survey, results may depend on its stand-ins.
func (o Options) viewOf(unit check.Unit, v *survey) *cache.View {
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
	if ofUnit := world.Answer; v != nil {
		world.Answer = func(question string) cache.Answer {
			if answer, ok := v.answer(unit.Program(), question); ok || ofUnit == nil {
				return answer
			}
			return ofUnit(question)
		}
	}
	return o.Cache.View(world)
}

// spelled gives the options that results depend on. It names the others, so that a new one counts by default.
func (o Options) spelled() string {
	o.Z3, o.Timeout, o.Budget, o.Jobs, o.Progress, o.Cache, o.Accepted = "", 0, 0, 0, nil, nil, nil
	o.Surveyed, o.NoClock = nil, false
	goal := fmt.Sprint(o.Goal)
	o.Goal = nil
	return fmt.Sprintf("%#v %s", o, goal)
}

// key is all that a job's result depends on, beside its trace. A new field of Entry counts by default too.
func (j *job) key(options Options, pastBugs bool) string {
	entry := *j.entry
	entry.Func, entry.Documents, entry.Blames, entry.Write, entry.Drivers = nil, nil, nil, nil, nil
	return fmt.Sprintf("%s %t %t %q %+v", options.spelled(), pastBugs, j.handsOut(), j.Name, entry)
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

// recall stands in for a turn with a stored result, if there is one that still holds and has had as much effort.
// The job goes through the same turns as it did then, so that the cache changes neither the plan nor the order of results.
func (j *job) recall(options Options, effort smt.Effort) bool {
	if j.recalled == nil && (j.draft == nil || j.pastBugs) {
		if j.recalled = j.lookUp(options, j.pastBugs); j.recalled == nil && j.draft == nil {
			j.recallPastBugs(options)
		}
	}
	found := j.recalled
	if found == nil || (found.Verdict == verdict.Unknown && !found.Decided || j.pastBugs) && found.Effort < effort && found.mayGainFromMore() {
		j.recalled = nil
		return false
	}
	isLast := j.level >= found.Level || effort >= options.effortAt(lastLevel)
	j.draft = &verdict.Draft{Result: found.Result, Statuses: found.statuses}
	j.spent[j.level], j.finished, j.analysed = found.Spent[j.level], true, true
	j.decided, j.blocked = isLast && found.Decided, found.Blocked
	j.wantsMore = !isLast || found.WantsMore && effort < options.effortAt(lastLevel)
	return true
}

func (s *stored) mayGainFromMore() bool {
	return s.WantsMore || s.Level == lastLevel || s.Effort < looks[s.Level]
}

func (j *job) lookUp(options Options, pastBugs bool) *stored {
	if j.batch.cache == nil {
		return nil
	}
	found, trace := cache.Get[stored](j.batch.cache, j.entry.Func, j.key(options, pastBugs))
	if trace == nil || !slices.Equal(found.Ignored, j.ignored(trace)) {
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
	found.statuses = found.Statuses.in(trace)
	found.SiteList = found.statuses.List()
	found.Reuse()
	return &found
}

func (j *job) ignored(trace *cache.Trace) []int {
	counts := j.counts()
	return indicesOf(cache.Sites.All(trace), func(site *ir.Site) bool { return counts != nil && !counts(site) })
}

// recallPastBugs takes the stored result of a search past accepted bugs, if one of them still is.
func (j *job) recallPastBugs(options Options) {
	if options.Accepted == nil {
		return
	}
	past := j.lookUp(options, true)
	if past != nil && past.Effort >= options.effortAt(lastLevel) && slices.ContainsFunc(past.Findings, func(f verdict.Finding) bool { return f.IsBug() && options.Accepted(f) }) {
		j.recalled, j.pastBugs, j.level = past, true, lastLevel
	}
}

// remember stores a result, unless another run might do better with the same settings.
func (j *job) remember(options Options, result verdict.Result, confirmations []check.Confirmation) {
	transient := slices.ContainsFunc(confirmations, func(c check.Confirmation) bool { return c.Transient })
	j.passing = !j.finished || transient || result.Cause == verdict.Contradicted
	if j.batch.cache == nil || j.passing || !j.analysed {
		return
	}
	trace := j.batch.cache.Trace(j.entry.Func, &j.uses)
	if trace == nil {
		return
	}
	if anchoring := trace.Anchor(); relocate(&result, anchoring) {
		result.SiteList = nil
		cache.Put(trace, j.key(options, j.pastBugs), stored{
			Result: result, Anchors: anchoring.Anchors, Effort: options.effortAt(j.level), Level: j.level, Spent: j.spent,
			Decided: j.decided, Blocked: j.blocked, WantsMore: j.wantsMore, Ignored: j.ignored(trace),
			Documented: j.documented, Statuses: storeStatuses(j.draft.Statuses, trace),
		})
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
