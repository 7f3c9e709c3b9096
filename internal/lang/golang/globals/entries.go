package globals

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// entries returns the functions of pkg that may have callers other than the
// static calls in pkg itself. Unused functions are among them, for tests use those.
func entries(pkg *load.Package, pinned func(name string) bool) []*ssa.Function {
	declared := query.Declared(pkg.SSA, pkg.Files, pkg.Info)
	u := uses{called: make(map[*ssa.Function]bool)}
	u.scan(pkg.SSA.Func("init"))
	for _, fn := range declared {
		u.scan(fn)
	}

	dynamic := interfaceMethods(pkg)
	declared = slices.DeleteFunc(declared, func(fn *ssa.Function) bool {
		name := fn.Name()
		open := ast.IsExported(name) || name == "main" || pinned(name) || fn.Signature.Recv() != nil && dynamic[name]
		return u.called[fn] && !open
	})
	return slices.DeleteFunc(append(declared, u.values...), func(fn *ssa.Function) bool {
		return home(fn) != pkg.Types
	})
}

// interfaceMethods returns the method names in pkg's interfaces and constraints.
// No other package can write one that matches an unexported method.
func interfaceMethods(pkg *load.Package) map[string]bool {
	names := make(map[string]bool)
	for _, obj := range pkg.Info.Defs {
		if method, ok := obj.(*types.Func); ok {
			if recv := method.Signature().Recv(); recv != nil && types.IsInterface(recv.Type()) {
				names[method.Name()] = true
			}
		}
	}
	return names
}

// uses records how functions are mentioned.
type uses struct {
	called map[*ssa.Function]bool // by origin, if generic
	values []*ssa.Function        // made into a value, or started as a goroutine
}

func (u *uses) scan(fn *ssa.Function) {
	var operands []*ssa.Value
	for instr := range query.Instructions(fn) {
		var callee *ssa.Value
		switch instr.(type) {
		case *ssa.Call, *ssa.Defer:
			callee = &instr.(ssa.CallInstruction).Common().Value
		}
		operands = instr.Operands(operands[:0])
		for _, operand := range operands {
			if used, ok := (*operand).(*ssa.Function); ok && operand == callee {
				u.called[query.Origin(used)] = true
			} else if ok {
				u.values = append(u.values, used)
			}
		}
	}
	for _, inner := range fn.AnonFuncs {
		u.scan(inner)
	}
}
