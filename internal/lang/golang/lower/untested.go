package lower

import (
	"strings"

	"golang.org/x/tools/go/ssa"
)

// Under a setting of the build that they were not tested with, a promise is withheld, so that the real code is run.
// A model has no real code to fall back on, and serves only concrete runs.

// untested names such a setting for a function's package, or is empty.
func (p *Program) untested(fn *ssa.Function) string {
	if home := p.homeOf(fn); home != nil {
		return p.Source.Untested(home.Path)
	}
	return ""
}

// doubtUntested starts a function with a gap, if a setting may change what it or the code that it models means.
func (b *builder) doubtUntested(fn *ssa.Function) {
	var setting string
	if home := b.homeOf(fn); home == b.Source.Models {
		setting = b.untestedModel(fn)
	} else if home != nil && !home.Standard {
		setting = b.Source.Untested(home.Path)
	}
	if setting != "" {
		b.If(b.Not(b.Concrete()), func() { b.Return(b.giveUp("code that is built with " + setting)...) }, nil)
	}
}

func (p *Program) untestedModel(model *ssa.Function) string {
	for _, path := range p.directives.modelled[model] {
		if setting := p.Source.Untested(path); setting != "" {
			return setting
		}
	}
	return ""
}

// packageNamed gives the path in a name such as (*math/big.Int).Add.
func packageNamed(name string) string {
	path, _, _ := strings.Cut(strings.TrimLeft(name, "(*"), ".")
	return path
}
