package golang

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/fuzz"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/input"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/lower"
	"cosym/internal/lang/golang/native"
)

// initialisation is that of one package: the declarations of its variables, and then its init functions.
// As a check.Unit, it knows nothing of the package's variables.
type initialisation struct {
	// unit is the target whose program is run to confirm a failure.
	*unit
	of *load.Package
}

// firstStep is the first place at which a package's initialisation does more than store constants, if there is one.
func firstStep(pkg *load.Package) (first token.Pos) {
	for _, file := range pkg.Files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && fn.Name.Name == "init" {
				return fn.Pos()
			}
		}
	}
	for _, initialiser := range pkg.Info.InitOrder {
		if !isData(pkg, initialiser.Rhs) && (!first.IsValid() || initialiser.Lhs[0].Pos() < first) {
			first = initialiser.Lhs[0].Pos()
		}
	}
	return first
}

// isData reports whether an expression is made of constants, literals and sentinel errors, and so cannot fail.
func isData(pkg *load.Package, e ast.Expr) bool {
	if of := pkg.Info.Types[e]; of.Value != nil || of.IsNil() {
		return true
	}
	switch e := e.(type) {
	case *ast.CompositeLit:
		return !slices.ContainsFunc(e.Elts, func(part ast.Expr) bool { return !isData(pkg, part) })
	case *ast.KeyValueExpr:
		key, isValue := pkg.Info.Types[e.Key] // the name of a field is none
		return (!isValue || key.Value != nil) && isData(pkg, e.Value)
	case *ast.UnaryExpr:
		return e.Op == token.AND && isData(pkg, e.X)
	case *ast.CallExpr:
		if callee := typeutil.StaticCallee(pkg.Info, e); callee != nil {
			return callee.FullName() == "errors.New" && isData(pkg, e.Args[0])
		}
		name, _ := e.Fun.(*ast.Ident)
		makes := name != nil && name.Name == "make" && pkg.Info.Types[name].IsBuiltin()
		converts := pkg.Info.Types[e.Fun].IsType()
		return makes && len(e.Args) == 1 || converts && pkg.Info.Types[e.Args[0]].Value != nil
	}
	return false
}

// initialisations lists those of some packages that do anything which may fail.
func (u *unit) initialisations(packages ...*load.Package) (functions []check.Function) {
	for _, pkg := range packages {
		if first := firstStep(pkg); first.IsValid() && !pkg.Stripped {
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
	if !i.owns(i.of.Path) && lower.IsBulky(i.of) {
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
