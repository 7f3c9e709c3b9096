package golang

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/check"
	"cosym/internal/lang/golang/goal"
	"cosym/internal/lang/golang/load"
)

// Line is a line of a source file.
type Line struct {
	File   string
	Number int
}

func (l *Line) edit() *load.Edit {
	if l == nil {
		return nil
	}
	return &load.Edit{File: l.File, Rewrite: func(path string, source []byte) ([]byte, error) { return goal.Mark(path, source, l.Number) }}
}

// Goal says how the line that the program was loaded for may be reached. The program must have no Problems.
func (p *Program) Goal() check.Goal {
	ways := goal.Find(p.source)
	g := check.Goal{Position: p.lowered.PositionOf(ways.Mark), AfterPanic: ways.AfterPanic, Obstacle: p.obstacle(ways)}
	var all []declaration
	entries := map[ast.Node]declaration{}
	for _, u := range p.units {
		for _, d := range u.declarations(false) {
			all, entries[d.syntax] = append(all, d), d
		}
	}
	isRoot := func(f *goal.Function) bool { return f.Indirect || entries[f.Syntax].unit != nil }
	if !isRoot(ways.Holder) && !ways.Holder.Recovers {
		g.Holder = new(p.forAnyCaller(ways.Holder))
	}
	list := func(into *[]check.Function, syntax ast.Node) (isEntry bool) {
		d, isEntry := entries[syntax]
		if delete(entries, syntax); isEntry {
			*into = append(*into, d.function())
		}
		return isEntry
	}
	for _, f := range ways.Back(isRoot) {
		if f.Recovers && isRoot(f) {
			g.Obstacle = "the function at " + p.source.Position(f.Syntax.Pos()) + " may be deferred from anywhere, and then recover a panic"
		}
		if !list(&g.Roots, f.Syntax) && f.Indirect {
			g.Roots = append(g.Roots, p.forAnyCaller(f))
		}
	}
	leading := ways.Back(nil)
	for _, f := range leading {
		list(&g.Others, f.Syntax)
	}
	if slices.ContainsFunc(leading, func(f *goal.Function) bool { return f.Indirect }) {
		for _, d := range all {
			list(&g.Others, d.syntax)
		}
	}
	return g
}

// obstacle says why the verdicts of functions cannot show that the line is unreachable, if they cannot.
func (p *Program) obstacle(ways *goal.Ways) string {
	if ways.Package.Standard {
		return "the line is in the standard library, where models stand in for some functions"
	}
	marked := ways.Holder.Syntax
	for _, u := range p.units {
		if slices.ContainsFunc(u.startup().Functions, func(fn *ssa.Function) bool { return fn.Syntax() == marked }) {
			return "the line may run while " + u.pkg.Path + " is initialised"
		}
	}
	return ""
}

// forAnyCaller makes an entry point of a function that no importer can name. It can be proved, but has no inputs.
func (p *Program) forAnyCaller(f *goal.Function) check.Function {
	var fn *ssa.Function
	p.lowered.Exclusively(func() { fn = p.functionAt(f.Package, f.Syntax) })
	function := check.Function{Name: "a function literal", Unit: p.newUnit(f.Package), Position: p.lowered.PositionOf(f.Syntax.Pos())}
	if function.Short = function.Name; fn != nil {
		function.Name, function.Short = fn.String(), fn.RelString(f.Package.Types)
	}
	function.Prepare = func() (*check.Entry, error) {
		if fn == nil || fn.TypeParams().Len() > 0 {
			return nil, errors.New("it may be called indirectly, and cannot be analysed for every caller")
		}
		lowered := p.lowered.Func(fn)
		return &check.Entry{Func: lowered, Params: make([]check.Param, len(lowered.Params)), Write: func(*check.Witness) (check.Input, error) {
			return nil, fmt.Errorf("no exported function was found to call %s in that way", function.Short)
		}}, nil
	}
	return function
}

// functionAt returns nil for a literal in code that go/ssa drops.
func (p *Program) functionAt(pkg *load.Package, syntax ast.Node) *ssa.Function {
	pkg.SSA.Build()
	work := []*ssa.Function{pkg.SSA.Func("init")}
	for _, object := range pkg.Info.Defs {
		if declared, ok := object.(*types.Func); ok {
			work = append(work, p.source.SSA.FuncValue(declared))
		}
	}
	for ; len(work) > 0; work = work[1:] {
		if fn := work[0]; fn != nil && fn.Syntax() == syntax {
			return fn
		} else if fn != nil {
			work = append(work, fn.AnonFuncs...)
		}
	}
	return nil
}
