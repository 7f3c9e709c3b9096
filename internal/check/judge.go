package check

import (
	"fmt"
	"slices"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// target is a failure site as reached from one place in the entry point, by the function's fault or its caller's.
type target struct {
	place
	blamed bool
}

// place is a target, whoever is to blame.
type place struct {
	site *ir.Site
	from ir.Position
	// route tells apart the calls in between, once a bug has been suppressed: that may hold for one of them only.
	route string
}

func (a *analysis) targetOf(f *exec.Failure, blamed bool) target {
	t := target{place{site: f.Site, from: f.Stack[len(f.Stack)-1].Position}, blamed}
	if f.Site.Failure == ir.Fatal && f.Site.Position.Line == 0 {
		t.from = f.Stack[0].Position // a model's site, which all its callers share
	}
	if a.worker.pastBugs {
		t.route = routeOf(f.Stack)
	}
	return t
}

// routeOf has each call once, so that recursion gives few routes.
func routeOf(stack []exec.Frame) string {
	var calls []string
	for _, frame := range stack {
		calls = append(calls, frame.Position.String())
	}
	slices.Sort(calls)
	return strings.Join(slices.Compact(calls), " ")
}

// coverage is what a run could not rule out.
type coverage struct {
	open      []target
	suspects  []*suspect // of the open targets
	outcome   *exec.Outcome
	gaps      []exec.Gap
	undecided int // how many of both the solver gave no answer for
	// preconditions rule out the open failures for which the caller is to blame.
	preconditions map[target]string
}

// bounded reports whether some path was left out for its length.
func (c *coverage) bounded() bool { return slices.ContainsFunc(c.gaps, isBound) }

func isBound(g exec.Gap) bool { return g.Kind != exec.Unmodelled }

// rulesOut reports whether the target cannot fail on any path. A proof need not see the same routes as a search.
func (c *coverage) rulesOut(t target) bool {
	return c != nil && len(c.gaps) == 0 && !slices.ContainsFunc(c.open, func(o target) bool {
		// A promise fails at a site of its own, where the library's code would at another.
		return o.from == t.from && (o.site == t.site && o.blamed == t.blamed || o.site != t.site && c.outcome.Promised)
	})
}

// suspect is the failures of one target.
type suspect struct {
	target
	failures []*exec.Failure
	path     smt.Path
}

func (t target) describe() string {
	return fmt.Sprintf("the %s failure at %s", t.site.Failure, placeOf(t.site, t.from).Short())
}

func (t target) claim() string { return t.describe() + " cannot happen" }

// causes are the last conditions on the way to the failures.
func (s *suspect) causes() (causes []term.Term) {
	for _, f := range s.failures {
		conjuncts := f.Path.Conjuncts()
		causes = append(causes, conjuncts[max(len(conjuncts)-1, 0):]...)
	}
	return causes
}

// suspects groups failures by target. Their paths exclude each other, since a failure ends its path.
func (a *analysis) suspects(failures []*exec.Failure) []*suspect {
	var own, blamed []*suspect
	byTarget := map[target]*suspect{}
	for _, f := range slices.Backward(failures) {
		if !a.wants(f.Site) {
			continue
		}
		blame := a.blame(f)
		for _, isBlamed := range []bool{false, true} {
			path := f.Path
			if !path.Assume(path.Decide(term.Eq(blame, term.Truth(isBlamed)))) {
				continue
			}
			t := a.targetOf(f, isBlamed)
			s := byTarget[t]
			if s == nil {
				if s = (&suspect{target: t, path: path}); isBlamed {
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

// quickLook is the effort that each suspect gets before any gets more, so that a hard one hides no easy one.
const quickLook = 60_000

// judge solves the failures and gaps of a run. With hunt, it tries to make findings of those that can happen.
func (a *analysis) judge(outcome *exec.Outcome, hunt bool) *coverage {
	c := &coverage{outcome: outcome, preconditions: map[target]string{}}
	waiting := a.suspects(outcome.Failures)
	for limit := smt.Effort(quickLook); len(waiting) > 0 && a.budget.Left > 0; limit *= 8 {
		if len(waiting) == 1 && limit > quickLook {
			limit = a.budget.Left
		}
		hadAll := limit >= a.budget.Left
		waiting = slices.DeleteFunc(waiting, func(s *suspect) bool {
			answer := a.examine(s, outcome, limit, hunt)
			if answer == smt.Sat {
				c.add(a, s)
			}
			return answer != smt.Unknown
		})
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
	return c
}

func (c *coverage) add(a *analysis, s *suspect) {
	if c.open, c.suspects = append(c.open, s.target), append(c.suspects, s); s.blamed {
		c.preconditions[s.target] = a.precondition(s)
	}
}

// solve tries a sketch first where a proof has left much in the path that the failure has nothing to do with.
func (a *analysis) solve(s *suspect, outcome *exec.Outcome, limit smt.Effort) smt.Result {
	if len(outcome.Cut) > 0 && limit <= quickLook {
		if sketch := a.solver.Sketch(s.path, s.causes()...); sketch.Omitted > 8 && a.solver.Glance(limit/2, sketch.Path).Answer == smt.Unsat {
			return smt.Result{Answer: smt.Unsat}
		}
	}
	return a.solver.CheckWithin(limit, s.path)
}

// examine tells whether a suspect may fail.
func (a *analysis) examine(s *suspect, outcome *exec.Outcome, limit smt.Effort, hunt bool) smt.Answer {
	switch known := a.findingFor(s.target); {
	case known != nil && known.done():
		return smt.Sat
	case hunt && !a.worker.Certify && a.cover.rulesOut(s.target):
		return smt.Unsat // proved already, for every depth
	}
	result, moderate := a.solve(s, outcome, limit), term.True
	if result.Answer == smt.Sat && s.site.Failure == ir.Oversize {
		moderate = a.lengthsAtMost(cellsOf(s.path), hugeCount)
		if result = a.solver.CheckWithin(limit, s.path, moderate); result.Answer == smt.Unsat {
			a.assumes[HugeIsOutOfMemory] = true
		}
	}
	if result.Answer == smt.Unsat {
		a.solver.Oblige(s.claim(), s.path, moderate)
	} else {
		a.suspectObjects(s)
	}
	if result.Answer == smt.Sat && hunt {
		a.pursue(s, outcome, result.Model)
	}
	return result.Answer
}
