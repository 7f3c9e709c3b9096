package tactic

import (
	"slices"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/smt"
	"cosym/internal/verdict"
)

func hasSequels(a *Analysis) bool {
	return a.task.HandsOut && a.task.Function.Sequels != nil && !a.hasBug() && a.goal == nil
}

// followSequels adds to the draft the failures of the code that the function returns.
func followSequels(a *Analysis, effort smt.Effort) {
	d, sequels := a.account(), a.task.Function.Sequels(a.machine.Uses)
	for _, sequel := range sequels {
		if !a.task.PastBugs && slices.ContainsFunc(d.Candidates, verdict.Candidate.IsBug) {
			return
		}
		if part := a.analyseSequel(sequel, effort/smt.Effort(len(sequels))); part != nil {
			addSequel(d, part, sequel.Covers)
		}
	}
}

// analyseSequel gives nil for one that cannot be compiled.
func (a *Analysis) analyseSequel(sequel check.Sequel, effort smt.Effort) *verdict.Draft {
	entry, err := sequel.Prepare()
	if err != nil {
		return nil
	}
	sub := a.delegate(a.clock.start(), sequel.Function, entry, effort)
	sub.task.Counts, sub.firstLook = a.task.Counts, a.firstLook
	isHarness := func(frame exec.Frame) bool { return frame.Func.Name == entry.Func.Name }
	sub.focus = func(f *exec.Failure) *exec.Failure {
		if i := slices.IndexFunc(f.Stack, isHarness); len(f.Stack) == 0 || i >= 0 && !sequel.Counts(f.Stack[i].Position) {
			return nil
		}
		return f
	}
	part := sub.follow()
	a.absorb(sub)
	for i, c := range part.Candidates {
		part.Candidates[i].Stack = slices.Clone(c.Stack)
		if k := slices.IndexFunc(c.Stack, isHarness); k >= 0 {
			part.Candidates[i].Stack[k] = exec.Frame{Func: a.Func, Position: a.Func.Position}
		}
	}
	return part
}

func addSequel(d, part *verdict.Draft, covers bool) {
	d.SolverCalls += part.SolverCalls
	if covers && part.Complete {
		d.Followed = true
		d.OfImporters = slices.Concat(d.OfImporters, part.OfImporters)
		d.Certificates = append(d.Certificates, part.Certificates...)
		d.Assumes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(d.Assumes, part.Assumes))))
	}
	for _, c := range part.Candidates {
		if c.Replayed() {
			d.Statuses[c.Site] = verdict.SiteFailing
		}
		if c.Replayed() || d.Followed {
			d.Candidates = append(d.Candidates, c)
		}
	}
	if d.Complete && !part.Complete && (part.OutOfEffort || part.Cause == verdict.OutOfBudget) {
		d.Complete, d.OutOfEffort = false, true
		d.Cause, d.Reason = verdict.OutOfEffort, "ran out of time in the code that it returns"
	}
}
