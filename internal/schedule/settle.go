package schedule

import (
	"fmt"
	"maps"
	"slices"

	"cosym/internal/blame"
	"cosym/internal/facts"
	"cosym/internal/ir"
	"cosym/internal/verdict"
)

// This file puts together what the facts stage and the tactics know of a function.

// isProved reports whether the facts leave nothing to do.
func (j *job) isProved() bool { return j.survey != nil && len(j.account.Doubts) == 0 }

// byFacts is the draft of a job that no tactic has had.
func (j *job) byFacts() *verdict.Draft {
	d := verdict.GivenUp(verdict.OutOfEffort, "only the facts stage has looked at it")
	if j.isProved() {
		d = &verdict.Draft{Complete: true}
	}
	d.Function, d.Short, d.Position, d.Throws = j.Name, j.Short, j.Position, j.entry != nil && j.entry.Throws
	return d
}

// settle adds to the result of the tactics what the facts show.
func (j *job) settle(r *verdict.Result, statuses verdict.Statuses) {
	defer j.qualify(r)
	if j.survey == nil {
		j.withhold(r, nil)
		return
	}
	j.excuse(r, statuses)
	left := j.doubtsLeft(r, statuses)
	all := j.statuses(statuses, left)
	r.Sites, r.SiteList = all.Count(), all.List()
	if r.Verdict == verdict.Unknown && !slices.Contains(neverOverruled, r.Cause) && !slices.ContainsFunc(r.Findings, isUnconfirmedBug) {
		j.overrule(r, left)
	} else {
		j.withhold(r, left)
	}
	if r.Verdict == verdict.Proved || r.Verdict == verdict.Conditional {
		r.Assumes = j.assumptions(r.Assumes)
	}
}

// blameRefusals puts on the caller the panics with which the function's own package refuses it.
func (j *job) blameRefusals() {
	if j.survey.strict || j.entry.Strict || !j.account.Returns {
		return
	}
	for i, d := range j.account.Doubts {
		if d.Level != facts.Open || d.Kind != facts.Fails || d.Handing != ir.Kept || d.Func.Unit != j.entry.Func.Unit || d.Site.Position.File != d.Position.File {
			continue
		}
		if precondition := blame.Refuses(j.entry, d.Site, d.AfterLoop); precondition != "" {
			j.account.Doubts[i].Level, j.account.Doubts[i].Precondition = facts.Blamed, precondition
		}
	}
}

// excuse takes back a bug whose input starts from a state that the program was not shown to get into.
func (j *job) excuse(r *verdict.Result, statuses verdict.Statuses) {
	if r.Verdict != verdict.Bug || j.entry.Uncalled || j.entry.Strict || j.survey.strict {
		return
	}
	r.Findings = slices.Clone(r.Findings)
	for i, f := range r.Findings {
		if f.IsBug() {
			r.Findings[i].Precondition = j.survey.NilToFail(j.entry.Func, f.Position)
		}
	}
	if slices.ContainsFunc(r.Findings, verdict.Finding.IsBug) {
		return
	}
	shown := r.Findings[slices.IndexFunc(r.Findings, verdict.Finding.Shown)]
	r.Verdict, r.Cause = verdict.Unknown, verdict.Inherited
	r.Reason = "it fails unless " + shown.Precondition + ", which was not shown for its callers"
	for site, status := range statuses {
		if status == verdict.SiteFailing {
			statuses[site] = verdict.SiteOpen
		}
	}
}

// qualify completes the assumptions of a proof, and makes it conditional if it needs more of importers than good arguments.
func (j *job) qualify(r *verdict.Result) {
	if r.Verdict != verdict.Proved && r.Verdict != verdict.Conditional {
		return
	} else if j.entry != nil {
		r.Assumes = slices.Concat(r.Assumes, j.assumedOfCode())
	}
	for _, precondition := range slices.Compact(slices.Sorted(slices.Values(r.OfImporters))) {
		r.Verdict = verdict.Conditional
		r.Findings = append(r.Findings, verdict.Finding{
			Kind: ir.Precondition, Position: j.Position, Message: "the proof needs this of importers", Precondition: precondition,
			Inferred: true, Note: notBroken, Via: []verdict.Step{{Function: j.Short, Position: j.Position}},
		})
	}
}

const notBroken = "no input was run that breaks this"

// neverOverruled are the causes that a user must see, whatever else is known.
var neverOverruled = []verdict.Cause{verdict.Contradicted, verdict.InternalError, verdict.Vacuous, verdict.Fault}

// isUnconfirmedBug reports whether the engine has run an input to a failure that the runtime was not asked about.
func isUnconfirmedBug(f verdict.Finding) bool { return f.Recipe != "" && f.Precondition == "" }

// doubtsLeft are those that the tactics have not refuted. Of a function that they have not decided, they can speak only for its own body.
func (j *job) doubtsLeft(r *verdict.Result, statuses verdict.Statuses) []facts.Doubt {
	decided := r.Verdict == verdict.Proved || r.Verdict == verdict.Conditional
	return slices.DeleteFunc(slices.Clone(j.account.Doubts), func(d facts.Doubt) bool {
		isOwn := d.Kind == facts.Fails && d.Func == j.entry.Func && d.Site.Position.Line > 0 && !j.account.Recursive && !j.account.Resumes
		return decided && covers(r, d.Handing) && statuses[d.Site] != verdict.SiteFailing || isOwn && statuses[d.Site] == verdict.SiteProved
	})
}

