package golang

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/check"
	"cosym/internal/cover"
	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/lang/golang/query"
	"cosym/internal/lang/golang/scenario"
	"cosym/internal/lang/golang/testfile"
)

// tablesFile is the name of the file with a package's tables.
const tablesFile = "cosym_test.go"

// tester writes the tests of one package.
type tester struct {
	*unit
	names    *scenario.Names
	subjects []declaration
	// scenarios are those of each subject, once they are asked for.
	scenarios [][]*scenario.Scenario
	// bugs has the places where a panic is a fault, which no test may expect.
	bugs map[ir.Position]bool
}

// WriteTests implements lang.Tester.
func (p *Program) WriteTests(ctx context.Context, request lang.TestRequest, emit func(lang.Tests)) {
	if request.Seeds {
		p.writeSeeds(ctx, request, emit)
		return
	}
	bugs := map[ir.Position]bool{}
	for _, findings := range request.Bugs {
		for _, f := range findings {
			bugs[f.Position] = true
		}
	}
	for _, u := range p.units {
		t, tests := &tester{unit: u, names: u.testNames(u.pkg.Name == "main"), bugs: bugs}, u.newTests()
		t.subjects = slices.DeleteFunc(u.declarations(t.names.Inside), func(d declaration) bool { return d.syntax.Recv == nil && d.syntax.Name.Name == "main" })
		t.writeRegressions(request.Bugs, &tests)
		if obstacle := cmp.Or(u.foreign(), u.danger()); obstacle != "" {
			tests.Err = errors.New("its code was not run: " + obstacle)
		} else if time.Now().After(request.Deadline) {
			tests.Err = errors.New("the run ended before its turn; a larger --budget gives it one")
		} else if len(t.subjects) > 0 && ctx.Err() == nil {
			tests.Err = t.writeTables(ctx, request.Options, &tests)
		}
		emit(tests)
	}
}

func (u *unit) declaredBeside(inside bool) map[string]string {
	return testfile.Declared(u.pkg.Dir, scenario.Package(u.pkg, inside), tablesFile)
}

func (u *unit) testNames(inside bool) *scenario.Names {
	return scenario.NewNames(u.program.source, u.pkg, inside, u.declaredBeside(inside))
}

func (u *unit) newTests() lang.Tests {
	vendored := u.pkg.ModulePath != "" && u.pkg.ModuleDir == ""
	return lang.Tests{Unit: u.pkg.Path, Dir: u.pkg.Dir, Below: u.testedPath(), Foreign: u.pkg.Standard || u.pkg.InModuleCache || vendored}
}

func (t *tester) writeTables(ctx context.Context, options cover.Options, tests *lang.Tests) error {
	chosen := cover.Choose(ctx, t.coverUnit(), options)
	suite, err := t.tables(chosen.Cases, tests)
	if err == nil {
		err = suite.Record(ctx, t.nativeOptions())
	}
	if err != nil {
		return err
	}
	var kept []cover.Case
	var files []string
	tested := map[int]bool{}
	for _, table := range suite.Tables {
		for _, row := range table.Rows {
			c := chosen.Cases[row.ID]
			kept, tested[c.Subject] = append(kept, c), true
		}
	}
	for i, d := range t.subjects {
		if tested[i] {
			files = append(files, t.program.lowered.PositionOf(d.syntax.Pos()).File)
		} else {
			tests.Problems = append(tests.Problems, lang.NoTest(d.testName()))
		}
	}
	if tests.Cases, tests.Coverage = len(kept), chosen.Measure(ctx, kept); len(kept) == 0 {
		return nil
	}
	source, err := suite.File(testfile.Prefix(t.declaredBeside(t.names.Inside)))
	if err != nil {
		return errors.Join(errors.New("internal error: the tests do not parse"), err)
	}
	source = append([]byte(testfile.Constraint(t.program.source, t.pkg, files)), source...)
	tests.Files = append(tests.Files, lang.TestFile{Name: tablesFile, Content: source, Comment: "//"})
	return nil
}

// testName is as in "Decode" or "Ring.Push".
func (d declaration) testName() string {
	if receiver := d.fn.Signature.Recv(); receiver != nil {
		return query.NamedBehind(receiver.Type()).Obj().Name() + "." + d.fn.Name()
	}
	return d.fn.Name()
}

