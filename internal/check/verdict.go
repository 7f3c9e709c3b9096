package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/ir"
)

// draft is a Result whose findings wait for the real runtime. It holds nothing of the analysis.
type draft struct {
	Result
	findings []*finding
	statuses statuses
	// complete says that the findings are all the ways to fail. Otherwise Cause and Reason say what is missing.
	complete bool
	// outOfEffort says that more effort might help.
	outOfEffort bool
}

func (a *analysis) draft() *draft {
	d := &draft{outOfEffort: a.budget.Left <= 0 && !a.hasBug()}
	d.SolverCalls, d.Checks, d.BuildSeconds = a.solver.Calls()+a.borrowedCalls+a.callees.Builder.SolverCalls, a.checks, a.callees.Builder.Time.Seconds()
	for _, f := range a.findings {
		sameSite := func(o *finding) bool { return o.place == f.place && !o.blamed && o.replayed() }
		refuted := f.spurious || !f.replayed() && a.cover.rulesOut(f.target)
		if !refuted && (!f.blamed || !slices.ContainsFunc(a.findings, sameSite)) {
			d.findings = append(d.findings, f)
		}
		// A proof's precondition covers every pass of a loop; a search's, only those that it saw.
		if a.cover != nil && a.cover.preconditions[f.target] != "" {
			f.precondition = a.cover.preconditions[f.target]
		}
		if d.Throws = a.Throws; a.Throws {
			f.precondition = strings.ReplaceAll(f.precondition, "= nil", "= null")
		}
	}
	if d.Cause, d.Reason = a.obstacle(); d.Cause == Unmodelled && len(a.cover.gaps) > 0 {
		d.Blocker = a.cover.gaps[0].What
	}
	d.complete, d.statuses = d.Cause == "", a.statuses()
	if d.complete {
		d.outOfEffort, d.Certificates, d.Assumes = false, a.certificates(), slices.Sorted(maps.Keys(a.assumptions()))
	}
	return d
}

func (a *analysis) assumptions() map[Assumption]bool {
	if a.assumeObjects(); len(a.cover.outcome.Holes) > 0 {
		a.assumes[CallbacksBehave] = true
	}
	for _, assumed := range slices.Concat(a.statics.Assumed(), a.callees.Assumed) {
		a.assumes[Assumption(assumed)] = true
	}
	return a.assumes
}

func (a *analysis) certificates() (all []Certificate) {
	if !a.worker.Certify {
		return nil
	}
	all = slices.Clone(a.trust.certificates)
	for _, o := range append(a.audits[a.cover.outcome].Scripts(), a.callees.Obligations()...) {
		if c := (Certificate{o.Claim, o.Script}); !slices.Contains(all, c) {
			all = append(all, c)
		}
	}
	return all
}

