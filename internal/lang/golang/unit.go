package golang

import (
	"cmp"
	"errors"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/facts"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/history"
	"cosym/internal/lang/golang/inits"
	"cosym/internal/lang/golang/input"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/lower"
	"cosym/internal/lang/golang/seeds"
	"cosym/internal/verdict"
)

// unit is a target package. It implements check.Unit.
type unit struct {
	program  *Program
	pkg      *load.Package
	snippets map[string]*load.Package // by their text; guarded by the program's lock
	startup  func() *inits.Startup
	seeds    func() seeds.Seeds
	byName   func() map[string]declaration
}

func (p *Program) newUnit(pkg *load.Package) *unit {
	u := &unit{program: p, pkg: pkg, snippets: map[string]*load.Package{}, startup: sync.OnceValue(func() (startup *inits.Startup) {
		p.lowered.Exclusively(func() { startup = inits.Of(p.source, pkg) })
		return startup
	})}
	u.seeds, u.byName = sync.OnceValue(func() seeds.Seeds { return seeds.Of(pkg.Dir, pkg.Files) }), sync.OnceValue(u.nameDeclarations)
	return u
}

func (u *unit) Program() ir.Program { return u.program.lowered }

// testedPath is the package's path, or for external tests that of the package which they test.
func (u *unit) testedPath() string { return strings.TrimSuffix(u.pkg.Path, load.ExternalSuffix) }

type statics struct{ *lower.Statics }

func (u *unit) Statics(concrete bool) check.Statics {
	if concrete {
		return statics{u.program.lowered.Linked(u.pkg)}
	}
	return statics{u.program.lowered.Statics(false)}
}

func (s statics) Assumed() []string { return assumedBy(s.Statics) }

// Whole implements check.Surveyor.
func (u *unit) Whole() facts.Whole { return u.program.lowered.Whole(assumedBy) }

func assumedBy(s *lower.Statics) (assumed []string) {
	if s.ReadExported {
		assumed = []string{string(verdict.ExportedUntouched)}
	}
	for _, name := range s.Settings {
		assumed = append(assumed, verdict.SettingKept(name))
	}
	return assumed
}

// WithAnySettings implements check.Configurable.
func (u *unit) WithAnySettings() check.Statics {
	s := u.program.lowered.Statics(false)
	s.AnySettings = true
	return statics{s}
}

// Describe has the engine print the value of the panic.
func (u *unit) Describe(m *exec.Machine, f *exec.Failure) string {
	if f.Site.Failure.IsBreach() || f.Site.Fatality != 0 {
		return f.Site.Message
	}
	var text strings.Builder
	quiet := *m
	quiet.Print = func(_ int, part []byte) { text.Write(part) }
	const model = "printPanic"
	aboutModel.note(m.Uses, model)
	quiet.Run(u.program.lowered.Model(model), &exec.State{Heap: f.Heap, Words: f.Value}, exec.Policy{Mode: exec.Concrete})
	return text.String()
}

// snippet compiles declarations as if they were in the package. The caller holds the program's lock.
func (u *unit) snippet(imports map[string]string, declarations string) (*load.Package, error) {
	return u.program.source.Snippet(u.pkg, u.file(imports, declarations))
}

func (u *unit) file(imports map[string]string, declarations string) string {
	source := "package " + u.pkg.Name + "\n"
	for _, path := range slices.Sorted(maps.Keys(imports)) {
		if strings.Contains(declarations, imports[path]+".") {
			source += fmt.Sprintf("import %s %q\n", imports[path], path)
		}
	}
	return source + declarations + "\n"
}

// snippetOf compiles a file that is inside the package, or else beside it. One text gives one snippet, and so the same IDs in every run.
func (u *unit) snippetOf(file string, inside bool) (snippet *load.Package, err error) {
	u.program.lowered.Exclusively(func() {
		if snippet = u.snippets[file]; snippet != nil {
			return
		} else if inside {
			snippet, err = u.program.source.Snippet(u.pkg, file)
		} else {
			snippet, err = u.program.source.Beside(u.pkg, file)
		}
		u.snippets[file] = snippet
	})
	return snippet, err
}

