package effects

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// A dependency cannot name a checked type, so only the scanned code can call a func value that takes one, unless
// reflection or generic code does. What such calls pass for one parameter is a place.

// Argument is the place of what the calls of func values with some signature pass for a parameter, or nil.
func (a *Analysis) Argument(sig *types.Signature, index int) *ir.Place {
	all, known := a.arguments.At(sig).([]*ir.Place)
	if !known {
		for param := range sig.Params().Variables() {
			all = append(all, a.newArgument(sig, param.Type()))
		}
		a.arguments.Set(sig, all)
	}
	return all[index]
}

func (a *Analysis) newArgument(sig *types.Signature, t types.Type) *ir.Place {
	if !isNullable(t) || !a.Declares(t) || query.IsOpen(sig) || query.NamedBehind(t).TypeArgs().Len() > 0 {
		return nil
	}
	name := types.TypeString(t, (*types.Package).Name) + " that is passed to a func value"
	return &ir.Place{Name: name, Filled: !a.instantiated[query.NamedBehind(t).Obj()], Settable: a.isPublic(t)}
}

// Arguments lists the places for all the parameters.
func (a *Analysis) Arguments(sig *types.Signature) (all []*ir.Place) {
	for i := range sig.Params().Len() {
		all = append(all, a.Argument(sig, i))
	}
	return all
}

// CalledValue is the signature of the func value that an instruction calls, or nil.
func CalledValue(in ssa.Instruction) *types.Signature {
	call, ok := in.(ssa.CallInstruction)
	if !ok || call.Common().IsInvoke() || query.Builtin(call.Common()) != "" {
		return nil
	}
	if _, isStatic := call.Common().Value.(*ssa.Function); isStatic {
		return nil
	}
	return call.Common().Signature()
}

func typeArgumentsIn(packages []*load.Package) (all []types.Type) {
	for _, pkg := range packages {
		for _, instance := range pkg.Info.Instances {
			all = slices.AppendSeq(all, instance.TypeArgs.Types())
		}
	}
	return all
}

// findInstantiated notes the named types that generic code may get at, at any depth of its type arguments.
func (a *Analysis) findInstantiated(arguments []types.Type) {
	a.instantiated = map[*types.TypeName]bool{}
	seen := map[types.Type]bool{}
	for _, t := range arguments {
		a.visitSurface(t, seen, func(named *types.Named) { a.instantiated[named.Origin().Obj()] = true })
	}
}

// scanReflectedCalls gives up on the func values that reflection may come to call.
func (a *Analysis) scanReflectedCalls() {
	seen := map[types.Type]bool{}
	for _, t := range slices.Concat(a.boxedTypes, a.generic) {
		a.visitSurface(t, seen, func(*types.Named) {})
	}
	for t := range seen {
		if sig, ok := t.(*types.Signature); ok {
			giveUp(a.Arguments(sig)...)
		}
	}
}
