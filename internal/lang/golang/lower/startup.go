package lower

import (
	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/load"
)

func isInitialiser(fn *ssa.Function) bool { return fn.Pkg != nil && fn == fn.Pkg.Func("init") }

// startFromZero begins an initialiser that is being checked, whose run knows nothing else of its package's variables.
func (f *function) startFromZero() {
	if !isInitialiser(f.source) || f.units[f.source.Pkg] == nil || f.units[f.source.Pkg].pkg.Standard {
		return
	}
	u := f.units[f.source.Pkg]
	f.If(f.Not(f.or(f.Concrete(), f.inFactsStage())), func() {
		for _, g := range u.variables {
			if !u.linkable[g] && !f.globals.Pinned(g) {
				f.store(f.Layouts.Of(pointee(g)), f.value(g), f.zero(pointee(g)))
			}
		}
	}, nil)
}

// lowerImport writes the call of an imported package's initialiser, and reports whether a call is one.
// A check leaves it out: that package has a verdict of its own.
func (f *function) lowerImport(call *ssa.Call) bool {
	callee := call.Call.StaticCallee()
	if callee == nil || !isInitialiser(callee) {
		return false
	}
	f.If(f.Concrete(), func() { f.call(&call.Call, nil, false) }, nil)
	return true
}

// Start is an input that runs the initialiser of a package.
func (p *Program) Start(pkg *load.Package) (f *ir.Func) {
	p.Exclusively(func() {
		u := p.units[pkg.SSA]
		if u.start == nil {
			u.start = p.register(&ir.Func{Name: "start of " + pkg.Path}, "", func(b *builder) {
				b.Call(b.funcOf(pkg.SSA.Func("init")))
				b.Return()
			})
		}
		f = u.start
	})
	return f
}
