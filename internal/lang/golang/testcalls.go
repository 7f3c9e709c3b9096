package golang

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/check"
	"cosym/internal/cover"
	"cosym/internal/exec"
	"cosym/internal/fuzz"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/input"
	"cosym/internal/lang/golang/scenario"
)

// testCalls compiles a scenario, and the calls of it that the engine runs.
type testCalls struct {
	*tester
	source string
	fn     *ssa.Function
	world  input.World
}

func (t *tester) coverScenario(s *scenario.Scenario) cover.Scenario {
	return cover.Scenario{Prepare: (&testCalls{tester: t, source: s.Source()}).entry, Expects: t.expects}
}

// expects reports whether the call under test panics on purpose.
func (t *tester) expects(f *exec.Failure) bool {
	return f.Site.Failure == ir.Explicit && f.Stack[0].Func.Unit == t.pkg.Path && !t.bugs[f.Stack[0].Position] &&
		slices.ContainsFunc(f.Stack[1:], func(frame exec.Frame) bool { return strings.HasSuffix(frame.Position.File, scenario.CallFile) })
}

// compileWith gives a function of the scenario's file, with some more declarations.
func (c *testCalls) compileWith(declarations, name string) (*ssa.Function, error) {
	file, err := c.names.File(c.source + declarations)
	if err != nil {
		return nil, err
	}
	snippet, err := c.snippetOf(file, c.names.Inside)
	if err != nil {
		return nil, err
	}
	return snippet.SSA.Func(name), nil
}

func (c *testCalls) entry() (entry *check.Entry, err error) {
	if c.fn, err = c.compileWith("", scenario.Function); err != nil {
		return nil, err
	}
	c.world = c.unit.world(c.fn, nil)
	if c.world.Names = c.names.Of; !c.names.Inside {
		c.world.Package = c.fn.Pkg.Pkg
	}
	entry = &check.Entry{Func: c.program.lowered.Func(c.fn), Drivers: c.drivers, Write: func(w *check.Witness) (check.Input, error) {
		return c.write(func() (*input.Text, error) { return input.Write(c.world, c.fn, w) })
	}}
	c.program.lowered.Exclusively(func() {
		for _, p := range c.fn.Params {
			entry.Params = append(entry.Params, c.params(p, false)...)
		}
	})
	return entry, nil
}

func (c *testCalls) write(spell func() (*input.Text, error)) (check.Input, error) {
	text, err := c.program.spell(spell)
	if err != nil {
		return nil, err
	}
	fn, err := c.compileWith(text.Inside.Decls+"\n"+inputFunc(text.Inside.Body), input.FuncName)
	if err != nil {
		return nil, err
	}
	return call{Text: text, fn: c.program.lowered.Func(fn), source: fn}, nil
}

func (c *testCalls) drivers(uses *exec.Uses) (drivers []check.Driver) {
	var known []string
	for variant := range variants {
		plan := c.plan(c.world, c.fn, variant)
		plan.Varied = true
		source, driver, err := c.draft(plan)
		if err != nil || slices.Contains(known, source.Decls) {
			continue
		}
		known = append(known, source.Decls)
		fn, err := c.compileWith(source.Decls, input.FuncName)
		if err != nil {
			continue
		}
		driver.Func, driver.Own = c.program.lowered.Func(fn), func(path string) bool { return path == c.pkg.Path }
		driver.Write = func(values fuzz.Input) (check.Input, error) {
			return c.write(func() (*input.Text, error) { return plan.Write(values) })
		}
		if len(driver.Zero().Texts) > 0 {
			c.sow(&driver, uses)
		}
		drivers = append(drivers, driver)
	}
	return drivers
}
