package golang

import (
	"golang.org/x/tools/go/ssa"

	"cosym/internal/check"
	"cosym/internal/exec"
)

// isInternal reports whether only its own package can call the function.
func (d declaration) isInternal() bool {
	return !d.syntax.Name.IsExported() && (d.syntax.Recv != nil || d.syntax.Name.Name != "main")
}

func (d declaration) callers(uses *exec.Uses) (functions []check.Function, known bool) {
	aboutCallers.note(uses, d.fn.String())
	callers, known := d.calledBy()
	for _, caller := range callers {
		aboutFunction.note(uses, caller.fn.String())
		functions = append(functions, caller.function())
	}
	return functions, known
}

// calledBy lists the declarations that call the function, and reports whether there are no others.
func (d declaration) calledBy() (callers []declaration, known bool) {
	if !isGeneric(d.fn) && d.program.lowered.Replaced(d.fn) {
		return nil, false // its callers would not run it
	}
	var functions []*ssa.Function
	d.program.lowered.Exclusively(func() { functions, known = d.program.lowered.Objects().Callers(d.fn) })
	for _, fn := range functions {
		caller, ok := d.byName()[fn.String()]
		if !ok {
			return nil, false
		}
		callers = append(callers, caller)
	}
	return callers, known
}