// compile gives the function input.FuncName of a file inside the package.
func (u *unit) compile(file string) (*ir.Func, error) {
	snippet, err := u.snippetOf(file, true)
	if err != nil {
		return nil, err
	}
	return u.program.lowered.Func(snippet.SSA.Func(input.FuncName)), nil
}

// inputFunc declares the function that runs some statements.
func inputFunc(body string) string { return "func " + input.FuncName + "() { " + body + " }" }

// spell writes an input while it holds the program's lock.
func (p *Program) spell(write func() (*input.Text, error)) (text *input.Text, err error) {
	p.lowered.Exclusively(func() { text, err = write() })
	return text, err
}

// call is an input. It implements check.Input.
type call struct {
	*input.Text
	fn     *ir.Func
	file   string        // that fn is compiled from
	source *ssa.Function // of fn
	// starts, if not nil, is the package that fails while it is initialised, before any statement.
	starts *load.Package
}

func (c call) entered() *ssa.Function { return c.source }

func (c call) Question() string {
	if c.starts != nil {
		return aboutStart.question(c.starts.Path)
	}
	return aboutInput.question(c.file)
}

func (c call) String() string { return c.Shown }

func (c call) Func() *ir.Func { return c.fn }

// world is what writing a call of fn needs. It notes the types that the call depends on.
func (u *unit) world(fn *ssa.Function, uses *exec.Uses) input.World {
	lowered, seen := u.program.lowered, map[types.Type]bool{}
	lowered.Exclusively(func() {
		for _, p := range fn.Params {
			noteTypes(uses, p.Type(), seen)
		}
	})
	return input.World{
		Package: u.pkg.Types, Layouts: lowered.Layouts, Program: lowered, Global: lowered.Global, ZeroIsValid: u.program.zeroIsValid,
		SampleOf: lowered.SampleOf,
		Functions: func(pkg *types.Package) (functions []*ssa.Function) {
			for _, fn := range exportedFuncs(pkg) {
				if pkg == u.pkg.Types && fn.Signature().Recv() == nil {
					functions = append(functions, u.program.source.SSA.FuncValue(fn))
				}
			}
			return functions
		},
		GoType: func(t *ir.Type) types.Type {
			noteTypes(uses, lowered.GoType(t), seen)
			return lowered.GoType(t)
		},
	}
}

func (d declaration) write(fn *ssa.Function, calls *history.History, witness *check.Witness) (check.Input, error) {
	world := d.world(fn, witness.Machine.Uses)
	world.History = calls
	if d.sequel != nil {
		world.Sequel = d.sequel.Sequel
	}
	text, err := d.program.spell(func() (*input.Text, error) { return input.Write(world, fn, witness) })
	if err != nil {
		return nil, err
	} else if !witness.AnyValue && !d.callersCanWrite(text) {
		return nil, errPrivate
	}
	return d.compileInput(text, witness.Machine.Uses)
}

var errPrivate = errors.New("it needs a value that only its own package can make, and no calls were found to produce it")

func (d declaration) callersCanWrite(text *input.Text) bool {
	return text.Outside != nil || d.isInternal() || d.pkg.Name == "main"
}

// compileInput compiles the very text that is shown, so that what the engine runs is what the user can.
func (u *unit) compileInput(text *input.Text, uses *exec.Uses) (check.Input, error) {
	source := cmp.Or(text.ForEngine, &text.Inside)
	file := u.file(source.Imports, source.Decls+"\n"+inputFunc(source.Body))
	aboutNames.note(uses, "")
	aboutRunning.note(uses, "")
	aboutInput.note(uses, file)
	snippet, err := u.snippetOf(file, true)
	if err != nil {
		return nil, fmt.Errorf("its input %s does not compile: %w", text.Shown, err)
	}
	fn := snippet.SSA.Func(input.FuncName)
	return call{Text: text, fn: u.program.lowered.Func(fn), file: file, source: fn}, nil
}
