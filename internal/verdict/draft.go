package verdict

import (
	"fmt"
	"slices"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
)

// Draft is a Result whose findings wait for the real runtime. It holds nothing of the analysis that made it.
type Draft struct {
	Result
	Candidates []Candidate
	Statuses   Statuses
	// Complete says that the Candidates are all the ways to fail. Otherwise Cause and Reason say what is missing.
	Complete bool
	// OutOfEffort says that more effort might help.
	OutOfEffort bool
}

// Candidate is a failure that becomes a Finding once the runtime has had its say.
type Candidate struct {
	Site  *ir.Site
	Stack []exec.Frame // innermost first
	// Blamed says that the caller is at fault, and Precondition what it must ensure.
	Blamed       bool
	Precondition string
	// Input is nil if none could be written. Problem says why that is, or why it did not run to the failure.
	Input   check.Input
	Problem string
	// Message is what the engine expects the runtime to print.
	Message string
	// Unspecified says that the failure depends on something that the language leaves open.
	Unspecified bool
}

// Replayed reports whether the engine has run the input to the failure.
func (c Candidate) Replayed() bool { return c.Input != nil && c.Problem == "" }

// IsBug reports whether the candidate is a bug if the runtime agrees.
func (c Candidate) IsBug() bool { return c.Replayed() && !c.Blamed }

// StoppedEarly is the Reason that goes with OutOfBudget.
const StoppedEarly = "the run ended before it was decided"

// GivenUp is the draft of a function of which nothing is known.
func GivenUp(cause Cause, reason string) *Draft {
	return &Draft{Result: Result{Cause: cause, Reason: reason}}
}

// Trials lists the inputs that the runtime is to confirm.
func (d *Draft) Trials() (trials []check.Trial) {
	for _, c := range d.Candidates {
		if c.Replayed() {
			trials = append(trials, check.Trial{Input: c.Input, Failure: c.Site.Failure, Stack: c.Stack, Message: c.Message})
		}
	}
	return trials
}

// Conclude gives the verdict, from one confirmation for each of the trials.
func (d *Draft) Conclude(confirmations []check.Confirmation) Result {
	r := d.Result
	r.Sites, r.SiteList = d.Statuses.Count(), d.Statuses.List()
	var bug bool
	for _, c := range d.Candidates {
		outcome := check.Confirmation{Text: c.Problem}
		if c.Replayed() {
			outcome, confirmations = confirmations[0], confirmations[1:]
		}
		finding := c.Report(outcome)
		r.Findings = append(r.Findings, finding)
		bug = bug || finding.Shown() && !c.Blamed
		switch place := fmt.Sprintf("the %s failure at %s", finding.Kind, finding.Position.Short()); {
		case outcome.Contradicted && !c.Unspecified:
			r.Cause, r.Reason = Contradicted, "the runtime contradicts "+place+": "+finding.Note
		case outcome.Fault:
			r.Cause, r.Reason = Fault, place+" was not confirmed: "+finding.Note
		// The analysis stopped early because it had a bug in hand, and not for want of time.
		case !finding.Shown() && (r.Cause == "" || r.Cause == OutOfEffort && c.IsBug()):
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

// Report words the candidate, given what the runtime made of it.
func (c Candidate) Report(outcome check.Confirmation) Finding {
	finding := Finding{
		Kind: c.Site.Failure, Position: c.Stack[0].Position, Message: c.Message,
		Confirmed: outcome.Confirmed, NotRun: outcome.NoRuntime, Note: outcome.Text, Precondition: c.Precondition,
	}
	if outcome.Confirmed {
		finding.Message, finding.Note = outcome.Text, ""
	} else if outcome.Contradicted && c.Unspecified {
		finding.Note = "it depends on something that the language leaves open, such as map order or spare capacity"
	}
	if finding.Message == "" {
		finding.Message = string(c.Site.Failure)
	}
	if c.Input != nil {
		finding.Call = c.Input.String()
	}
	if input, ok := c.Input.(check.Recompilable); ok && c.Replayed() {
		finding.Recipe = input.Question()
	}
	for _, frame := range slices.Backward(c.Stack) {
		finding.Via = append(finding.Via, Step{frame.Func.Short(), frame.Position})
	}
	return finding
}