// tables groups the cases by their scenarios, with those that panic apart. It leaves out those that must not be run.
func (t *tester) tables(cases []cover.Case, tests *lang.Tests) (*testfile.Suite, error) {
	var inputs []check.Input
	for _, c := range cases {
		inputs = append(inputs, c.Input)
	}
	hazards := t.hazards(inputs)
	suite := &testfile.Suite{Package: t.pkg, Names: t.names}
	var numbering testfile.Numbering
	for i, c := range cases {
		if hazards[i] != "" {
			problem := "a case of " + t.subjects[c.Subject].testName() + " was not run: " + hazards[i]
			if !slices.Contains(tests.Problems, problem) {
				tests.Problems = append(tests.Problems, problem)
			}
			continue
		}
		row, err := numbering.NewRow(c.Input.(call).Inside)
		if err != nil {
			return nil, err
		}
		row.ID, row.Unordered, suite.Shares = i, c.Unordered, suite.Shares || c.SetsUp
		s := t.scenarios[c.Subject][c.Scenario]
		at := slices.IndexFunc(suite.Tables, func(table *testfile.Table) bool { return table.Scenario == s && table.Panics == c.Fails })
		if at < 0 {
			at, suite.Tables = len(suite.Tables), append(suite.Tables, &testfile.Table{Function: t.subjects[c.Subject].testName(), Scenario: s, Panics: c.Fails})
		}
		suite.Tables[at].Rows = append(suite.Tables[at].Rows, row)
	}
	return suite, nil
}

func (t *tester) coverUnit() cover.Unit {
	unit := t.codeToCover()
	if t.program.source.Models.SSA.Func("commandLine") != nil { // go test passes flags of its own
		unit.Unrepeatable = t.program.lowered.Model("commandLine")
	}
	t.scenarios = make([][]*scenario.Scenario, len(t.subjects))
	for i, d := range t.subjects {
		unit.Subjects = append(unit.Subjects, cover.Subject{Function: d.function(), Code: t.program.lowered.Func(d.fn), Scenarios: func() (all []cover.Scenario) {
			t.program.lowered.Exclusively(func() {
				if fn := d.callable(); fn != nil {
					planner := scenario.Planner{Planner: t.planner(), Names: t.names}
					t.scenarios[i] = planner.Plan(fn)
				}
			})
			for _, s := range t.scenarios[i] {
				all = append(all, t.coverScenario(s))
			}
			return all
		}})
	}
	return unit
}

// codeToCover lists the package's functions and their literals.
func (u *unit) codeToCover() cover.Unit {
	unit, starting := cover.Unit{Unit: u}, u.startup().Functions
	var all []*ssa.Function
	u.program.lowered.Exclusively(func() {
		for _, d := range u.declarations(true) {
			fn := d.callable()
			if fn == nil || strings.HasSuffix(u.program.source.Fset.Position(fn.Pos()).Filename, "_test.go") {
				continue
			}
			// A proof starts from the initialised package, and with no panic to recover.
			if all = append(all, fn); !slices.Contains(starting, fn) && !recovers(fn) {
				unit.Provable = append(unit.Provable, check.Function{Name: fn.String(), Unit: configurable{u}, Prepare: d.entry})
			}
		}
		for i := 0; i < len(all); i++ {
			all = append(all, slices.DeleteFunc(slices.Clone(all[i].AnonFuncs), u.program.lowered.IsClause)...)
		}
	})
	for _, fn := range all {
		unit.Code = append(unit.Code, u.program.lowered.Func(fn))
	}
	return unit
}

// configurable is a unit whose exported variables may have been set. A branch that only waits for that is not dead.
type configurable struct{ *unit }

func (c configurable) Statics(concrete bool) check.Statics {
	s := c.unit.Statics(concrete).(statics)
	s.DoubtsExported = true
	return s
}

func recovers(fn *ssa.Function) bool {
	for in := range query.Instructions(fn) {
		if call, ok := in.(ssa.CallInstruction); ok && call.Common().Value.Name() == "recover" {
			return true
		}
	}
	return false
}
