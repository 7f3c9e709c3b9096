package tactic

import (
	"cmp"
	"maps"
	"slices"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/smt"
	"cosym/internal/verdict"
)

// maxCallers bounds the functions that are analysed on behalf of one.
const maxCallers = 24

// callers is the tactic that judges a function under what its callers pass.
type callers struct {
	// decided has, by name, the callers that a later turn need not analyse again.
	decided map[string]*verdict.Draft
}

// dependsOnCallers holds for a function that only its unit calls, and that may fail on some arguments.
func dependsOnCallers(a *Analysis) bool {
	if a.task.Function.Callers == nil || !a.blames() || a.focus != nil {
		return false
	}
	alone := a.account()
	return !alone.Complete || len(alone.Candidates) > 0
}

// askCallers looks for the failures in each caller, and climbs on from one that cannot rule them out, unless others can call that too.
func askCallers(a *Analysis, effort smt.Effort) {
	waiting, known := a.task.Function.Callers(a.machine.Uses)
	if !known || a.Func.Contract != nil {
		return
	}
	alone := a.account()
	d, seen := &verdict.Draft{Result: verdict.Result{SolverCalls: alone.SolverCalls}, Statuses: alone.Statuses}, map[string]bool{a.task.Function.Name: true}
	assumes := map[verdict.Assumption]bool{verdict.OnlyItsCallers: true}
	fail := func(cause verdict.Cause, reason string) {
		if d.Cause == "" {
			d.Cause, d.Reason = cause, reason
		}
	}
	for left := effort; len(waiting) > 0 && (a.task.PastBugs || !slices.ContainsFunc(d.Candidates, verdict.Candidate.IsBug)); waiting = waiting[1:] {
		caller := waiting[0]
		if seen[caller.Name] {
			continue
		}
		seen[caller.Name] = true
		if len(seen) > maxCallers || left <= 0 || a.clock.spent() {
			fail(verdict.OutOfEffort, "it fails on some arguments, and the time ran out before all its callers were checked")
			d.OutOfEffort = len(seen) <= maxCallers
			break
		}
		part, spent, err := a.callers.analyse(a, caller, min(left, effort/2))
		if err != nil {
			fail(verdict.Generic, "in its caller "+caller.Short+": "+err.Error())
			continue
		}
		left -= spent
		d.SolverCalls += part.SolverCalls
		if !part.Complete || len(part.Candidates) > 0 {
			if caller.Callers != nil {
				if above, known := caller.Callers(a.machine.Uses); known {
					waiting = append(waiting, above...)
					continue
				}
			}
			d.Candidates = append(d.Candidates, part.Candidates...)
			if !part.Complete {
				d.Blocker = cmp.Or(d.Blocker, part.Blocker)
				fail(part.Cause, "in its caller "+caller.Short+": "+part.Reason)
			}
		}
		for _, assumed := range part.Assumes {
			assumes[assumed] = true
		}
		d.OfImporters = append(d.OfImporters, part.OfImporters...)
		d.Certificates = append(d.Certificates, part.Certificates...)
	}
	d.Complete = d.Cause == ""
	d.Assumes = slices.Sorted(maps.Keys(assumes))
	if d.Complete && len(d.Candidates) == 0 {
		for site := range d.Statuses {
			d.Statuses[site] = verdict.SiteProved
		}
	}
	a.draft = d
}

// analyse decides whether the function can fail while another runs.
func (c *callers) analyse(a *Analysis, caller check.Function, effort smt.Effort) (*verdict.Draft, smt.Effort, error) {
	if d := c.decided[caller.Name]; d != nil {
		return d, 0, nil
	}
	entry, err := caller.Prepare()
	if err != nil {
		return nil, 0, err
	}
	entry.Drivers = nil // they would find the caller's own failures too
	sub := a.delegate(a.clock.start(), caller, entry, effort)
	sub.focus = func(f *exec.Failure) *exec.Failure {
		if len(f.Stack) < exec.MaxStack && !slices.ContainsFunc(f.Stack, func(frame exec.Frame) bool { return frame.Func.Name == a.Func.Name }) {
			return nil
		}
		return f
	}
	sub.proof.trust = sub.newTrust()
	d := sub.follow()
	if d.Complete {
		c.decided[caller.Name] = d
	}
	a.machine.Uses.Add(sub.machine.Uses)
	return d, sub.budget.Spent, nil
}
