package check

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/fuzz"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Driver is a way to call an entry point with texts and numbers.
type Driver struct {
	fuzz.Driver
	// Args tells for each word of its parameters which word of the entry point's it becomes, or has -1.
	Args []int
	// Constructs says that it calls a constructor, and Zeroes that it passes a zero value with hidden fields, or with a nil that is none of its parameters.
	Constructs, Zeroes bool
	// Filled is how many of the texts go into a receiver that is a literal, or -1 if it is none.
	Filled int
	// Repeats says that it makes the call twice, which finds little that the first call does not.
	Repeats bool
	Write   func(fuzz.Input) (Input, error)
}

// fuzzer is the search with one Driver.
type fuzzer struct {
	*fuzz.Search
	driver Driver
}

// fuzzes reports whether concrete runs may help. The policies other than the default are there to be compared, and do without.
func (a *analysis) fuzzes() bool {
	if a.fuzzers == nil && a.Drivers != nil && a.Policy == DefaultPolicy {
		a.fuzzers = []*fuzzer{}
		for _, driver := range a.Drivers(a.machine.Uses) {
			a.fuzzers = append(a.fuzzers, a.newFuzzer(driver))
		}
	}
	for _, f := range a.fuzzers {
		f.Dogged = a.proofEnded && !a.hasBug() // nothing else is left to try
	}
	return slices.ContainsFunc(a.fuzzers, func(f *fuzzer) bool { return !f.Exhausted() })
}

func (a *analysis) newFuzzer(driver Driver) *fuzzer {
	unit, uses := a.function.Unit, a.machine.Uses
	space := heap.NewSpace(term.NewTable(), uses.Watch(unit.Statics(true), true))
	f := &fuzzer{fuzz.New(&driver.Driver, &exec.Machine{Program: unit.Program(), Space: space, Budget: a.budget, Uses: uses}, &a.worker.own), driver}
	f.Found = func(in fuzz.Input) bool {
		hadBug := a.hasBug()
		if a.adoptInput(f, in); !hadBug && a.hasBug() {
			a.budget.Left = min(a.budget.Left, afterDeepBug)
		}
		return a.allRun()
	}
	return f
}

const (
	repeatEffort = 5000
	// afterDeepBug is for the other failures of a function that is too large for a search to list them.
	afterDeepBug = 500_000
)

// shareForFuzzing is larger while no proof has even got through the function. A search that finds nothing new gives its share back.
func (a *analysis) shareForFuzzing(usual smt.Effort) smt.Effort {
	if a.cover == nil {
		return a.budget.Left / 2
	}
	return min(usual, a.budget.Left*2/5)
}

// fuzz shares some effort among the searches.
func (a *analysis) fuzz(effort smt.Effort) {
	if a.budget.Left <= 0 || a.hasBug() || a.allRun() || !a.fuzzes() {
		return
	}
	for i, f := range a.fuzzers {
		share := effort
		if i < len(a.fuzzers)-1 && !a.fuzzers[i+1].driver.Repeats {
			share = effort * 2 / 3
		} else if f.driver.Repeats {
			share = repeatEffort
		}
		if before := a.budget.Left; !a.hasBug() {
			a.budget.Within(share, f.Run)
			effort -= before - a.budget.Left
		}
	}
	a.fuzzers = slices.DeleteFunc(a.fuzzers, func(f *fuzzer) bool { return f.driver.Repeats })
	if a.hasBug() {
		a.budget.Left = min(a.budget.Left, afterBug)
	}
}

// mayMisuse reports whether a failure may only show that an object was filled in wrongly, was not made ready, or was used up. The searches know how to judge those.
func (d Driver) mayMisuse(in fuzz.Input, kind ir.Failure) bool {
	needsData := slices.ContainsFunc(in.Texts[max(d.Filled, 0):], func(text string) bool { return len(text) > 1 })
	return d.Filled >= 0 && !needsData || (d.Constructs || d.Zeroes) && (d.Repeats || isNil(kind) && !needsData) || d.Zeroes && isNil(kind) || d.Repeats && kind == ir.Explicit
}

// allRun reports whether every way to fail has an input that runs.
func (a *analysis) allRun() bool {
	return a.cover != nil && len(a.cover.gaps) == 0 && !slices.ContainsFunc(a.cover.open, func(t target) bool {
		f := a.findingFor(t)
		return f == nil || !f.replayed()
	})
}

// adoptInput makes a finding of an input that fails. A guided run, with the entry point's own symbols, shows who is to blame.
func (a *analysis) adoptInput(from *fuzzer, in fuzz.Input) {
	failure, model := from.Failure(in, a.machine.Space.Table, func(word int, r *ir.Region) term.Term {
		if word >= 0 && from.driver.Args[word] >= 0 {
			return a.args[from.driver.Args[word]]
		}
		return a.machine.Space.Var(r.Word("input"), r, heap.Input, false)
	})
	if failure == nil || len(failure.Stack) < 2 || failure.Stack[len(failure.Stack)-2].Func.Name != a.Func.Name || !a.wants(failure.Site) {
		return // it failed while the arguments were made
	}
	failure.Stack = failure.Stack[:len(failure.Stack)-1]
	for i, arg := range a.args {
		if a.Func.Params[i].Nullable() && !slices.Contains(from.driver.Args, i) {
			model.SetValue(arg, ownIdentity(arg))
		}
	}
	found := &finding{target: a.targetOf(failure, model.Holds(a.blame(failure))), stack: failure.Stack, attempts: 1}
	// In one run a loop's counter is a constant, as if the code had asked for a fixed index.
	if own := a.targetOf(failure, false); found.blamed && isBounds(failure.Site.Failure) && failure.Operands[0].IsConst() && inLoop(failure.Stack) &&
		(a.cover == nil || slices.Contains(a.cover.open, own) || !slices.Contains(a.cover.open, found.target)) && !a.Documents(failure.Site.Failure) && !failure.Site.Output {
		found.target = own
	}
	known := a.findingFor(found.target)
	if known != nil && known.replayed() || !found.blamed && !a.strict && from.driver.mayMisuse(in, failure.Site.Failure) {
		return
	}
	var err error
	if found.input, err = from.driver.Write(in); err != nil {
		return
	}
	if found.blamed {
		found.precondition = a.precondition(&suspect{failures: []*exec.Failure{failure}})
	}
	// The capacity after an append, and the order of a map, are the engine's guesses.
	found.unspecified = true
	if a.budget.Borrow(witnessEffort, func() { a.replay(found) }); found.replayed() {
		a.findings = append(slices.DeleteFunc(a.findings, func(f *finding) bool { return f == known }), found)
		a.fuzzed = append(a.fuzzed, found)
	}
}
