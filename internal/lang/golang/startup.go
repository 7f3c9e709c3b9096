package golang

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/fuzz"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/input"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/native"
)

// initialisation is that of one package: the declarations of its variables, and then its init functions.
// As a check.Unit, it knows nothing of the package's variables.
type initialisation struct {
	// unit is the target whose program is run to confirm a failure.
	*unit
	of *load.Package
}

// firstStep is where a package's initialisation starts to need a verdict, if it does. A target may hand code out in its tables.
func (p *Program) firstStep(pkg *load.Package) token.Pos {
	if slices.Contains(p.source.Targets, pkg) {
		return pkg.FirstStep(nil)
	}
	return pkg.FirstStep(func(*types.Var) bool { return true })
}

// initialisations lists those of some packages that do anything which may fail.
func (u *unit) initialisations(packages ...*load.Package) (functions []check.Function) {
	for _, pkg := range packages {
		if first := u.program.firstStep(pkg); first.IsValid() && !pkg.Stripped {
			i := initialisation{u, pkg}
			f := check.Function{Name: initName(pkg), Short: "init", Position: u.program.lowered.PositionOf(first), Unit: i, Prepare: i.entry}
			f.HandsOut = func() (ir.Handing, string) { return u.program.lowered.HandsOut(i.source()) }
			functions = append(functions, f)
		}
	}
	return functions
}

func initName(pkg *load.Package) string { return pkg.Path + ".init" }

func (i initialisation) source() *ssa.Function { return i.of.SSA.Func("init") }

func (i initialisation) entry() (*check.Entry, error) {
	if i.of.Bulky {
		return nil, check.Unsupported("the package is too large to look at as a dependency")
	}
	write := func(uses *exec.Uses) (check.Input, error) {
		aboutRunning.note(uses, "")
		aboutStart.note(uses, i.of.Path)
		return i.start(), nil
	}
	return &check.Entry{
		Func: i.program.lowered.Func(i.source()), Documents: func(ir.Failure) bool { return false },
		Uncalled: true, Internal: true, Early: true, Signature: i.pkg.Path,
		Write: func(w *check.Witness) (check.Input, error) { return write(w.Machine.Uses) },
		// One concrete run gets through what the library parses, such as a template.
		Drivers: func(uses *exec.Uses) []check.Driver {
			aboutStart.note(uses, i.of.Path)
			driver := check.Driver{Driver: fuzz.Driver{Func: i.start().fn, Own: i.owns, Once: true}, Filled: -1}
			driver.Write = func(fuzz.Input) (check.Input, error) { return write(uses) }
			return []check.Driver{driver}
		},
	}, nil
}

// start is the input that does nothing but start the program.
func (i initialisation) start() call {
	text := &input.Text{Shown: "import _ \"" + i.of.Path + "\""}
	if i.of.Name == "main" {
		text.Shown = "(the program is started)"
	}
	if i.pkg.Name != "main" {
		text.Outside = &native.Source{Imports: map[string]string{i.pkg.Path: "_"}}
	}
	return call{Text: text, fn: i.program.lowered.Start(i.of), source: i.source(), starts: i.of}
}

func (i initialisation) Statics(concrete bool) check.Statics {
	s := i.program.lowered.Statics(concrete)
	s.Uninitialised(i.of)
	s.Initialises = !concrete
	return statics{s}
}
