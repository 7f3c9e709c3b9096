package promises

import (
	"testing"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/lower"
	"cosym/internal/prove"
	"cosym/internal/smt"
	"cosym/internal/smt/z3"
	"cosym/internal/term"
)

// answer is what a proof makes of a call that really happened.
type answer string

const (
	allowed   answer = "allowed"   // some path does the same
	unclaimed answer = "unclaimed" // some path is not modelled, so that there is no proof
	undecided answer = "undecided" // the effort ran out
	refuted   answer = "refuted"
)

const effort = 200_000

type engine struct {
	program *lower.Program
	solver  *z3.Process
}

func newEngine(t *testing.T, source *load.Program) engine {
	path, err := z3.Find()
	if err != nil {
		t.Fatal(err)
	}
	e := engine{lower.New(source), &z3.Process{Path: path}}
	t.Cleanup(e.solver.Close)
	return e
}

// judge looks for a path to the end of a case, or for one that fails in it if the real call did.
func (e engine) judge(fn *ssa.Function, panics bool) answer {
	e.solver.Start()
	budget := &smt.Budget{Left: effort}
	solver, space := smt.New(e.solver, budget), heap.NewSpace(term.NewTable(), e.program.Statics(false))
	machine := &exec.Machine{Program: e.program, Space: space, Budget: budget, Solver: solver}
	outcome := machine.Run(e.program.Func(fn), &exec.State{Heap: heap.New(space)}, prove.Policy(solver))

	result := refuted
	if outcome.Unfinished {
		result = undecided
	}
	possible := func(path smt.Path) bool {
		budget.Left = effort
		found := solver.Check(path).Answer
		if found == smt.Unknown {
			result = undecided
		}
		return found == smt.Sat
	}
	// Past a gap anything may happen, which says nothing of a contract.
	for _, gap := range outcome.Gaps {
		if possible(gap.Path) {
			result = unclaimed
			break
		}
	}
	for _, failure := range outcome.Failures {
		atEnd := len(failure.Stack) > 0 && failure.Stack[0].Func.Short() == "allowed"
		if atEnd != panics && failure.Path.Assume(term.Not(machine.Outside())) && possible(failure.Path) {
			return allowed
		}
	}
	return result
}
