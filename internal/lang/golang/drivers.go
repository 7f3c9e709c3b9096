package golang

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/fuzz"
	"cosym/internal/lang/golang/history"
	"cosym/internal/lang/golang/input"
	"cosym/internal/term"
)

// variants is how many ways to make the arguments are tried.
const variants = 2

// drivers compiles the ways to call a function with texts and numbers.
func (d declaration) drivers(fn *ssa.Function, uses *exec.Uses) (drivers []check.Driver) {
	lowered := d.program.lowered
	var files []string
	planner := &history.Planner{Source: d.program.source, Home: d.pkg, ZeroIsValid: d.program.zeroIsValid}
	var plans []input.Plan
	for variant := range variants {
		plans = append(plans, input.Plan{Variant: variant})
	}
	if !rejects(fn.Signature) {
		plans = append(plans, input.Plan{Twice: true}, input.Plan{Twice: true, Renames: true})
	}
	for _, plan := range plans {
		plan.World, plan.Func, plan.Constructors = d.world(fn, uses), fn, planner.Constructors
		plan.Constants = func(t types.Type) []term.Term { return enumeration(t, lowered.Layouts.Of(t).Words[0]) }
		if bytes := d.program.source.Lookup("bytes"); bytes != nil {
			plan.Bytes = bytes.Types
		}
		var source input.Driver
		var err error
		lowered.Exclusively(func() { source, err = plan.Driver() })
		file := d.file(source.Imports, source.Decls)
		if err != nil || slices.Contains(files, file) {
			continue
		}
		files = append(files, file)
		aboutInput.note(uses, file)
		compiled, err := d.compile(file)
		if err != nil {
			continue
		}
		driver := check.Driver{Args: source.Args, Constructs: source.Constructs, Zeroes: source.Zeroes, Filled: source.Filled, Repeats: plan.Twice, Driver: fuzz.Driver{Func: compiled, Numbers: source.Numbers, Own: d.owns, Once: plan.Twice}}
		lowered.Exclusively(func() { driver.Text = lowered.Layouts.Text() })
		driver.Write = func(values fuzz.Input) (check.Input, error) {
			var text *input.Text
			var err error
			if lowered.Exclusively(func() { text, err = plan.Write(values) }); err != nil {
				return nil, err
			} else if !d.callersCanWrite(text) {
				return nil, errPrivate
			}
			return d.compileInput(text, uses)
		}
		if len(driver.Zero().Texts) > 0 {
			aboutSeeds.note(uses, "")
			driver.Sow(d.seeds().Texts, d.seeds().Words)
		}
		drivers = append(drivers, driver)
	}
	return drivers
}

// owns reports whether a package is in the same module or, outside modules, is this one.
func (u *unit) owns(path string) bool {
	return path == u.pkg.Path || u.pkg.ModulePath != "" && strings.HasPrefix(path, u.pkg.ModulePath)
}
