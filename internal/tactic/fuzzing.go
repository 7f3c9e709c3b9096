package tactic

import (
	"slices"

	"cosym/internal/blame"
	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/fuzz"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// fuzzing is the tactic that runs concrete inputs, and mutates those that get further.
type fuzzing struct {
	fuzzers []*fuzzer // nil until they are first needed
	found   []*finding
	seeded  bool // the seeds have had their turn
}

func hasFreshSeeds(a *Analysis) bool { return a.Seeded && !a.fuzzing.seeded }

func seedShare(a *Analysis) smt.Effort { return min(firstRound, a.effort/4) }

func fuzzFromSeeds(a *Analysis, share smt.Effort) {
	a.fuzzing.seeded = true
	fuzzOn(a, share)
	a.effort = a.budget.Left
}

// fuzzer is the search with one Driver.
type fuzzer struct {
	*fuzz.Search
	driver check.Driver
}

// fuzzes reports whether concrete runs may help. The policies other than the default are there to be compared, and do without.
func (a *Analysis) fuzzes() bool {
	if a.fuzzing.fuzzers == nil && a.Drivers != nil && a.worker.settings.Policy == check.DefaultPolicy {
		a.fuzzing.fuzzers = []*fuzzer{}
		for _, driver := range a.Drivers(a.machine.Uses) {
			a.fuzzing.fuzzers = append(a.fuzzing.fuzzers, a.newFuzzer(driver))
		}
	}
	for _, f := range a.fuzzing.fuzzers {
		f.Dogged = a.proof.ended && !a.hasBug() // nothing else is left to try
	}
	return slices.ContainsFunc(a.fuzzing.fuzzers, func(f *fuzzer) bool { return !f.Exhausted() })
}

func (a *Analysis) newFuzzer(driver check.Driver) *fuzzer {
	unit, uses := a.task.Function.Unit, a.machine.Uses
	space := heap.NewSpace(term.NewTable(), uses.Watch(unit.Statics(true), true))
	f := &fuzzer{fuzz.New(&driver.Driver, &exec.Machine{Program: unit.Program(), Space: space, Budget: a.budget, Uses: uses}, &a.worker.own), driver}
	f.Found = func(in fuzz.Input) bool {
		hadBug := a.hasBug()
		a.adoptInput(f, in)
		if !hadBug && a.hasBug() {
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

// fuzzOn shares some effort among the searches.
func fuzzOn(a *Analysis, effort smt.Effort) {
	if a.budget.Left <= 0 || a.hasBug() || a.allRun() || !a.fuzzes() {
		return
	}
	for i, f := range a.fuzzing.fuzzers {
		share := effort
		if i < len(a.fuzzing.fuzzers)-1 && !a.fuzzing.fuzzers[i+1].driver.Repeats {
			share = effort * 2 / 3
		} else if f.driver.Repeats {
			share = repeatEffort
		}
		if before := a.budget.Left; !a.hasBug() {
			a.budget.Within(share, f.Run)
			effort -= before - a.budget.Left
		}
	}
	a.fuzzing.fuzzers = slices.DeleteFunc(a.fuzzing.fuzzers, func(f *fuzzer) bool { return f.driver.Repeats })
	if a.hasBug() {
		a.budget.Left = min(a.budget.Left, afterBug)
	}
}

// mayMisuse reports whether a failure may only show that an object was filled in wrongly, was not made ready, or was used up. The searches know how to judge those.
func mayMisuse(d check.Driver, in fuzz.Input, kind ir.Failure) bool {
	needsData := slices.ContainsFunc(in.Texts[max(d.Filled, 0):], func(text string) bool { return len(text) > 1 })
	return d.Filled >= 0 && !needsData || (d.Constructs || d.Zeroes) && (d.Repeats || blame.IsNil(kind) && !needsData) || d.Zeroes && blame.IsNil(kind) || d.Repeats && kind == ir.Explicit
}

// adoptInput makes a finding of an input that fails. A guided run, with the entry point's own symbols, shows who is to blame.
func (a *Analysis) adoptInput(from *fuzzer, in fuzz.Input) {
	failure, model := from.Failure(in, a.machine.Space.Table, func(word int, r *ir.Region) term.Term {
		if word >= 0 && from.driver.Args[word] >= 0 {
			return a.Args[from.driver.Args[word]]
		}
		return a.machine.Space.Var(r.Word("input"), r, heap.Input, false)
	})
	if failure == nil || len(failure.Stack) < 2 || failure.Stack[len(failure.Stack)-2].Func.Name != a.Func.Name || !a.wants(failure.Site) {
		return // it failed while the arguments were made
	}
	failure.Stack = failure.Stack[:len(failure.Stack)-1]
	for i, arg := range a.Args {
		if a.Func.Params[i].Nullable() && !slices.Contains(from.driver.Args, i) {
			model.SetValue(arg, ownIdentity(arg))
		}
	}
	found := &finding{target: a.targetOf(failure, model.Holds(a.blame(failure))), stack: failure.Stack, attempts: 1}
	// In one run a loop's counter is a constant, as if the code had asked for a fixed index.
	if own := a.targetOf(failure, false); found.blamed && blame.IsBounds(failure.Site.Failure) && failure.Operands[0].IsConst() && blame.InLoop(failure.Stack) &&
		(a.cover == nil || slices.Contains(a.cover.open, own) || !slices.Contains(a.cover.open, found.target)) && !a.Documents(failure.Site.Failure) && !failure.Site.Output {
		found.target = own
	}
	known := a.findingFor(found.target)
	if known != nil && known.replayed() || !found.blamed && !a.strict && mayMisuse(from.driver, in, failure.Site.Failure) {
		return
	}
	var err error
	if found.input, err = from.driver.Write(in); err != nil {
		return
	}
	if found.blamed {
		found.precondition = a.rules.Precondition([]*exec.Failure{failure})
	}
	// The capacity after an append, and the order of a map, are the engine's guesses.
	found.unspecified = true
	a.budget.Borrow(witnessEffort, func() { a.replay(found) })
	if found.replayed() {
		a.findings = append(slices.DeleteFunc(a.findings, func(f *finding) bool { return f == known }), found)
		a.fuzzing.found = append(a.fuzzing.found, found)
	}
}
