package tactic

import (
	"fmt"
	"slices"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/verdict"
)

// sites is what is known of the places that can fail. Every tactic reads and updates it.
type sites struct {
	// cover is the best account of all paths so far, and nil until there is one.
	cover    *coverage
	findings []*finding
	visited  map[*ir.Site]*ir.Func
	assumes  map[verdict.Assumption]bool
}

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

func (a *Analysis) targetOf(f *exec.Failure, blamed bool) target {
	t := target{place{site: f.Site, from: f.Stack[len(f.Stack)-1].Position}, blamed}
	if f.Site.Failure == ir.Fatal && f.Site.Position.Line == 0 {
		t.from = f.Stack[0].Position // a model's site, which all its callers share
	}
	if a.task.PastBugs {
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

func (t target) describe() string {
	return fmt.Sprintf("the %s failure at %s", t.site.Failure, placeOf(t.site, t.from).Short())
}

func (t target) claim() string { return t.describe() + " cannot happen" }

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

// adopt keeps the better of two accounts of all paths.
func (s *sites) adopt(cover *coverage) {
	if s.cover == nil || len(cover.gaps) < len(s.cover.gaps) || len(cover.gaps) == len(s.cover.gaps) && len(cover.open) <= len(s.cover.open) {
		s.cover = cover
	}
}

func (s *sites) findingFor(t target) *finding {
	if i := slices.IndexFunc(s.findings, func(f *finding) bool { return f.target == t }); i >= 0 {
		return s.findings[i]
	}
	return nil
}

// explains reports whether there is nothing more to learn about the open targets.
func (s *sites) explains(c *coverage) bool {
	return !slices.ContainsFunc(c.open, func(t target) bool {
		f := s.findingFor(t)
		return f == nil || !f.done()
	})
}

// allRun reports whether every way to fail has an input that runs.
func (s *sites) allRun() bool {
	return s.cover != nil && len(s.cover.gaps) == 0 && !slices.ContainsFunc(s.cover.open, func(t target) bool {
		f := s.findingFor(t)
		return f == nil || !f.replayed()
	})
}

func (a *Analysis) statuses() verdict.Statuses {
	all, usual := verdict.Statuses{}, verdict.SiteProved
	if a.cover == nil || a.cover.bounded() {
		usual = verdict.SiteOpen
	}
	for _, site := range a.Func.Body().Sites() {
		all[site] = usual
	}
	for site, in := range a.visited {
		if !in.Hidden && in.Unit == a.Func.Unit {
			all[site] = usual
		}
	}
	for _, f := range a.findings {
		all[f.site] = usual
	}
	if a.cover != nil {
		for _, t := range a.cover.open {
			all[t.site] = verdict.SiteOpen
		}
	}
	for _, f := range a.findings {
		if f.replayed() {
			all[f.site] = verdict.SiteFailing
		}
	}
	return all
}
