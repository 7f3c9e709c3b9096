package schedule

import (
	"context"
	"fmt"
	"slices"

	"cosym/internal/check"
	"cosym/internal/verdict"
)

// A program's main function is proved only if all that runs before it is.

// withStartups adds a job, whose result is not emitted, for each initialisation that a function needs and no job has.
func (s *scheduler) withStartups(jobs []*job) []*job {
	byName := map[string]*job{}
	for _, j := range jobs {
		byName[j.Name] = j
	}
	for _, j := range slices.Clone(jobs) {
		if j.After == nil || s.Goal != nil {
			continue
		}
		for _, f := range j.After() {
			if byName[f.Name] == nil {
				byName[f.Name] = s.newJobs([]check.Function{f})[0]
				byName[f.Name].silent = true
				jobs = append(jobs, byName[f.Name])
			}
			j.after = append(j.after, byName[f.Name])
		}
	}
	return jobs
}

// afterStartup waits for the initialisations, and gives the result of a job together with theirs.
func (s *scheduler) afterStartup(ctx context.Context, j *job, r verdict.Result) verdict.Result {
	for _, earlier := range j.after {
		earlier.movesOn(true)
		includeStartup(&r, s.resultOf(ctx, earlier), earlier.silent && earlier.survey == nil)
		j.passing = j.passing || earlier.passing
	}
	return r
}

func includeStartup(r *verdict.Result, startup verdict.Result, isDependency bool) {
	isSettled := r.Verdict == verdict.Proved || r.Verdict == verdict.Conditional || r.Cause == verdict.Dependency
	switch {
	case startup.Verdict == verdict.Bug:
		r.Verdict, r.Cause, r.Reason, r.WaitsOn = verdict.Bug, "", "", nil
		r.Findings = slices.Concat(startup.Findings, r.Findings)
		r.Sites.Failing += startup.Sites.Failing
		r.SiteList = slices.Concat(startup.SiteList, r.SiteList)
	case startup.Verdict == verdict.Unknown && isSettled:
		if isDependency && !slices.Contains(alwaysTold, startup.Cause) && len(startup.Findings) == 0 {
			startup.Cause = verdict.Dependency
		}
		if r.Cause != verdict.Dependency || startup.Cause != verdict.Dependency {
			r.Verdict, r.Cause, r.Blocker, r.WaitsOn = verdict.Unknown, startup.Cause, startup.Blocker, startup.WaitsOn
			r.Reason = fmt.Sprintf("%s runs before it, and is unknown: %s", startup.Function, startup.Reason)
		}
	default:
		r.Assumes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.Assumes, startup.Assumes))))
		r.Certificates = slices.Concat(r.Certificates, startup.Certificates)
	}
	if r.Verdict == verdict.Bug || r.Verdict == verdict.Unknown {
		r.Assumes, r.Certificates = nil, nil
	}
}

// alwaysTold are the causes that are not put down to a dependency.
var alwaysTold = append([]verdict.Cause{verdict.OutOfBudget}, neverOverruled...)