// obstacle is what stands between the findings and a full account of the function, if anything.
func (a *analysis) obstacle() (Cause, string) {
	searched := "the search did not get through one pass"
	if a.searched > 0 {
		searched = fmt.Sprintf("no failure within %d passes", a.searched)
	}
	if len(a.findings) > 0 && a.searched > 0 {
		searched = fmt.Sprintf("no other failure within %d passes", a.searched)
	}
	if a.Calls == Trees && a.Heuristic == TargetsOnly {
		searched = "--heuristic h2 leaves out paths"
	}
	c := a.cover
	if c == nil && a.depth > maxDepth && a.Unroll == Always {
		return NoInvariant, "--unroll always proves only what it can exhaust; " + searched
	} else if c == nil {
		return OutOfEffort, "ran out of time; " + searched
	}
	unexplained := slices.IndexFunc(c.open, func(t target) bool { f := a.findingFor(t); return f == nil || f.spurious })
	switch {
	case len(c.gaps) > 0 && c.gaps[0].Kind == exec.Unmodelled:
		return Unmodelled, c.gaps[0].Describe() + " is not modelled"
	case len(c.gaps) > 0:
		return NoInvariant, "no summary found for the recursion of " + c.gaps[0].Describe() + "; " + searched
	case unexplained < 0 && a.Instance != "":
		return Generic, "it is generic, and only " + a.Instance + " was checked"
	case unexplained < 0 && a.circular():
		return NoInvariant, "its recursive calls were taken to keep its contract, which it may break; " + searched
	case unexplained < 0:
		if reason := a.vacuity(); reason != "" {
			return Vacuous, reason
		}
		return "", ""
	}
	site, what := c.open[unexplained].site, c.open[unexplained].describe()
	if weakness := a.weakness(c.open[unexplained], what); weakness != "" && c.undecided == 0 {
		return NoInvariant, weakness + "; " + searched
	}
	switch {
	case c.undecided > 0:
		return OutOfEffort, "the solver ran out of time on " + what
	case len(c.outcome.Cut) > 0:
		loop := "a loop of the library"
		if at := nearestLoop(c.outcome.Cut, site); at.Line != 0 {
			loop = "the loop at " + at.Short()
		}
		return NoInvariant, fmt.Sprintf("no invariant found for %s that rules out %s; %s", loop, what, searched)
	}
	return NotRun, what + " is not ruled out, but no input was found that produces it"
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

func (d *draft) trials() (trials []Trial) {
	for _, f := range d.findings {
		if f.replayed() {
			trials = append(trials, Trial{f.input, f.site.Failure, f.stack, f.message})
		}
	}
	return trials
}

// conclude gives the verdict, from one confirmation for each of the trials.
func (d *draft) conclude(confirmations []Confirmation) Result {
	r := d.Result
	r.Sites, r.SiteList = d.statuses.count(), d.statuses.list()
	var bug bool
	for _, f := range d.findings {
		outcome := Confirmation{Text: f.problem}
		if f.replayed() {
			outcome, confirmations = confirmations[0], confirmations[1:]
		}
		finding := f.report(outcome)
		r.Findings, bug = append(r.Findings, finding), bug || finding.Shown() && !f.blamed
		switch place := fmt.Sprintf("the %s failure at %s", finding.Kind, finding.Position.Short()); {
		case outcome.Contradicted && !f.unspecified:
			r.Cause, r.Reason = Contradicted, "the runtime contradicts "+place+": "+finding.Note
		case !finding.Shown() && r.Cause == "":
			r.Cause, r.Reason = NotRun, place+" was not confirmed: "+finding.Note
		}
	}
	switch {
	case bug:
		r.Verdict, r.Cause, r.Reason, r.Assumes, r.Certificates = Bug, "", "", nil, nil
	case r.Cause != "":
		r.Verdict, r.Assumes, r.Certificates = Unknown, nil, nil
	case len(r.Findings) > 0:
		r.Verdict = Conditional
	default:
		r.Verdict = Proved
	}
	return r
}

func (f *finding) report(outcome Confirmation) Finding {
	finding := Finding{
		Kind: f.site.Failure, Position: f.stack[0].Position, Message: f.message,
		Confirmed: outcome.Confirmed, NotRun: outcome.NoRuntime, Note: outcome.Text, Precondition: f.precondition,
	}
	if outcome.Confirmed {
		finding.Message, finding.Note = outcome.Text, ""
	} else if outcome.Contradicted && f.unspecified {
		finding.Note = "it depends on something that the language leaves open, such as map order or spare capacity"
	}
	if finding.Message == "" {
		finding.Message = string(f.site.Failure)
	}
	if f.input != nil {
		finding.Call = f.input.String()
	}
	if input, ok := f.input.(Recompilable); ok && f.replayed() {
		finding.Recipe = input.Question()
	}
	for _, frame := range slices.Backward(f.stack) {
		finding.Via = append(finding.Via, Step{frame.Func.Short(), frame.Position})
	}
	return finding
}
