package tactic

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/verdict"
)

// account is the draft of the Run in hand. It is made once, since that may take the solver.
func (a *Analysis) account() *verdict.Draft {
	if a.draft == nil {
		a.draft = a.newDraft()
	}
	return a.draft
}

func (a *Analysis) newDraft() *verdict.Draft {
	d := &verdict.Draft{OutOfEffort: a.budget.Left <= 0 && !a.hasBug()}
	d.SolverCalls = a.solver.Calls() + a.borrowedCalls + a.callees.Builder.SolverCalls
	d.Checks = a.checks
	d.BuildSeconds = a.callees.Builder.Time.Seconds()
	for _, f := range a.findings {
		sameSite := func(o *finding) bool { return o.place == f.place && !o.blamed && o.replayed() }
		refuted := f.spurious || !f.replayed() && a.cover.rulesOut(f.target)
		// A proof's precondition covers every pass of a loop; a search's, only those that it saw.
		if a.cover != nil && a.cover.preconditions[f.target] != "" {
			f.precondition = a.cover.preconditions[f.target]
		}
		d.Throws = a.Throws
		if a.Throws {
			f.precondition = strings.ReplaceAll(f.precondition, "= nil", "= null")
		}
		if !refuted && (!f.blamed || !slices.ContainsFunc(a.findings, sameSite)) {
			d.Candidates = append(d.Candidates, f.candidate())
		}
	}
	d.Cause, d.Reason = a.obstacle()
	if d.Cause == verdict.Unmodelled && len(a.cover.gaps) > 0 {
		d.Blocker = a.cover.gaps[0].What
	}
	d.Complete = d.Cause == ""
	d.Statuses = a.statuses()
	if d.Complete {
		d.OutOfEffort = false
		d.Certificates = a.certificates()
	}
	assumed := a.assumptions()
	a.noteImporters(d, assumed)
	maps.DeleteFunc(assumed, func(_ verdict.Assumption, holds bool) bool { return !holds })
	d.Assumes = slices.Sorted(maps.Keys(assumed))
	return d
}

func (a *Analysis) assumptions() map[verdict.Assumption]bool {
	a.assumeObjects()
	if a.cover != nil && len(a.cover.outcome.Holes) > 0 {
		a.assumes[verdict.CallbacksBehave] = true
	}
	for i := 0; a.cover != nil && i < len(a.cover.outcome.Restrictions); i++ {
		a.assumes[verdict.Stated(a.cover.outcome.Restrictions[i].Instr.Text)] = true
	}
	for _, assumed := range slices.Concat(a.statics.Assumed(), a.callees.Assumed) {
		a.assumes[verdict.Assumption(assumed)] = true
	}
	return maps.Clone(a.assumes)
}

func (a *Analysis) certificates() (all []verdict.Certificate) {
	if !a.worker.settings.Certify {
		return nil
	}
	all = slices.Clone(a.proof.trust.certificates)
	for _, o := range append(a.audits[a.cover.outcome].Scripts(), a.callees.Obligations()...) {
		if c := (verdict.Certificate{Claim: o.Claim, Script: o.Script}); !slices.Contains(all, c) {
			all = append(all, c)
		}
	}
	return all
}

// obstacle is what stands between the findings and a full account of the function, if anything.
func (a *Analysis) obstacle() (verdict.Cause, string) {
	searched := "the search did not get through one pass"
	if a.search.searched > 0 {
		searched = fmt.Sprintf("no failure within %d passes", a.search.searched)
	}
	if len(a.findings) > 0 && a.search.searched > 0 {
		searched = fmt.Sprintf("no other failure within %d passes", a.search.searched)
	}
	if a.Calls == check.Trees && a.Heuristic == check.TargetsOnly {
		searched = "--heuristic h2 leaves out paths"
	}
	c := a.cover
	if c == nil && a.search.exhausted() && a.Unroll == check.Always {
		return verdict.NoInvariant, "--unroll always proves only what it can exhaust; " + searched
	} else if c == nil {
		return verdict.OutOfEffort, "ran out of time; " + searched
	}
	unexplained := slices.IndexFunc(c.open, func(t target) bool { f := a.findingFor(t); return f == nil || f.spurious })
	switch {
	case len(c.gaps) > 0 && c.gaps[0].Kind == exec.Unmodelled:
		return verdict.Unmodelled, c.gaps[0].Describe() + " is not modelled"
	case len(c.gaps) > 0:
		return verdict.NoInvariant, "no summary found for the recursion of " + c.gaps[0].Describe() + "; " + searched
	case unexplained < 0 && a.Instance != "":
		return verdict.Generic, "it is generic, and only " + a.Instance + " was checked"
	case unexplained < 0 && a.circular():
		return verdict.NoInvariant, "its recursive calls were taken to keep its contract, which it may break; " + searched
	case unexplained < 0:
		if reason := a.vacuity(); reason != "" {
			return verdict.Vacuous, reason
		}
		return "", ""
	}
	site, what := c.open[unexplained].site, c.open[unexplained].describe()
	if weakness := a.weakness(c.open[unexplained], what); weakness != "" && c.undecided == 0 {
		return verdict.NoInvariant, weakness + "; " + searched
	}
	switch {
	case c.undecided > 0:
		return verdict.OutOfEffort, "the solver ran out of time on " + what
	case len(c.outcome.Cut) > 0:
		loop := "a loop of the library"
		if at := nearestLoop(c.outcome.Cut, site); at.Line != 0 {
			loop = "the loop at " + at.Short()
		}
		return verdict.NoInvariant, fmt.Sprintf("no invariant found for %s that rules out %s; %s", loop, what, searched)
	}
	return verdict.NotRun, what + " is not ruled out, but no input was found that produces it"
}

func placeOf(site *ir.Site, from ir.Position) ir.Position {
	if site.Position.Line == 0 {
		return from
	}
	return site.Position
}

// nearestLoop guesses which loop a failed proof needed: the last that starts before the site.
func nearestLoop(loops []ir.Position, site *ir.Site) ir.Position {
	best := loops[len(loops)-1]
	for _, p := range loops {
		if p.File == site.Position.File && p.Line <= site.Position.Line && (best.File != p.File || best.Line > site.Position.Line || p.Line > best.Line) {
			best = p
		}
	}
	return best
}
