package fatal

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// Analysis is of one program. Its calls must be serialised with all else that builds SSA packages.
type Analysis struct {
	checked map[*ssa.Function]bool
	calls   map[*ssa.Function][]ssa.CallInstruction
	// stored has the values that go into each field.
	stored map[*types.Var][]ssa.Value
	locks
}

// New scans the checked functions.
func New(functions []*ssa.Function) *Analysis {
	a := &Analysis{
		checked: map[*ssa.Function]bool{}, calls: map[*ssa.Function][]ssa.CallInstruction{},
		stored: map[*types.Var][]ssa.Value{}, locks: newLocks(),
	}
	for _, fn := range functions {
		a.checked[fn] = true
	}
	for _, fn := range functions {
		for in := range query.Instructions(fn) {
			if call, ok := in.(ssa.CallInstruction); ok && call.Common().StaticCallee() != nil {
				callee := query.Origin(call.Common().StaticCallee())
				a.calls[callee] = append(a.calls[callee], call)
				a.noteOperation(fn, call.Common())
			} else if store, ok := in.(*ssa.Store); ok && fieldAt(store.Addr) != nil {
				a.stored[fieldAt(store.Addr)] = append(a.stored[fieldAt(store.Addr)], store.Val)
			}
		}
	}
	locking := map[*ssa.Function]bool{}
	for fn := range a.done {
		locking[fn] = true
		for _, call := range a.calls[fn] {
			locking[call.Parent()] = true
		}
	}
	for fn := range locking {
		a.followLocks(fn)
	}
	return a
}

// fieldAt is the field that an address is of, or nil.
func fieldAt(address ssa.Value) *types.Var {
	selection, ok := address.(*ssa.FieldAddr)
	if !ok {
		return nil
	}
	if pointer, ok := selection.X.Type().Underlying().(*types.Pointer); ok {
		if structure, ok := pointer.Elem().Underlying().(*types.Struct); ok {
			return structure.Field(selection.Field).Origin()
		}
	}
	return nil
}

// pathOf is that of the package which declares a function, or is empty.
func pathOf(fn *ssa.Function) string {
	if object := query.Origin(fn).Object(); object != nil && object.Pkg() != nil {
		return object.Pkg().Path()
	}
	return ""
}
