package golang

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/fuzz"
	"cosym/internal/lang/golang/input"
	"cosym/internal/term"
)

// variants is how many ways to make the arguments are tried.
const variants = 2

// drivers compiles the ways to call a function with texts and numbers.
func (d declaration) drivers(fn *ssa.Function, uses *exec.Uses) (drivers []check.Driver) {
	var plans []input.Plan
	for variant := range variants {
		plans = append(plans, d.plan(d.world(fn, uses), fn, variant))
	}
	if !rejects(fn.Signature) {
		twice, renamed := plans[0], plans[0]
		twice.Twice, renamed.Twice, renamed.Renames = true, true, true
		plans = append(plans, twice, renamed)
	}
	var files []string
	for _, plan := range plans {
		source, driver, err := d.draft(plan)
		file := d.file(source.Imports, source.Decls)
		if err != nil || slices.Contains(files, file) {
			continue
		}
		files = append(files, file)
		aboutInput.note(uses, file)
		if driver.Func, err = d.compile(file); err != nil {
			continue
		}
		driver.Args, driver.Constructs, driver.Zeroes, driver.Filled = source.Args, source.Constructs, source.Zeroes, source.Filled
		driver.Repeats, driver.Once = plan.Twice, plan.Twice
		driver.Write = func(values fuzz.Input) (check.Input, error) {
			text, err := d.program.spell(func() (*input.Text, error) { return plan.Write(values) })
			if err != nil {
				return nil, err
			} else if !d.callersCanWrite(text) {
				return nil, errPrivate
			}
			return d.compileInput(text, uses)
		}
		if len(driver.Zero().Texts) > 0 {
			d.sow(&driver, uses)
		}
		drivers = append(drivers, driver)
	}
	return drivers
}

// plan makes the arguments of fn as the package's users would.
func (u *unit) plan(world input.World, fn *ssa.Function, variant int) input.Plan {
	plan := input.Plan{
		World: world, Func: fn, Variant: variant, Constructors: new(u.planner()).Constructors,
		Constants: func(t types.Type) []term.Term { return enumeration(t, world.Layouts.Of(t).Words[0]) },
	}
	if bytes := u.program.source.Lookup("bytes"); bytes != nil {
		plan.Bytes = bytes.Types
	}
	return plan
}

// draft follows a plan. The driver has no Func until the source is compiled, and no Write.
func (u *unit) draft(plan input.Plan) (source input.Driver, driver check.Driver, err error) {
	u.program.lowered.Exclusively(func() {
		source, err = plan.Driver()
		driver.Driver = fuzz.Driver{Numbers: source.Numbers, Text: plan.Layouts.Text(), Own: u.owns}
	})
	return source, driver, err
}

// sow gives a driver the package's texts to start from.
func (u *unit) sow(driver *check.Driver, uses *exec.Uses) {
	aboutSeeds.note(uses, "")
	driver.Sow(u.seeds().Texts, u.seeds().Words)
}

// owns reports whether a package is in the same module or, outside modules, is this one.
func (u *unit) owns(path string) bool {
	return path == u.pkg.Path || u.pkg.SharesModuleWith(path)
}
