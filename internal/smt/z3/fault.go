package z3

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
)

// Z3 may give up on one query, by running out of memory or by crashing, and that is an unknown answer like any other.
// A solver that is broken would make every answer unknown, and the run would pass for one that had looked.

// ErrBroken is in the cause of a context that [Guard] has ended.
var ErrBroken = errors.New("the solver is broken")

// guards has the path of the program that each watches. To be broken is a fact about the program, whoever sees it.
var guards sync.Map // *context.CancelCauseFunc to string

// Guard gives a context that ends as soon as the program at a path proves broken, before any answer of it is used.
func Guard(ctx context.Context, path string) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	guards.Store(&cancel, path)
	return ctx, func() {
		guards.Delete(&cancel)
		cancel(nil)
	}
}

func reportBroken(path string, symptom error) {
	for cancel, watched := range guards.Range {
		if watched == path {
			(*cancel.(*context.CancelCauseFunc))(fmt.Errorf("%w: %s: %w", ErrBroken, path, symptom))
		}
	}
}

var (
	errStopped  = errors.New("it stopped")
	errHung     = errors.New("it does not answer")
	errNonsense = errors.New("it answered")
)

// leastOwnStatus is where the statuses start with which Z3 gives up, as 101 does for want of memory.
const leastOwnStatus = 100

// gaveUp reports whether Z3 may end in that way over a hard query.
func gaveUp(state *os.ProcessState) bool {
	crashed := state.ExitCode() < 0 && !strings.Contains(state.String(), "killed")
	return crashed || state.ExitCode() >= leastOwnStatus
}

// diagnose closes the process after an error, and tells the guards unless the query alone is to blame.
func (p *Process) diagnose(clock context.Context, symptom error) {
	hung, interrupted := errors.Is(context.Cause(p.alive), errHung), p.alive.Err() != nil
	broken := errors.Is(symptom, errNonsense)
	if hung {
		symptom = errHung
	} else if errors.Is(symptom, errStopped) && !interrupted {
		state := p.awaitExit()
		symptom, broken = fmt.Errorf("%w with %v", errStopped, state), !gaveUp(state)
	}
	p.Close()
	if interrupted && !hung {
		return
	} else if broken || !answersAtAll(clock, p.Path) {
		reportBroken(p.Path, symptom)
	}
}

// answersAtAll asks a new process something trivial. It gets the benefit of the doubt if the clock ends first.
func answersAtAll(clock context.Context, path string) bool {
	p := Process{Path: path}
	defer p.Close()
	if p.start() != nil {
		return false
	}
	reply, err := p.solveInTime(Request{
		Script: "(declare-const x Int)(assert (= x 7))", Check: "(check-sat)", Values: []string{"x"},
		WorkLimit: 10_000, Clock: clock,
	})
	return clock != nil && clock.Err() != nil || err == nil && reply.Status == Sat && reply.Values[0].Int64() == 7
}
