package check

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

const (
	// maxAttempts is how often a target is tried again, at greater depths, when its input did not run.
	maxAttempts  = 3
	replayEffort = 3_000_000
)

// finding is a target that the solver can reach.
type finding struct {
	target
	stack    []exec.Frame
	attempts int
	// input is set once an input has been written. If the engine ran it to the failure, problem is empty.
	input        Input
	message      string
	problem      string
	spurious     bool // the input ran, and did not fail there
	unspecified  bool // the failure depends on something that the language leaves open
	needsObject  bool // no literal can be its input
	made         bool // its input is a History
	precondition string
}

func (f *finding) replayed() bool { return f.input != nil && f.problem == "" }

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

func (a *analysis) findingFor(t target) *finding {
	if i := slices.IndexFunc(a.findings, func(f *finding) bool { return f.target == t }); i >= 0 {
		return a.findings[i]
	}
	return nil
}

func (f *finding) isBug() bool { return f.replayed() && !f.blamed }

// hasBug reports whether a bug has ended the search.
func (a *analysis) hasBug() bool {
	return !a.worker.pastBugs && slices.ContainsFunc(a.findings, (*finding).isBug)
}

// explains reports whether there is nothing more to learn about the open targets.
func (a *analysis) explains(c *coverage) bool {
	return !slices.ContainsFunc(c.open, func(t target) bool {
		f := a.findingFor(t)
		return f == nil || !f.done()
	})
}

// pursue turns a model of a suspect into an input, and runs that on the engine.
func (a *analysis) pursue(s *suspect, outcome *exec.Outcome, model *term.Model) {
	hadBug, f := a.hasBug(), a.findingFor(s.target)
	defer func() {
		if !hadBug && a.hasBug() {
			a.budget.Left = min(a.budget.Left, afterBug)
		}
	}()
	if f == nil {
		f = &finding{target: s.target, stack: s.failures[0].Stack}
		if a.findings = append(a.findings, f); s.blamed {
			f.precondition = a.precondition(s)
		}
	}
	// The answer is in hand, so it is worth some effort beyond the step's share to finish it.
	a.budget.Borrow(witnessEffort, func() {
		witness, problem := a.witness(s.path, outcome, model)
		if f.needsObject = problem == needsState; f.needsObject && s.blamed && a.objects.applied != nil {
			witness, problem = a.witness(a.withoutInvariants(s.path), outcome, model)
		}
		f.attempts++
		if f.input, f.problem, f.spurious = nil, problem, false; problem != "" {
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

// maxDeepTargets bounds the inputs that are written and run on the chance that they are real.
const maxDeepTargets = 3

// huntDeep takes models from a proof, whose invariants relate the inputs to any number of passes.
// Its paths may be spurious, so only an input that runs to the failure is kept.
func (a *analysis) huntDeep(open []*suspect) {
	for _, s := range open[:min(len(open), maxDeepTargets)] {
		innocent := term.True
		if !s.blamed {
			innocent = term.Not(a.blameOnEntry(s))
		}
		for _, depth := range a.prover.Depths() {
			deep := *s
			if a.settled() || !deep.path.Assume(depth) || !deep.path.Assume(innocent) {
				continue
			}
			result := a.solver.CheckWithin(quickLook, deep.path)
			if result.Answer != smt.Sat {
				continue
			}
			a.pursue(&deep, a.proof, result.Model)
			f := a.findingFor(s.target)
			if f.replayed() {
				break
			}
			if a.findings = slices.DeleteFunc(a.findings, func(o *finding) bool { return o == f }); !f.spurious {
				break // a deeper input would be no easier to write or to run
			}
		}
	}
}

// replay interprets an input. Only one that gets to its failure, with nothing unmodelled on the way, is safe to run natively.
func (a *analysis) replay(f *finding) {
	unit := a.function.Unit
	space := heap.NewSpace(term.NewTable(), a.machine.Uses.Watch(unit.Statics(true), true))
	machine := &exec.Machine{Program: unit.Program(), Space: space, Budget: &smt.Budget{Left: replayEffort}, Uses: a.machine.Uses}
	outcome := machine.Run(f.input.Func(), &exec.State{Heap: heap.New(space)}, exec.Policy{Mode: exec.Concrete})
	a.budget.Spend(replayEffort - machine.Budget.Left)
	switch {
	case outcome.Unfinished:
		f.problem = "it takes too long to run"
	case len(outcome.Gaps) > 0:
		f.problem = "its path passes " + outcome.Gaps[0].Describe()
	case len(outcome.Failures) == 0 || !f.is(outcome.Failures[0]) || a.history == nil && a.focus != nil && a.focus(outcome.Failures[0]) == nil:
		f.problem, f.spurious = "it needs a state that no input was found to produce", true
	default:
		failure := outcome.Failures[0]
		f.stack, f.message = failure.Stack[:len(failure.Stack)-1], unit.Describe(machine, failure)
	}
}
