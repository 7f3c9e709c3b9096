package lang

import (
	"context"
	"errors"
	"fmt"
	"math"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/limit"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// maxLiveMemory leaves the collector room to keep the process within about 2 GiB.
const maxLiveMemory = 1 << 30

// Interpreter runs functions that take no arguments, each in the memory that the last has left.
type Interpreter struct {
	*exec.Machine
	Close func()
	state *exec.State
}

// NewInterpreter starts with no allocations. Statics may be nil.
func NewInterpreter(ctx context.Context, program ir.Program, statics heap.Statics) *Interpreter {
	ctx, release := limit.Memory(ctx, maxLiveMemory, Declined{"it needs more memory than the interpreter allows itself"})
	space := heap.NewSpace(term.NewTable(), statics)
	machine := &exec.Machine{Program: program, Space: space, Budget: &smt.Budget{Left: math.MaxInt64, Clock: ctx}}
	return &Interpreter{machine, release, &exec.State{Heap: heap.New(space)}}
}

// Run gives an error only if the function was stopped.
func (in *Interpreter) Run(f *ir.Func) (*exec.Outcome, error) {
	outcome := in.Machine.Run(f, in.state, exec.Policy{Mode: exec.Concrete})
	if outcome.Unfinished {
		return nil, stopped(in.Budget.Clock)
	} else if len(outcome.Returns) > 0 {
		in.state = outcome.Returns[0]
	}
	return outcome, nil
}

// RunToEnd also declines a function that neither returns, fails nor exits.
func (in *Interpreter) RunToEnd(f *ir.Func) (*exec.Outcome, error) {
	switch outcome, err := in.Run(f); {
	case err != nil:
		return nil, err
	case len(outcome.Gaps) > 0 && outcome.Gaps[0].Kind == exec.RecursionDepth:
		return nil, Declined{"its calls nest more deeply than the interpreter allows"}
	case len(outcome.Gaps) > 0:
		return nil, Declined{outcome.Gaps[0].Describe()}
	case len(outcome.Failures)+len(outcome.Returns) == 0 && (!outcome.Status.Valid() || !outcome.Status.IsConst()):
		return nil, Declined{"it goes beyond the sizes that cosym assumes"}
	default:
		return outcome, nil
	}
}

// stopped says why a concrete run with no limit on its effort is unfinished.
func stopped(ctx context.Context) error {
	switch cause := context.Cause(ctx); {
	case cause == nil:
		return Declined{fmt.Sprintf("it computes an integer of over %d bits", term.MaxBits)}
	case errors.As(cause, new(Declined)):
		return cause
	}
	return Declined{"interrupted"}
}

// DeclineOnPanic is to be deferred.
func DeclineOnPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = Declined{fmt.Sprint("internal error: ", cause)}
	}
}
