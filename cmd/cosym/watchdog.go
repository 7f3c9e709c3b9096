package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"cosym/internal/limit"
)

// A run winds itself down at its limits, and prints what it knows. But nothing can interrupt go/types or go/ssa, so a
// watchdog ends the process if that takes too long. Child processes and temporary files go with it: see package limit.

const (
	// interruptGrace is how long a run may take to wind down after a signal.
	interruptGrace = 800 * time.Millisecond
	// leastBudgetGrace stands for the tenth of a small budget.
	leastBudgetGrace = 500 * time.Millisecond
	// codeSize is about what the process takes beside the memory of the Go runtime.
	codeSize = 8 << 20
)

// writing is held while a file of the user's is half written.
var writing sync.Mutex

func abort(cause error) {
	writing.Lock()
	fmt.Fprintln(os.Stderr, "cosym:", cause)
	os.Exit(statusCannotRun)
}

// watchSignals ends the process soon after the context, unless it is dismissed first.
func watchSignals(ctx context.Context) (dismiss func() bool) {
	return context.AfterFunc(ctx, func() {
		time.Sleep(interruptGrace)
		abort(errors.New("interrupted; the functions that are not listed have no verdict"))
	})
}

// watch ends the process if it overruns the budget or the memory of a run that starts now, until it is dismissed.
func (flags *analysisFlags) watch() (dismiss func()) {
	const unlisted = "in work that cannot be interrupted; the functions that are not listed have no verdict"
	deadline := max(flags.Budget, leastLoadingTime) + max(flags.Budget/10, leastBudgetGrace)
	timer := time.AfterFunc(deadline, func() { abort(errors.New("--budget ended " + unlisted)) })
	tooLarge := fmt.Errorf("--memory %s ran out %s", humanize.IBytes(flags.Memory), unlisted)
	memory, release := limit.Footprint(context.Background(), flags.Memory-codeSize)
	stop := context.AfterFunc(memory, func() { abort(tooLarge) })
	return func() {
		timer.Stop()
		stop()
		release()
	}
}
