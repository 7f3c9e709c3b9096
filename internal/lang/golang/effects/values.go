package effects

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"cosym/internal/lang/golang/query"
)

// values are the functions that the scanned code makes into values, and the types that it puts into interfaces.
type values struct {
	funcs      []*ssa.Function
	isValue    map[*ssa.Function]bool
	isValueOf  map[types.Object]bool // the same for the declarations behind wrappers
	boxedTypes []types.Type
	isBoxed    typeutil.Map
	// generic are the type arguments, which generic code may put into interfaces.
	generic []types.Type
	// invoked has the names of the methods that are called through interfaces.
	invoked map[string]bool
}

func newValues() values {
	return values{isValue: map[*ssa.Function]bool{}, isValueOf: map[types.Object]bool{}, invoked: map[string]bool{}}
}

// Made lists the functions that one makes into values, and the types that it puts into interfaces.
func Made(fn *ssa.Function) (funcs []*ssa.Function, boxed []types.Type) {
	var space [8]*ssa.Value
	for in := range query.Instructions(fn) {
		operands := in.Operands(space[:0])
		switch in := in.(type) {
		case ssa.CallInstruction:
			if !in.Common().IsInvoke() {
				operands = operands[1:]
			}
		case *ssa.MakeClosure:
			if IsOnlyCalled(in) {
				operands = operands[1:]
			}
		case *ssa.MakeInterface:
			if len(*in.Referrers()) > 0 {
				boxed = append(boxed, in.X.Type())
			}
		case *ssa.DebugRef:
			continue
		}
		for _, operand := range operands {
			if value, ok := (*operand).(*ssa.Function); ok && !slices.Contains(funcs, value) {
				funcs = append(funcs, value)
			}
		}
	}
	return funcs, boxed
}

// IsOnlyCalled reports whether a closure goes nowhere, but is called, deferred or started where it is made.
func IsOnlyCalled(closure *ssa.MakeClosure) bool {
	return query.All(*closure.Referrers(), func(user ssa.Instruction) bool {
		call, ok := user.(ssa.CallInstruction)
		_, notes := user.(*ssa.DebugRef)
		return notes || ok && !slices.Contains(call.Common().Args, ssa.Value(closure))
	})
}

func (a *Analysis) noteValues(fn *ssa.Function) {
	funcs, boxed := Made(fn)
	for _, value := range funcs {
		if !a.isValue[value] {
			a.isValue[value], a.funcs = true, append(a.funcs, value)
			a.isValueOf[value.Object()] = true
		}
	}
	for _, t := range boxed {
		if a.isBoxed.Set(t, true) == nil {
			a.boxedTypes = append(a.boxedTypes, t)
		}
	}
	for in := range query.Instructions(fn) {
		if call, ok := in.(ssa.CallInstruction); ok && call.Common().IsInvoke() {
			a.invoked[call.Common().Method.Name()] = true
		}
	}
}

// FunctionsLike lists the function values of a signature that the scanned code makes, and reports whether generic code makes no others.
func (a *Analysis) FunctionsLike(sig *types.Signature) (found []*ssa.Function, complete bool) {
	for _, fn := range a.funcs {
		if !IsOpen(fn) {
			if types.Identical(fn.Signature, sig) {
				found = append(found, fn)
			}
		} else if fn.Signature.Params().Len() == sig.Params().Len() && fn.Signature.Results().Len() == sig.Results().Len() &&
			(query.IsOpen(fn.Signature) || types.Identical(fn.Signature, sig)) {
			return nil, false
		}
	}
	return found, true
}

// IsOpen reports whether a function is a part of generic code, and has no one body that runs.
func IsOpen(fn *ssa.Function) bool {
	return IsGeneric(fn) || slices.ContainsFunc(fn.TypeArgs(), query.IsOpen) || query.IsOpen(fn.Signature) ||
		slices.ContainsFunc(fn.FreeVars, func(v *ssa.FreeVar) bool { return query.IsOpen(v.Type()) && fn.Parent() == nil })
}

// Implementers lists the types that the scanned code may put into an interface and that implement one, and reports whether generic code has no others.
func (a *Analysis) Implementers(methods *types.Interface) (found []types.Type, complete bool) {
	for _, t := range slices.Concat(a.boxedTypes, a.generic) {
		switch {
		case types.IsInterface(t) || slices.ContainsFunc(found, func(other types.Type) bool { return types.Identical(t, other) }):
		case query.IsOpen(t):
			if query.HasMethodsOf(t, methods) {
				return nil, false
			}
		case types.Implements(t, methods):
			found = append(found, t)
		}
	}
	return found, true
}

// Lenders lists the types whose unexported method an importer's type can get by embedding, and reports whether that is all of them.
func (a *Analysis) Lenders(method *types.Func) (found []types.Type, complete bool) {
	having := types.NewInterfaceType([]*types.Func{types.NewFunc(method.Pos(), method.Pkg(), method.Name(), withoutReceiver(method))}, nil).Complete()
	var embeddable []types.Type
	for name := range a.public {
		for _, t := range []types.Type{name.Type(), types.NewPointer(name.Type())} {
			if query.HasMethodsOf(t, having) {
				embeddable = append(embeddable, t)
			}
		}
	}
	if embeddable == nil {
		return nil, true
	}
	slices.SortFunc(embeddable, func(a, b types.Type) int { return strings.Compare(a.String(), b.String()) })
	found, complete = a.Implementers(having)
	for _, t := range embeddable {
		if types.IsInterface(t) || slices.ContainsFunc(found, func(other types.Type) bool { return types.Identical(t, other) }) {
			continue
		} else if query.NamedBehind(t).TypeParams().Len() > 0 {
			return nil, false
		} else if types.Implements(t, having) {
			found = append(found, t)
		}
	}
	return found, complete
}

func withoutReceiver(method *types.Func) *types.Signature {
	sig := method.Signature()
	return types.NewSignatureType(nil, nil, nil, sig.Params(), sig.Results(), sig.Variadic())
}

// MethodsBehind lists the checked methods that other code can call once it has a value of a type in an interface.
// Its own may be invoked; reflection finds the exported ones of all that it leads to. The types in seen are passed over.
func (a *Analysis) MethodsBehind(t types.Type, seen map[types.Type]bool) (methods []*ssa.Function) {
	add := func(receiver types.Type, all bool) {
		if types.IsInterface(receiver) || query.IsOpen(receiver) {
			return
		}
		for selection := range a.source.SSA.MethodSets.MethodSet(receiver).Methods() {
			if method := a.source.SSA.MethodValue(selection); (all || selection.Obj().Exported()) && method != nil && a.IsChecked(method) {
				methods = append(methods, method)
			}
		}
	}
	add(t, true)
	a.visitSurface(t, seen, func(named *types.Named) {
		if named.TypeParams().Len() == named.TypeArgs().Len() {
			add(types.NewPointer(named), false)
		}
	})
	return methods
}

// TypeArguments are the types that generic code may put into interfaces.
func (a *Analysis) TypeArguments() []types.Type { return a.generic }
