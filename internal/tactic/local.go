package tactic

import (
	"context"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
)

// ProveOwnSites looks for a proof that some sites of the function's own body fail for no caller at all. Those are
// the ones that the Task counts, and its stand-ins take the place of the callees. It returns the sites that it has proved.
func (a *Analysis) ProveOwnSites(ctx context.Context, effort smt.Effort) (proved []*ir.Site) {
	clock := &clock{run: ctx}
	a.grant(clock.start(), clock, effort)
	open := slices.DeleteFunc(a.Func.Body().Sites(), func(site *ir.Site) bool { return !a.task.Counts(site) })
	for a.budget.Left > 0 && len(open) > 0 {
		outcome := a.run(a.provingLocally)
		if outcome.Unfinished {
			break
		}
		outcome.Failures = slices.DeleteFunc(outcome.Failures, func(f *exec.Failure) bool { return !slices.Contains(open, f.Site) })
		cover, _ := a.judge(outcome, false)
		if cover.bounded() || a.restsOnCallers(outcome) {
			break
		}
		open = slices.DeleteFunc(open, func(site *ir.Site) bool {
			refuted := !slices.ContainsFunc(cover.open, func(t target) bool { return t.site == site })
			if refuted {
				proved = append(proved, site)
			}
			return refuted
		})
		if paths, causes := pathsOf(cover.suspects); len(open) == 0 || !a.proof.prover.Escalate(outcome, paths, causes) {
			break
		}
	}
	return proved
}

func (a *Analysis) provingLocally() exec.Policy {
	policy := a.proof.prover.Policy()
	policy.StandIn = a.task.StandIn
	return policy
}

// restsOnCallers reports whether a proof has taken for granted what only importers promise, such as the count that a reader gives.
func (a *Analysis) restsOnCallers(outcome *exec.Outcome) bool {
	return len(a.assumes) > 0 || len(a.statics.Assumed()) > 0 ||
		slices.ContainsFunc(outcome.Holes, func(h exec.Hole) bool { return len(h.Results) > 1 && h.Results[0].Sort().IsNumber() })
}

// Spent is all the effort that the analysis has taken.
func (a *Analysis) Spent() smt.Effort { return a.budget.Spent + a.borrowedEffort }
