package golang

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/fuzz"
	"cosym/internal/lang/golang/input"
	"cosym/internal/lang/golang/native"
)

// maxArguments is the longest command line that is tried.
const maxArguments = 3

// takesCommandLine reports whether the function is a main that can see os.Args.
func (d declaration) takesCommandLine() bool {
	return d.isMain() && d.program.source.Lookup("os") != nil
}

func (d declaration) isMain() bool { return d.pkg.Name == "main" && d.fn == d.pkg.SSA.Func("main") }

// commandLines are the drivers of main: one for each number of arguments.
func (d declaration) commandLines(uses *exec.Uses) (drivers []check.Driver) {
	name := "os"
	for d.pkg.Types.Scope().Lookup(name) != nil {
		name += "_"
	}
	imports := map[string]string{"os": name}
	call := func(args []string) string {
		return fmt.Sprintf("%s.Args = []string{%q, %s}; main()", name, path.Base(d.pkg.Path), strings.Join(args, ", "))
	}
	aboutNames.note(uses, "")
	aboutSeeds.note(uses, "")
	flags := d.flagSettings()
	var params []string
	for len(params) < maxArguments {
		params = append(params, fmt.Sprint("cosym", len(params)))
		file := d.file(imports, fmt.Sprintf("func %s(%s string) { %s }", input.FuncName, strings.Join(params, ", "), call(params)))
		aboutInput.note(uses, file)
		compiled, err := d.compile(file)
		if err != nil {
			return nil
		}
		driver := check.Driver{Args: slices.Repeat([]int{-1}, len(compiled.Params)), Driver: fuzz.Driver{Func: compiled, Own: d.owns, Once: true}}
		d.program.lowered.Exclusively(func() { driver.Text = d.program.lowered.Layouts.Text() })
		driver.Write = func(values fuzz.Input) (check.Input, error) {
			var args []string
			for _, text := range values.Texts {
				if strings.Contains(text, "\x00") {
					return nil, check.Unsupported("no command line has a zero byte")
				}
				args = append(args, strconv.Quote(text))
			}
			return d.compileInput(&input.Text{Case: native.Case{Inside: native.Source{Imports: imports, Body: call(args)}}, Shown: call(args)}, uses)
		}
		driver.Sow(slices.Concat(flags, d.seeds().Texts), d.seeds().Words)
		drivers = append(drivers, driver)
	}
	return drivers
}

// flagSettings gives each flag that the package defines the values that are most often forgotten.
func (u *unit) flagSettings() (settings []string) {
	for _, file := range u.pkg.Files {
		for n := range ast.Preorder(file) {
			call, ok := n.(*ast.CallExpr)
			if !ok {
				continue
			}
			callee := typeutil.StaticCallee(u.pkg.Info, call)
			if callee == nil || callee.Pkg() == nil || callee.Pkg().Path() != "flag" {
				continue
			}
			i := slices.IndexFunc(slices.Collect(callee.Signature().Params().Variables()), func(v *types.Var) bool { return v.Name() == "name" })
			if i < 0 || i >= len(call.Args) || u.pkg.Info.Types[call.Args[i]].Value == nil {
				continue
			}
			for _, value := range []string{"=0", "=-1", "=", ""} {
				settings = append(settings, "-"+constant.StringVal(u.pkg.Info.Types[call.Args[i]].Value)+value)
			}
		}
	}
	return settings
}
