package native

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"cosym/internal/lang/golang/load"
	"cosym/internal/limit"
)

// A Source is Go code to run.
type Source struct {
	Imports map[string]string // from path to name; those that go unused are dropped
	Decls   string            // top-level declarations, with names unique across cases
	Body    string            // statements
	// AddressSpace, if not 0, is the most that the sandbox lets it map.
	AddressSpace uint64
}

// A Case is one input, in the two ways to write it.
type Case struct {
	Inside  Source  // as written inside the package
	Outside *Source // as an importer would write it; nil if it needs unexported names
}

// A Frame is a line of a traceback. Function is as the runtime prints it, such as
// "m/wire.(*reader).take", "m/wire.Map[...]" or "main.parse".
type Frame struct {
	Function, File string
	Line           int
}

// An Outcome is what became of a case. One that returns, exits or deadlocks has
// neither Failed nor a Problem.
type Outcome struct {
	Failed  bool
	Fatal   bool    // by a fatal error rather than a panic
	Message string  // of the panic that escaped, or of the fatal error
	Stack   []Frame // of the failing goroutine, from the innermost frame to the case's Body
	Printed string  // the end of what it wrote to standard error
	Problem string  // why there is no answer: it did not compile, timed out, ran out of memory
	Fault   bool    // the Problem lies with the tools or the machine, and not with the case
	// Crash is how it ended, if that was during initialisation, in a deadlock, or for want of stack or memory.
	Crash *Outcome
}

// Options are the settings of a run.
type Options struct {
	// Dir is where the packages were loaded from.
	Dir string
	// Unoptimised has the paths of the packages to compile without optimisation or inlining.
	Unoptimised []string
	// Harmless says that the cases have been shown to be so, and may run even if they are not [Confined].
	Harmless bool
}

// Run runs the cases against target, and returns an outcome for each. The error is for a cancelled context or an
// unusable temporary directory; anything else is an outcome's Problem.
func Run(ctx context.Context, options Options, target *load.Package, cases []Case) ([]Outcome, error) {
	return runBatches(ctx, options, batches(target, cases), len(cases), defaultLimits)
}

func runBatches(ctx context.Context, options Options, all []*batch, cases int, caps limits) ([]Outcome, error) {
	if cases == 0 {
		return nil, nil
	}
	temp, remove, err := limit.TempDir("cosym-run-")
	if err != nil {
		return nil, err
	}
	defer remove()
	// The go command compares paths as text, so they must have one spelling.
	if temp, err = filepath.Abs(temp); err != nil {
		return nil, err
	} else if temp, err = filepath.EvalSymlinks(temp); err != nil {
		return nil, err
	}

	outcomes := make([]Outcome, cases)
	for _, b := range all {
		b.Options = options
		b.outcomes = outcomes
		if b.temp, err = os.MkdirTemp(temp, ""); err != nil {
			return nil, err
		}
		if err := b.run(ctx, caps); err != nil {
			return nil, err
		}
	}
	return outcomes, nil
}

// A batch is the cases that are written the same way, and so can share a program.
type batch struct {
	target  *load.Package
	inside  bool
	sources map[int]Source // by index among all cases
	seeds   []Seed         // if not nil, these are the cases, and tests has the packages of their test binary
	tests   []*load.Package

	Options
	temp     string
	copies   map[string]string // the private copies of modules, by the directory of the original
	overlay  map[string]string // what every build of the batch replaces
	outcomes []Outcome
}

// batches prefers the outside form, which needs no package to be compiled again.
// Mixing forms costs a second build, which only pays where the inside form is
// dear: it recompiles much of the standard library, or copies a module.
func batches(target *load.Package, cases []Case) []*batch {
	allInside := !importable(target) ||
		!target.Standard && !target.InModuleCache && slices.ContainsFunc(cases, func(c Case) bool { return c.Outside == nil })
	outside := &batch{target: target, sources: make(map[int]Source)}
	inside := &batch{target: target, sources: make(map[int]Source), inside: true}
	for i, c := range cases {
		if allInside || c.Outside == nil {
			inside.sources[i] = c.Inside
		} else {
			outside.sources[i] = *c.Outside
		}
	}
	return slices.DeleteFunc([]*batch{outside, inside}, func(b *batch) bool { return len(b.sources) == 0 })
}

func (b *batch) run(ctx context.Context, caps limits) error {
	build := b.build
	if b.seeds != nil {
		build = b.buildTests
	}
	programs, err := build(ctx)
	if err != nil {
		return err
	}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, program := range programs {
		workers.Go(func() (err error) {
			b.outcomes[i], err = b.execute(ctx, program, i, caps)
			b.restorePaths(b.outcomes[i].Stack)
			if crash := b.outcomes[i].Crash; crash != nil {
				b.restorePaths(crash.Stack)
			}
			return err
		})
	}
	return workers.Wait()
}