// maxCounted bounds the callees whose sites a result lists.
const maxCounted = 64

// statuses has the sites of the function and of its nearest callees in the same unit, and all others that are in doubt.
func (j *job) statuses(found verdict.Statuses, left []facts.Doubt) verdict.Statuses {
	all, functions := verdict.Statuses{}, []*ir.Func{j.entry.Func}
	for i := 0; i < min(len(functions), maxCounted); i++ {
		for _, site := range functions[i].Body().Sites() {
			if !functions[i].Hidden && (!j.account.Partial || !j.survey.arising[site]) {
				all[site] = verdict.SiteProved
			}
		}
		for _, callee := range j.survey.Callees(functions[i]) {
			if callee.Unit == j.entry.Func.Unit && j.survey.IsFollowed(callee) && !slices.Contains(functions, callee) {
				functions = append(functions, callee)
			}
		}
	}
	for _, d := range left {
		if d.Kind == facts.Fails && j.survey.followed[d.Site] && !d.Func.Hidden {
			all[d.Site] = verdict.SiteOpen
		}
	}
	for site, status := range found {
		if status == verdict.SiteFailing {
			all[site] = status
		}
	}
	return all
}

// overrule gives an unknown function the verdict or the cause that follows from its doubts.
func (j *job) overrule(r *verdict.Result, left []facts.Doubt) {
	open := slices.IndexFunc(left, func(d facts.Doubt) bool { return d.Level == facts.Open && d.Kind != facts.Dependency })
	outside := slices.IndexFunc(left, func(d facts.Doubt) bool { return d.Level == facts.Open && d.Kind == facts.Dependency })
	switch {
	case open >= 0:
		j.blameDoubt(r, left, left[open])
	case j.account.Partial:
	case outside >= 0:
		r.Cause, r.Blocker = verdict.Dependency, ""
		r.Reason = fmt.Sprintf("only a dependency is open: %s, reached from %s", left[outside].Describe(), left[outside].Position.Short())
		r.Findings = slices.DeleteFunc(r.Findings, func(f verdict.Finding) bool { return !f.Shown() })
	default:
		r.Verdict, r.Cause, r.Reason, r.Blocker = verdict.Proved, "", "", ""
		r.Findings = append(slices.DeleteFunc(r.Findings, func(f verdict.Finding) bool { return !f.Shown() }), j.preconditions(r.Findings, left)...)
		if len(r.Findings) > 0 {
			r.Verdict = verdict.Conditional
		}
	}
}

// blameDoubt names what holds a function back, unless the tactics have said more.
func (j *job) blameDoubt(r *verdict.Result, left []facts.Doubt, first facts.Doubt) {
	r.WaitsOn = nil
	for _, d := range left {
		if d.Level == facts.Open && d.Kind != facts.Dependency && len(r.WaitsOn) < verdict.MaxWaitsOn {
			r.WaitsOn = append(r.WaitsOn, verdict.Obstacle{What: d.Name(), Position: d.Position, Unmodelled: d.Kind == facts.Unmodelled})
		}
	}
	if r.Cause != verdict.OutOfEffort || j.level == lastLevel && j.analysed {
		return
	}
	if r.Reason = first.Describe() + " is not ruled out"; first.Kind == facts.Unmodelled {
		r.Cause, r.Blocker, r.Reason = verdict.Unmodelled, first.Name(), first.Describe()+" is not modelled"
	} else if first.Func != j.entry.Func && !j.leads {
		r.Cause, r.Reason = verdict.Inherited, fmt.Sprintf("%s, in %s, is open", first.Describe(), first.Func.Short())
	}
}

// preconditions are findings for the doubts that no finding of the tactics has shown.
func (j *job) preconditions(found []verdict.Finding, blamed []facts.Doubt) (findings []verdict.Finding) {
	for _, d := range blamed {
		says := func(f verdict.Finding) bool { return f.Precondition == d.Precondition }
		if slices.ContainsFunc(findings, says) || slices.ContainsFunc(found, func(f verdict.Finding) bool { return f.Shown() && says(f) }) {
			continue
		}
		kind := ir.NilDereference
		if d.Site != nil {
			kind = d.Site.Failure
		}
		f := verdict.Finding{Kind: kind, Position: d.Position, Message: string(kind), Precondition: d.Precondition, Inferred: true, Note: notBroken}
		if f.Via = []verdict.Step{{Function: j.entry.Func.Short(), Position: d.From}}; d.Func != j.entry.Func {
			f.Via = append(f.Via, verdict.Step{Function: d.Func.Short(), Position: d.Position})
		}
		findings = append(findings, f)
	}
	return findings
}

func (j *job) assumptions(listed []verdict.Assumption) []verdict.Assumption {
	all := map[verdict.Assumption]bool{
		verdict.CallbacksBehave:   j.account.CallsBack,
		verdict.Constructed:       j.account.UsesPlaces,
		verdict.OnlyItsCallers:    j.account.ByCallers,
		verdict.HugeIsOutOfMemory: j.account.HugeIsOutOfMemory,
	}
	for _, assumed := range listed {
		all[assumed] = true
	}
	for _, assumed := range j.account.Assumed {
		all[verdict.Assumption(assumed)] = true
	}
	maps.DeleteFunc(all, func(_ verdict.Assumption, holds bool) bool { return !holds })
	return slices.Sorted(maps.Keys(all))
}
