package cil

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cosym/internal/check"
	"cosym/internal/cover"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/lang/cil/input"
	"cosym/internal/lang/cil/layout"
	"cosym/internal/lang/cil/lower"
	"cosym/internal/lang/cil/xunit"
)

// WriteTests implements lang.Tester.
func (p *Program) WriteTests(ctx context.Context, request lang.TestRequest, emit func(lang.Tests)) {
	if request.Seeds {
		return
	}
	path := p.lowered.Target.Path
	stem := xunit.Name(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	tests, bugs := lang.Tests{Unit: filepath.Base(path), Dir: filepath.Dir(path)}, map[ir.Position]bool{}
	// C# cannot call a static constructor, or the accessors of an event.
	subjects := slices.DeleteFunc(slices.Clone(p.methods), func(m method) bool {
		ofEvent := strings.HasPrefix(m.Name, "add_") || strings.HasPrefix(m.Name, "remove_")
		return !m.public || m.IsInitialiser() || ofEvent
	})
	for _, m := range subjects {
		for _, bug := range request.Bugs[m.name] {
			if !bugs[bug.Position] {
				name := fmt.Sprintf("%sBug_%s_%06x", stem, xunit.Name(m.Name), ir.Hash([]byte(bug.Call))&0xffffff)
				content := xunit.Regression(name, "This input made "+m.name+" throw "+bug.Message, bug.Call)
				bugs[bug.Position], tests.Files = true, append(tests.Files, lang.TestFile{Name: name + ".cs", Content: content, Bug: &bug})
			}
		}
	}
	if p.runtime == nil {
		tests.Err = errors.New(noRuntime)
	} else {
		tests.Err = p.writeTests(ctx, cover.Choose(ctx, p.coverUnit(subjects, bugs), request.Options), stem+"CosymTests", &tests)
	}
	emit(tests)
}

func (p *Program) writeTests(ctx context.Context, chosen *cover.Suite, class string, tests *lang.Tests) error {
	calls := map[int]call{}
	for i, c := range chosen.Cases {
		if !strings.Contains(c.Input.String(), "GetUninitializedObject") { // no user makes an object so
			calls[i] = c.Input.(call)
		}
	}
	// A test will run with no sandbox, so what a call with a hazard does in one is not its result.
	outcomes, _ := p.runNatively(ctx, calls, false)
	again, _ := p.runNatively(ctx, calls, false)
	for _, outcome := range outcomes {
		if outcome.Fault {
			return errors.New(outcome.Problem)
		}
	}
	var kept []cover.Case
	names, cases := make([]string, len(chosen.Subjects)), make([][]xunit.Case, len(chosen.Subjects))
	for i, c := range chosen.Cases {
		if outcome, ran := outcomes[i]; ran && outcome == again[i] && outcome.Problem == "" && c.Fails == (outcome.Exception != "") {
			kept, cases[c.Subject] = append(kept, c), append(cases[c.Subject], xunit.Case{Call: calls[i].Call, Outcome: outcome})
		}
	}
	for i, s := range chosen.Subjects {
		if names[i], _, _ = strings.Cut(s.Short, "("); cases[i] == nil {
			tests.Problems = append(tests.Problems, lang.NoTest(s.Short))
		}
	}
	if tests.Cases, tests.Coverage = len(kept), chosen.Measure(ctx, kept); len(kept) == 0 {
		return nil
	}
	return p.lowered.Exclusively(func() {
		tests.Files = append(tests.Files, lang.TestFile{Name: class + ".cs", Content: xunit.File(class, names, cases), Comment: "//"})
	})
}

func (p *Program) coverUnit(subjects []method, bugs map[ir.Position]bool) cover.Unit {
	unit, code := cover.Unit{Unit: p, Copies: map[*ir.Func]*ir.Func{}}, map[string]*ir.Func{}
	for _, m := range p.methods {
		_ = p.lowered.Exclusively(func() { // one that cannot be read has no branches to count
			code[m.name] = p.lowered.Func(m.Generic())
			unit.Copies[p.lowered.Entry(m.Generic())] = code[m.name]
			// The code of a handler is lowered once for each way into it, and a generic method for each instance.
			if unit.Code = append(unit.Code, code[m.name]); len(m.Generic().Code().Clauses)+len(m.Generic().Args)+len(m.Generic().Owner.Args) == 0 {
				unit.Provable = append(unit.Provable, p.function(m))
			}
		})
	}
	expects := func(f *exec.Failure) bool { return f.Site.Failure == lower.Thrown && !bugs[f.Stack[0].Position] }
	for _, m := range subjects {
		if code[m.name] != nil {
			unit.Subjects = append(unit.Subjects, cover.Subject{Function: p.function(m), Code: code[m.name], Scenarios: func() (all []cover.Scenario) {
				for _, plan := range p.testPlans(m) {
					all = append(all, cover.Scenario{Prepare: func() (*check.Entry, error) { return p.entry(m, plan) }, Expects: expects})
				}
				return all
			}})
		}
	}
	return unit
}

// testPlans has the histories of a method, and the plain call.
func (p *Program) testPlans(m method) (all []input.Plan) {
	_ = p.lowered.Exclusively(func() {
		var fields []string
		for _, f := range m.Generic().Owner.InstanceFields() {
			fields = append(fields, f.Name, layout.SourceName(f))
		}
		all = plans(m.Generic(), fields)
	})
	return slices.Insert(all, min(len(all), 1), input.Plan{})
}
