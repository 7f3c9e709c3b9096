package tactic

import (
	"slices"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
	"cosym/internal/verdict"
)

const (
	// maxAttempts is how often a target is tried again, at greater depths, when its input did not run.
	maxAttempts = 3
	// ReplayEffort bounds the concrete run of an input.
	ReplayEffort = 3_000_000
	// afterBug is the effort left for other findings once the verdict is settled.
	afterBug = 40_000
)

// finding is a target that the solver can reach.
type finding struct {
	target
	stack    []exec.Frame
	attempts int
	// input is set once an input has been written. If the engine ran it to the failure, problem is empty.
	input        check.Input
	message      string
	problem      string
	spurious     bool // the input ran, and did not fail there
	unspecified  bool // the failure depends on something that the language leaves open
	needsObject  bool // no literal can be its input
	made         bool // its input is a History
	precondition string
}

func (f *finding) replayed() bool { return f.input != nil && f.problem == "" }

func (f *finding) candidate() verdict.Candidate {
	return verdict.Candidate{
		Site: f.site, Stack: f.stack, Blamed: f.blamed, Precondition: f.precondition,
		Input: f.input, Problem: f.problem, Message: f.message, Unspecified: f.unspecified,
	}
}

func (f *finding) done() bool { return f.replayed() || f.attempts >= maxAttempts }

// is compares by kind and place, since a generated function may fail where the one for any type did.
func (f *finding) is(real *exec.Failure) bool {
	// An input that breaks the entry point's own precondition fails at the same clause as a bad recursive call.
	if real.Site.Failure == ir.Precondition && len(real.Stack) == 2 {
		return false
	}
	// An input's made-up type may embed a nil interface. A call that reaches it fails where the caller stands, but is the input's fault.
	if real.Site.Adapter != "" && real.Site.Adapter != f.site.Adapter {
		return false
	}
	return len(real.Stack) > 1 && real.Site.Failure == f.site.Failure && real.Stack[0].Position == f.stack[0].Position
}

func (f *finding) isBug() bool { return f.replayed() && !f.blamed }

// hasBug reports whether a bug has ended the search.
func (a *Analysis) hasBug() bool {
	return !a.task.PastBugs && slices.ContainsFunc(a.findings, (*finding).isBug)
}

// pursue turns a model of a suspect into an input, and runs that on the engine.
func (a *Analysis) pursue(s *suspect, outcome *exec.Outcome, model *term.Model) {
	hadBug, f := a.hasBug(), a.findingFor(s.target)
	defer func() {
		if !hadBug && a.hasBug() {
			a.budget.Left = min(a.budget.Left, afterBug)
		}
	}()
	if f == nil {
		f = &finding{target: s.target, stack: s.failures[0].Stack}
		a.findings = append(a.findings, f)
		if s.blamed {
			f.precondition = a.rules.Precondition(s.failures)
		}
	}
	// The answer is in hand, so it is worth some effort beyond the step's share to finish it.
	a.budget.Borrow(witnessEffort, func() {
		witness, problem := a.witness(s.path, outcome, model)
		f.needsObject = problem == needsState
		if f.needsObject && s.blamed && a.objects.applied != nil {
			witness, problem = a.witness(a.withoutInvariants(s.path), outcome, model)
		}
		f.attempts++
		f.input = nil
		f.problem = problem
		f.spurious = false
		if problem != "" {
			return
		}
		// That the caller is to blame can be shown with any value; a bug needs one that callers really have.
		witness.AnyValue = a.strict || s.blamed
		input, err := a.Write(witness)
		if err != nil {
			f.problem, f.needsObject = err.Error(), true
			return
		}
		f.input = input
		f.unspecified = slices.ContainsFunc(outcome.Choices, func(c exec.Choice) bool { return slices.Contains(witness.Cells, c.Value) })
		a.replay(f)
	})
}

// replay interprets an input. Only one that gets to its failure, with nothing unmodelled on the way, is safe to run natively.
func (a *Analysis) replay(f *finding) {
	unit := a.task.Function.Unit
	statics := unit.Statics(true)
	space := heap.NewSpace(term.NewTable(), a.machine.Uses.Watch(statics, true))
	machine := &exec.Machine{Program: unit.Program(), Space: space, Budget: &smt.Budget{Left: ReplayEffort}, Uses: a.machine.Uses}
	outcome := machine.Run(f.input.Func(), &exec.State{Heap: heap.New(space)}, exec.Policy{Mode: exec.Concrete})
	a.budget.Spend(ReplayEffort - machine.Budget.Left)
	switch {
	case outcome.Unfinished:
		f.problem = "it takes too long to run"
	case len(outcome.Gaps) > 0:
		f.problem = "its path passes " + outcome.Gaps[0].Describe()
		if partial, ok := statics.(check.Partial); ok && partial.Missed() != "" {
			f.problem += "; " + partial.Missed()
		}
	case len(outcome.Failures) == 0 || !f.is(outcome.Failures[0]) || a.rules.History == nil && a.focus != nil && a.focus(outcome.Failures[0]) == nil:
		f.problem, f.spurious = "it needs a state that no input was found to produce", true
	default:
		failure := outcome.Failures[0]
		f.stack, f.message = failure.Stack[:len(failure.Stack)-1], unit.Describe(machine, failure)
	}
}
