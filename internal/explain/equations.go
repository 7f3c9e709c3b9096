package explain

import (
	"context"

	"cosym/internal/check"
	"cosym/internal/equations"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/schedule"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Equations describes all the executions of a function by recursive symbols. It needs no solver.
func Equations(ctx context.Context, f check.Function, options schedule.Options) (*equations.System, error) {
	entry, err := f.Prepare()
	if err != nil {
		return nil, err
	}
	space, budget := heap.NewSpace(term.NewTable(), f.Unit.Statics(false)), &smt.Budget{Left: smt.EffortOf(options.Timeout), Clock: ctx}
	return equations.Build(&exec.Machine{Program: f.Unit.Program(), Space: space, Budget: budget}, entry.Func, f.Unit.Statics(true))
}
