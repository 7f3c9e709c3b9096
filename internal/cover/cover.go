package cover

import (
	"context"
	"fmt"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/tactic"
)

// Unit is the code to be covered.
type Unit struct {
	check.Unit
	Subjects []Subject
	// Code is all its functions.
	Code []*ir.Func
	// Copies gives, for another lowering of one of them, which that is. It is needed where the position does not tell.
	Copies map[*ir.Func]*ir.Func
	// Provable are those of them that behave as they do on their own, whoever calls them and whenever.
	Provable []check.Function
	// Unrepeatable, if not nil, is a function that the engine can run, but that gives another result in a test.
	Unrepeatable *ir.Func
	// Stateless says that no case can disturb another, or that this does not matter.
	Stateless bool
}

// Subject is a function that gets tests.
type Subject struct {
	check.Function
	// Code is its body, which is one of the Unit's.
	Code *ir.Func
	// Scenarios lists the ways to call it, the plainest first.
	Scenarios func() []Scenario
}

// Scenario is an entry point that calls a Subject, or is one.
type Scenario struct {
	Prepare func() (*check.Entry, error)
	// Expects, if not nil, tells the failures that are a result like any other.
	Expects func(*exec.Failure) bool
}

// Case is an input that the engine has run to its end, with nothing unmodelled on the way.
type Case struct {
	// Subject and Scenario are indices.
	Subject, Scenario int
	Input             check.Input
	Fails             bool
	// Unordered says that it iterates over something whose order may change.
	Unordered bool
	// SetsUp says that the first run of it in a process changes a variable of the program.
	SetsUp bool

	features []feature
}

// Options are the settings of a run.
type Options struct {
	Z3   string
	Jobs int
	// Timeout is the effort for a function, on average.
	Timeout time.Duration
	// Deadline ends the exploring. The cases are then chosen among the inputs so far.
	Deadline time.Time
}

// Suite is the cases of a unit, in the order of their subjects and scenarios.
type Suite struct {
	Cases []Case
	*run
}

// run is the work on one unit.
type run struct {
	Unit
	Options
	*index
	subjects []*subject
	// seen has the features of the rounds so far.
	seen featureSet
}

// Choose explores a unit.
func Choose(ctx context.Context, unit Unit, options Options) *Suite {
	ctx, cancel := context.WithDeadline(ctx, options.Deadline)
	defer cancel()
	r := &run{Unit: unit, Options: options, index: newIndex(unit.Code, unit.Copies), seen: featureSet{}}
	for i, s := range unit.Subjects {
		r.subjects = append(r.subjects, &subject{Subject: s, run: r, number: i, function: r.lookUp(s.Code), found: featureSet{}, entered: map[*function]bool{}})
	}
	// What easy functions leave is for the hard ones, and a small unit may well be a deep one.
	left := smt.EffortOf(options.Timeout) * smt.Effort(len(r.subjects)+spareShares)
	for round, open := 0, r.subjects; len(open) > 0 && left > 0 && ctx.Err() == nil; round++ {
		share := min(left/smt.Effort(len(open))/2+firstShare, firstShare<<round)
		r.inParallel(len(open), func(explorer tactic.Explorer, i int) { open[i].explore(ctx, explorer, share) })
		for _, s := range open {
			left, s.spent = left-s.spent, 0
			maps.Copy(r.seen, s.found)
		}
		r.shareOut(round)
		open = slices.DeleteFunc(slices.Clone(r.subjects), func(s *subject) bool { return round == maxRounds || !s.isOpen() })
	}
	return &Suite{r.choose(), r}
}

// shareOut leaves each side of a shared callee to a few of its callers, and to others in the next round. Most of them could never take it.
func (r *run) shareOut(round int) {
	near := map[feature][]*subject{}
	for _, s := range r.subjects {
		s.leftToOthers = featureSet{}
		for _, side := range s.frontier() {
			if r.owners[side] != s.function {
				near[side] = append(near[side], s)
			}
		}
	}
	for side, subjects := range near {
		// One that enters few functions is likely to call it directly.
		slices.SortStableFunc(subjects, func(a, b *subject) int { return len(a.entered) - len(b.entered) })
		for i, s := range subjects {
			s.leftToOthers[side] = i != round%min(len(subjects), 2) && i != len(subjects)-1-round*len(subjects)/(maxRounds+1)
		}
	}
}

const (
	spareShares = 12
	firstShare  = 100_000
	maxRounds   = 4
)

// inParallel does some jobs. One that meets an internal error only finds less.
func (r *run) inParallel(count int, job func(explorer tactic.Explorer, i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(max(r.Jobs, 1), count) {
		workers.Go(func() {
			explorer := tactic.NewExplorer(r.Z3)
			defer explorer.Close()
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				guarded(func() { job(explorer, i) })
			}
		})
	}
	workers.Wait()
}

// guarded drops the panic of a job, and prints it if COSYM_DEBUG is set.
func guarded(job func()) {
	defer func() {
		if cause := recover(); cause != nil && os.Getenv("COSYM_DEBUG") != "" {
			fmt.Fprintf(os.Stderr, "%v\n%s", cause, debug.Stack())
		}
	}()
	job()
}
