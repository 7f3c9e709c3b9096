package golang

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/input"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/lower"
)

// unit is a target package. It implements check.Unit.
type unit struct {
	program *Program
	pkg     *load.Package
}

func (u *unit) Program() ir.Program { return u.program.lowered }

type statics struct{ *lower.Statics }

func (u *unit) Statics(concrete bool) check.Statics {
	return statics{u.program.lowered.Statics(concrete)}
}

func (s statics) Assumed() []check.Assumption {
	if s.ReadExported {
		return []check.Assumption{check.ExportedUntouched}
	}
	return nil
}

// Describe has the engine print the value of the panic.
func (u *unit) Describe(m *exec.Machine, f *exec.Failure) string {
	var text strings.Builder
	quiet := *m
	quiet.Print = func(_ int, part []byte) { text.Write(part) }
	quiet.Run(u.program.lowered.Model("printPanic"), &exec.State{Heap: f.Heap, Words: f.Value}, exec.Policy{Mode: exec.Concrete})
	return text.String()
}

// snippet compiles declarations as if they were in the package. The caller holds the program's lock.
func (u *unit) snippet(imports map[string]string, declarations string) (*load.Package, error) {
	source := "package " + u.pkg.Name + "\n"
	for _, path := range slices.Sorted(maps.Keys(imports)) {
		if strings.Contains(declarations, imports[path]+".") {
			source += fmt.Sprintf("import %s %q\n", imports[path], path)
		}
	}
	return u.program.source.Snippet(u.pkg, source+declarations+"\n")
}

// call is an input. It implements check.Input.
type call struct {
	*input.Text
	fn *ir.Func
}

func (c call) String() string { return c.Shown }

func (c call) Func() *ir.Func { return c.fn }

// write compiles the very text that is shown, so that what the engine runs is what the user can.
func (d declaration) write(fn *ssa.Function, witness *check.Witness) (check.Input, error) {
	lowered := d.program.lowered
	world := input.World{
		Package: d.pkg.Types, Layouts: lowered.Layouts, Program: lowered,
		GoType: lowered.GoType, Global: lowered.Global, ZeroIsValid: d.program.zeroIsValid,
	}
	var text *input.Text
	var snippet *load.Package
	var err error
	lowered.Exclusively(func() {
		if text, err = input.Write(world, fn, witness); err != nil {
			return
		}
		if snippet, err = d.snippet(text.Inside.Imports, text.Inside.Decls+"\nfunc cosymInput() { "+text.Inside.Body+" }"); err != nil {
			err = fmt.Errorf("its input %s does not compile: %w", text.Shown, err)
		}
	})
	if err != nil {
		return nil, err
	}
	return call{text, lowered.Func(snippet.SSA.Func("cosymInput"))}, nil
}
