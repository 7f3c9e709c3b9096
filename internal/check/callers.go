package check

import (
	"cmp"
	"maps"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/smt"
)

// maxCallers bounds the functions that are analysed on behalf of one.
const maxCallers = 24

// judgeByCallers gives the draft of a function that only its unit calls, and that may fail on some arguments. It looks
// for its failures in each caller, and climbs on from one that cannot rule them out, unless others can call that too.
func (a *analysis) judgeByCallers(clock *clock, effort smt.Effort, alone *draft) *draft {
	waiting, known := a.function.Callers(a.machine.Uses)
	if !known || a.Func.Contract != nil {
		return alone
	}
	d, seen := &draft{Result: Result{SolverCalls: alone.SolverCalls}, statuses: alone.statuses}, map[string]bool{a.function.Name: true}
	assumes := map[Assumption]bool{OnlyItsCallers: true}
	fail := func(cause Cause, reason string) {
		if d.Cause == "" {
			d.Cause, d.Reason = cause, reason
		}
	}
	for left := effort; len(waiting) > 0 && (a.worker.pastBugs || !slices.ContainsFunc(d.findings, (*finding).isBug)); waiting = waiting[1:] {
		caller := waiting[0]
		if seen[caller.Name] {
			continue
		} else if seen[caller.Name] = true; len(seen) > maxCallers || left <= 0 || clock.spent() {
			fail(OutOfEffort, "it fails on some arguments, and the time ran out before all its callers were checked")
			d.outOfEffort = len(seen) <= maxCallers
			break
		}
		part, spent, err := a.analyseCaller(clock, caller, min(left, effort/2))
		if err != nil {
			fail(Generic, "in its caller "+caller.Short+": "+err.Error())
			continue
		}
		left, d.SolverCalls = left-spent, d.SolverCalls+part.SolverCalls
		if !part.complete || len(part.findings) > 0 {
			if caller.Callers != nil {
				if above, known := caller.Callers(a.machine.Uses); known {
					waiting = append(waiting, above...)
					continue
				}
			}
			if d.findings = append(d.findings, part.findings...); !part.complete {
				d.Blocker = cmp.Or(d.Blocker, part.Blocker)
				fail(part.Cause, "in its caller "+caller.Short+": "+part.Reason)
			}
		}
		for _, assumed := range part.Assumes {
			assumes[assumed] = true
		}
		d.Certificates = append(d.Certificates, part.Certificates...)
	}
	if d.complete, d.Assumes = d.Cause == "", slices.Sorted(maps.Keys(assumes)); d.complete && len(d.findings) == 0 {
		for site := range d.statuses {
			d.statuses[site] = SiteProved
		}
	}
	return d
}

// focus gives a failure as it is to be reported, or nil if it does not count.
type focus func(*exec.Failure) *exec.Failure

func (a *analysis) focused(outcome *exec.Outcome) (kept []*exec.Failure) {
	recursesInFocus := func(frame exec.Frame) bool { return a.focus(&exec.Failure{Stack: outcome.Between[frame.Func]}) != nil }
	for _, f := range outcome.Failures {
		if reported := a.focus(f); reported != nil {
			kept = append(kept, reported)
		} else if slices.ContainsFunc(f.Stack, recursesInFocus) {
			kept = append(kept, f)
		}
	}
	return kept
}

// analyseCaller decides whether the function can fail while another runs.
func (a *analysis) analyseCaller(clock *clock, caller Function, effort smt.Effort) (*draft, smt.Effort, error) {
	entry, err := caller.Prepare()
	if err != nil {
		return nil, 0, err
	}
	entry.Drivers = nil // they would find the caller's own failures too
	sub := a.worker.newAnalysis(clock.start(), caller, entry, effort)
	sub.callees.Builder.Cache = a.callees.Builder.Cache
	sub.focus = func(f *exec.Failure) *exec.Failure {
		if len(f.Stack) < exec.MaxStack && !slices.ContainsFunc(f.Stack, func(frame exec.Frame) bool { return frame.Func.Name == a.Func.Name }) {
			return nil
		}
		return f
	}
	sub.trust = sub.newTrust()
	d := sub.analyseAlone(clock)
	a.machine.Uses.Add(sub.machine.Uses)
	return d, sub.budget.Spent, nil
}
