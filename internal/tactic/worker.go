package tactic

import (
	"context"
	"errors"

	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/limit"
	"cosym/internal/smt/z3"
	"cosym/internal/summary"
)

// Settings are the same for all the functions of a run.
type Settings struct {
	check.Policy
	// Goal, if not nil, is the line of a Fatal site. No other failure then counts.
	Goal *ir.Position
	// Certify makes each proof come with its obligations.
	Certify bool
	Z3      string // the path of the solver
	// Strict blames no caller.
	Strict bool
	// Memory, if not zero, is how many bytes the process may take.
	Memory uint64
}

// ErrMemory is the cause of a context that WithinMemory has ended.
var ErrMemory = errors.New("it needs more memory than the run may take")

// WithinMemory gives a context that ends when the process nears its limit.
func (s Settings) WithinMemory(ctx context.Context) (_ context.Context, release func()) {
	if s.Memory == 0 {
		return ctx, func() {}
	}
	return limit.Memory(ctx, s.Memory*3/5, ErrMemory) // the rest is the collector's room
}

// Worker has the solvers for the analyses that one goroutine does in turn.
type Worker struct {
	settings Settings
	library  *summary.Library
	// Summaries have a solver of their own, so that an analysis goes the same way whether or not it had to build them.
	own, forSummaries z3.Process
	inferences        *inferences
}

// NewWorker makes one, which must be closed. Workers may share a library.
func NewWorker(settings Settings, library *summary.Library) *Worker {
	return &Worker{
		settings: settings, library: library, inferences: newInferences(settings),
		own: z3.Process{Path: settings.Z3}, forSummaries: z3.Process{Path: settings.Z3},
	}
}

// Reset makes the solver forget the last analysis, so that the next goes the same way whichever came before.
func (w *Worker) Reset() { w.own.Reset() }

// Close ends the solvers.
func (w *Worker) Close() {
	w.inferences.close()
	w.own.Close()
	w.forSummaries.Close()
}
