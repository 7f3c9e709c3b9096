package tactic

import (
	"slices"

	"cosym/internal/blame"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
	"cosym/internal/verdict"
)

// suspect is the failures of one target.
type suspect struct {
	target
	failures []*exec.Failure
	path     smt.Path
}

// causes are the last conditions on the way to the failures.
func (s *suspect) causes() (causes []term.Term) {
	for _, f := range s.failures {
		conjuncts := f.Path.Conjuncts()
		causes = append(causes, conjuncts[max(len(conjuncts)-1, 0):]...)
	}
	return causes
}

// suspects groups failures by target. Their paths exclude each other, since a failure ends its path.
func (a *Analysis) suspects(failures []*exec.Failure) []*suspect {
	var own, blamed []*suspect
	byTarget := map[target]*suspect{}
	for _, f := range slices.Backward(failures) {
		if !a.wants(f.Site) {
			continue
		}
		fault := a.blame(f)
		for _, isBlamed := range []bool{false, true} {
			path := f.Path
			if !path.Assume(a.isOwnDoing(f)) || !path.Assume(path.Decide(term.Eq(fault, term.Truth(isBlamed)))) {
				continue
			}
			t := a.targetOf(f, isBlamed)
			s := byTarget[t]
			if s == nil {
				s = &suspect{target: t, path: path}
				if isBlamed {
					blamed = append(blamed, s)
				} else {
					own = append(own, s)
				}
				byTarget[t] = s
			} else {
				s.path, _ = smt.Merge(path, s.path)
			}
			s.failures = append(s.failures, f)
		}
	}
	a.budget.Spend(smt.Effort(10 * len(failures)))
	slices.Reverse(own)
	slices.Reverse(blamed)
	return append(own, blamed...)
}

// isOwnDoing leaves out a wait for a lock that was held before the run began, which another thread will end.
func (a *Analysis) isOwnDoing(f *exec.Failure) term.Term {
	if f.Site.Fatality != ir.Deadlock {
		return term.True
	}
	return term.MapLeaves(f.Operands[0], func(holders term.Term) term.Term { return term.Truth(!a.machine.Space.Foreign(holders)) })
}

// QuickLook is the effort that each suspect gets before any gets more, so that a hard one hides no easy one.
const QuickLook = 60_000

// judge solves the failures and gaps of a run. With hunt, it tries to make findings of those that can happen.
// There is no coverage if a failure shows the work to be outdated.
func (a *Analysis) judge(outcome *exec.Outcome, hunt bool) (*coverage, stop) {
	if isOutdated(a) {
		return nil, outdated
	}
	c := &coverage{outcome: outcome, preconditions: map[target]string{}}
	waiting := a.suspects(outcome.Failures)
	for limit := smt.Effort(QuickLook); len(waiting) > 0 && a.budget.Left > 0; limit *= 8 {
		if len(waiting) == 1 && limit > QuickLook {
			limit = a.budget.Left
		}
		hadAll := limit >= a.budget.Left
		waiting = slices.DeleteFunc(waiting, func(s *suspect) bool {
			if isOutdated(a) {
				return false
			}
			answer := a.examine(s, outcome, limit, hunt)
			if answer == smt.Sat && !isOutdated(a) {
				c.add(a, s)
			}
			return answer != smt.Unknown
		})
		if isOutdated(a) {
			return nil, outdated
		}
		if hadAll { // the solver has refused what is left, for its size
			break
		}
	}
	for _, s := range waiting {
		c.add(a, s)
		c.undecided++
	}
	for _, gap := range outcome.Gaps {
		if slices.ContainsFunc(c.gaps, func(g exec.Gap) bool { return g.Kind == gap.Kind }) {
			continue
		}
		// The engine has checked already the paths that it cut off for their length.
		answer := smt.Sat
		if gap.Kind == exec.Unmodelled {
			answer = a.solver.Check(gap.Path).Answer
		}
		if answer != smt.Unsat {
			c.gaps = append(c.gaps, gap)
		} else {
			a.solver.Oblige("no path reaches "+gap.Describe(), gap.Path)
		}
		if answer == smt.Unknown {
			c.undecided++
		}
	}
	return c, finished
}

func (c *coverage) add(a *Analysis, s *suspect) {
	c.open = append(c.open, s.target)
	c.suspects = append(c.suspects, s)
	if s.blamed {
		c.preconditions[s.target] = a.rules.Precondition(s.failures)
	}
}

// solve tries a sketch first where a proof has left much in the path that the failure has nothing to do with.
func (a *Analysis) solve(s *suspect, outcome *exec.Outcome, limit smt.Effort) smt.Result {
	if len(outcome.Cut) > 0 && limit <= QuickLook {
		if sketch := a.solver.Sketch(s.path, s.causes()...); sketch.Omitted > 8 && a.solver.Glance(limit/2, sketch.Path).Answer == smt.Unsat {
			return smt.Result{Answer: smt.Unsat}
		}
	}
	return a.solver.CheckWithin(limit, s.path)
}

// examine tells whether a suspect may fail.
func (a *Analysis) examine(s *suspect, outcome *exec.Outcome, limit smt.Effort, hunt bool) smt.Answer {
	switch known := a.findingFor(s.target); {
	case known != nil && known.done():
		return smt.Sat
	case hunt && !a.worker.settings.Certify && a.cover.rulesOut(s.target):
		return smt.Unsat // proved already, for every depth
	}
	result, moderate := a.solve(s, outcome, limit), term.True
	if result.Answer == smt.Sat && (s.site.Failure == ir.Oversize || s.site.Fatality == ir.Exhaustion) {
		longest, assumed := int64(blame.HugeCount), verdict.HugeIsOutOfMemory
		if s.site.Fatality == ir.Exhaustion {
			longest, assumed = ir.SmallInput, verdict.LargeInputsFit
		}
		moderate = a.lengthsAtMost(blame.CellsOf(s.path), longest)
		if result = a.solver.CheckWithin(limit, s.path, moderate); result.Answer == smt.Unsat {
			a.assumes[assumed] = true
		}
	}
	if result.Answer == smt.Unsat {
		a.solver.Oblige(s.claim(), s.path, moderate)
	} else {
		a.suspectObjects(s)
	}
	if result.Answer == smt.Sat && hunt && !isOutdated(a) {
		a.pursue(s, outcome, result.Model)
	}
	return result.Answer
}

// pathsOf lists the paths of some suspects, and their causes.
func pathsOf(suspects []*suspect) (paths []smt.Path, causes []term.Term) {
	for _, s := range suspects {
		paths = append(paths, s.path)
		causes = append(causes, s.causes()...)
	}
	return paths, causes
}
