package golang

import (
	"errors"
	"go/types"
)

// Contracts implements lang.Transformer.
func (p *Program) Contracts(name string) (string, error) {
	d, err := p.find(name)
	if err != nil {
		return "", err
	}
	written, err := p.source.Written(d.pkg)
	if err != nil {
		return "", err
	}
	text, callees := written.Transformed(d.fn.Object().(*types.Func))
	if text == "" {
		return "", errors.New(name + " has no body in Go")
	}
	for _, callee := range callees {
		pkg := p.source.Lookup(callee.Pkg().Path())
		if pkg == nil || pkg.Contracts == nil {
			continue
		}
		for _, other := range p.newUnit(pkg).declarations(true) {
			if other.fn.Object().(*types.Func).FullName() != callee.FullName() {
				continue
			}
			if atCalls := pkg.Contracts.AtCalls(callee, p.lowered.StandsIn(other.fn)); atCalls != "" {
				text += "\n" + atCalls
			}
		}
	}
	return text, nil
}

// NameVariables implements lang.Namer.
func (p *Program) NameVariables() {
	for _, program := range p.withTests() {
		for _, u := range program.units {
			u.pkg.Debug = true
			u.pkg.SSA.SetDebugMode(true)
		}
	}
}
