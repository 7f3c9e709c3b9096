package golang

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/fuzz"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/fuzztest"
	"cosym/internal/lang/golang/input"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/native"
)

// fuzzTarget is a FuzzXxx function, with the harness that is its entry point.
type fuzzTarget struct {
	declaration
	target  fuzztest.Target
	harness *ssa.Function
	added   []fuzz.Input
	setUp   string // what TestMain may prepare
}

func (d declaration) fuzzFunction() check.Function {
	f := d.function()
	f.Prepare, f.Histories, f.Harnessed = (&fuzzTarget{declaration: d}).entry, nil, true
	f.HandsOut, f.Sequels = nil, nil // the harness calls the function that it gives to f.Fuzz
	return f
}

func (t *fuzzTarget) entry() (_ *check.Entry, err error) {
	lowered, source := t.program.lowered, t.program.source
	entry := &check.Entry{Strict: true, Seeded: true, Documents: func(ir.Failure) bool { return false }, Drivers: t.drivers}
	lowered.Exclusively(func() {
		if t.target, err = fuzztest.Read(t.fn); err != nil {
			return
		}
		var snippet *load.Package
		if snippet, err = t.snippet(fuzztest.Imports, t.target.Harness()); err != nil {
			return
		}
		t.harness, t.added = snippet.SSA.Func(fuzztest.HarnessName), t.target.Seeds(t.pkg, source.Sizes)
		for _, p := range t.harness.Params {
			entry.Params = append(entry.Params, t.params(p, false)...)
		}
		for _, linked := range t.linkedWith() {
			t.setUp = cmp.Or(t.setUp, fuzztest.SetUpBy(source, linked.pkg))
		}
	})
	if err != nil {
		return nil, err
	}
	// A stored result holds for the same Signature.
	entry.Signature = fmt.Sprint(t.target.Values, t.fn.Params[0].Name(), " ", t.setUp, " ", ir.Hash(fmt.Appendf(nil, "%#v", t.added)))
	entry.Func = lowered.Func(t.harness)
	entry.Write = func(w *check.Witness) (check.Input, error) {
		world := t.world(w.Machine.Uses)
		return t.write(w.Machine.Uses, func() (*input.Text, error) { return input.Write(world, t.harness, w) })
	}
	return entry, nil
}

func (t *fuzzTarget) world(uses *exec.Uses) input.World {
	world := t.unit.world(t.harness, uses)
	world.Package = t.harness.Pkg.Pkg
	return world
}

func (t *fuzzTarget) compileWithHarness(declarations string, uses *exec.Uses) (*ir.Func, error) {
	file := t.withHarness(declarations)
	aboutInput.note(uses, file)
	return t.compile(file)
}

func (t *fuzzTarget) withHarness(declarations string) string {
	return t.file(fuzztest.Imports, t.target.Harness()+declarations)
}

// seed is an input of a fuzz target. It implements check.Input.
type seed struct {
	native.Seed
	shown  string
	fn     *ir.Func
	file   string // that fn is compiled from
	target *ssa.Function
}

func (s seed) entered() *ssa.Function { return s.target }

func (s seed) Question() string { return aboutInput.question(s.file) }

func (s seed) String() string { return s.shown }

func (s seed) Func() *ir.Func { return s.fn }

// write makes an input of a call of the harness.
func (t *fuzzTarget) write(uses *exec.Uses, spell func() (*input.Text, error)) (check.Input, error) {
	if t.setUp != "" {
		return nil, fmt.Errorf("it may need TestMain, which uses %s and is not run", t.setUp)
	}
	text, err := t.program.spell(spell)
	if err != nil {
		return nil, err
	}
	values, err := t.target.Added(text.Inside.Body)
	if err != nil {
		return nil, err
	}
	aboutRunning.note(uses, "")
	declaration := inputFunc(text.Inside.Body)
	fn, err := t.compileWithHarness(declaration, uses)
	shown := fmt.Sprintf("%s.Add(%s) // in %s", t.fn.Params[0].Name(), values, t.fn.Name())
	added := native.Seed{Package: t.pkg, Target: t.fn.Name(), Values: values}
	return seed{added, shown, fn, t.withHarness(declaration), t.fn}, err
}

func (t *fuzzTarget) drivers(uses *exec.Uses) []check.Driver {
	plan := t.plan(t.world(uses), t.harness, 0)
	source, driver, err := t.draft(plan)
	if err == nil {
		driver.Func, err = t.compileWithHarness(source.Decls, uses)
	}
	if err != nil {
		return nil
	}
	driver.Args, driver.Seeds = source.Args, slices.Clone(t.added)
	driver.Write = func(values fuzz.Input) (check.Input, error) {
		return t.write(uses, func() (*input.Text, error) { return plan.Write(values) })
	}
	t.sow(&driver, uses)
	return []check.Driver{driver}
}

func (u *unit) runFuzzTargets(ctx context.Context, trials []check.Trial, unoptimised []string) ([]native.Outcome, error) {
	var seeds []native.Seed
	for _, trial := range trials {
		seeds = append(seeds, trial.Input.(seed).Seed)
	}
	outcomes, err := native.RunSeeds(ctx, u.nativeOptions(unoptimised...), u.linkedPackages(), seeds)
	for i, outcome := range outcomes {
		if outcome.FailedTest() && trials[i].Failure == ir.Fatal {
			outcomes[i].Message = trials[i].Message
		}
	}
	return outcomes, err
}
