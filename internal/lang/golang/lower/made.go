package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/effects"
	"cosym/internal/lang/golang/query"
)

// maxScanned bounds the packages that are built to list the values.
const maxScanned = 200

// madeValues is what the code outside the standard library turns into func and interface values.
type madeValues struct {
	funcs []*ssa.Function
	// unlisted are the signatures of the func values that only instances of generic code make, or that the library makes of the program's.
	unlisted []*types.Signature
	boxed    []*ssa.MakeInterface
	// unseen are the types that generic code or reflection may put into an interface. Their methods can be called only if they pass for one of asserted.
	unseen   []types.Type
	asserted []*types.Interface
	// exported are the types that a caller can put into an interface, or embed in one of its own.
	exported []types.Type
	// arguments are the type arguments.
	arguments []types.Type
	// handled has the types of all operands.
	handled map[types.Type]bool
	// recast are the types that are converted to or from an unsafe.Pointer.
	recast []types.Type
	// reflects is the most that the code does with package reflect.
	reflects reflectionUse
	wrappers
}

func (p *Program) scanValues() *madeValues {
	made, seen, scanned := &madeValues{wrappers: newWrappers(), handled: map[types.Type]bool{}}, map[*ssa.Function]bool{}, 0
	var declared []types.Type
	var boxesValues, boxesPointers bool
	var scan func(fn *ssa.Function)
	scan = func(fn *ssa.Function) {
		for in := range query.Instructions(fn) {
			operands := in.Operands(nil)
			if call, ok := in.(ssa.CallInstruction); ok && !call.Common().IsInvoke() {
				made.handled[call.Common().Value.Type()] = true
				operands = operands[1:]
			} else if closure, ok := in.(*ssa.MakeClosure); ok && effects.IsOnlyCalled(closure) {
				operands = operands[1:]
			} else if box, ok := in.(*ssa.MakeInterface); ok {
				made.boxed = append(made.boxed, box)
			} else if assertion, ok := in.(*ssa.TypeAssert); ok && types.IsInterface(assertion.AssertedType) {
				made.asserted = append(made.asserted, assertion.AssertedType.Underlying().(*types.Interface))
			}
			if packageOf(fn) != p.Source.Models.SSA {
				made.note(in)
				made.unlisted = append(made.unlisted, p.wrappedFunctions(in)...)
				made.noteUntyped(in)
			}
			if from, to := boxing(in); from != nil && packageOf(fn) != p.Source.Models.SSA {
				value, address := query.IsTypeParam(from), pointsToTypeParam(from)
				if boxesValues, boxesPointers = boxesValues || value, boxesPointers || address; value && !to.Empty() {
					made.asserted = append(made.asserted, to)
				}
			}
			for _, operand := range operands {
				if *operand != nil {
					made.handled[(*operand).Type()] = true
				}
				value, ok := (*operand).(*ssa.Function)
				if ok && (inGeneric(value) || inGeneric(fn) && forwards(value)) {
					made.unlisted = append(made.unlisted, value.Signature)
				}
				if ok && !seen[value] {
					seen[value], made.funcs = true, append(made.funcs, value)
				}
			}
		}
		for _, inner := range fn.AnonFuncs {
			scan(inner)
		}
	}
	for _, pkg := range p.Source.Packages {
		if pkg.Standard {
			continue
		} else if scanned++; scanned > maxScanned {
			return nil
		}
		pkg.SSA.Build()
		functions := []*ssa.Function{pkg.SSA.Func("init")}
		for _, object := range pkg.Info.Defs {
			if fn, ok := object.(*types.Func); ok && p.Source.SSA.FuncValue(fn) != nil {
				functions = append(functions, p.Source.SSA.FuncValue(fn))
			} else if name, ok := object.(*types.TypeName); ok && !name.IsAlias() && pkg != p.Source.Models {
				declared = append(declared, name.Type(), types.NewPointer(name.Type()))
				if name.Exported() && name.Parent() == pkg.Types.Scope() && !types.IsInterface(name.Type()) {
					made.exported = append(made.exported, name.Type())
				}
			}
		}
		if pkg != p.Source.Models {
			for _, instance := range pkg.Info.Instances {
				made.arguments = slices.AppendSeq(made.arguments, instance.TypeArgs.Types())
			}
		}
		for _, fn := range functions {
			scan(fn)
		}
	}
	// Generic code may box a *T by handing that type to other generic code.
	boxesPointers = boxesPointers || boxesValues && slices.ContainsFunc(made.arguments, pointsToTypeParam)
	for _, t := range made.arguments {
		if boxesValues {
			made.unseen = append(made.unseen, t)
		}
		if boxesPointers {
			made.unseen = append(made.unseen, types.NewPointer(t))
		}
	}
	if made.reflects >= movesData {
		made.unseen = append(made.unseen, declared...)
	}
	if made.reflects == movesCode {
		for t := range made.handled {
			if sig, ok := t.Underlying().(*types.Signature); ok {
				made.unlisted = append(made.unlisted, sig)
			}
		}
	}
	return made
}

// noteUntyped records what an instruction does that the types do not show.
func (made *madeValues) noteUntyped(in ssa.Instruction) {
	made.reflects = max(made.reflects, reflectionIn(in))
	t := recasting(in)
	if t == nil {
		return
	}
	made.recast = append(made.recast, t)
	for _, part := range partsOf(t) {
		switch part.Underlying().(type) {
		case *types.Signature:
			made.reflects = movesCode
		case *types.Interface:
			made.reflects = max(made.reflects, movesData)
		}
	}
}

// mayBoxNil reports whether the program may put a nil of a type into an interface.
func (made *madeValues) mayBoxNil(t types.Type) bool {
	mayBe := func(other types.Type) bool {
		return types.Identical(other, t) || isUninstantiated(other) && originOf(other) != nil && originOf(other) == originOf(t)
	}
	return slices.ContainsFunc(made.unseen, mayBe) ||
		slices.ContainsFunc(made.boxed, func(box *ssa.MakeInterface) bool { return mayBe(box.X.Type()) && !isNeverNil(box.X, 0) })
}

// errorsMayClash reports whether the program may make an error that is compared by an interface in it.
func (made *madeValues) errorsMayClash() bool {
	clashes := func(t types.Type) bool {
		_, isError := types.LookupSelection(t, false, nil, "Error")
		return isError && !types.IsInterface(t) && holdsInterface(t)
	}
	return slices.ContainsFunc(made.unseen, clashes) || slices.ContainsFunc(made.boxed, func(box *ssa.MakeInterface) bool { return clashes(box.X.Type()) })
}

// holdsInterface counts a type parameter as an interface.
func holdsInterface(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		return query.AnyField(t, func(field *types.Var) bool { return holdsInterface(field.Type()) })
	case *types.Array:
		return holdsInterface(t.Elem())
	}
	return types.IsInterface(t)
}

// originOf is the declaration of a named type or of one that a pointer points to, or nil.
func originOf(t types.Type) *types.TypeName {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Origin().Obj()
	}
	return nil
}

func pointsToTypeParam(t types.Type) bool {
	pointer, ok := types.Unalias(t).(*types.Pointer)
	return ok && query.IsTypeParam(pointer.Elem())
}

// wrappedFunctions gives the funcs that the library may return for code that it is given, as sync.OnceValue does.
// Those of package context run none of that.
func (p *Program) wrappedFunctions(in ssa.Instruction) (wrapped []*types.Signature) {
	for _, operand := range valuesUsedBy(in) {
		fn, ok := operand.(*ssa.Function)
		if !ok || !p.isStandard(fn) || pathOf(fn) == "context" {
			continue
		}
		funcs := funcsAmong(fn.Signature.Results())
		if len(funcs) > 0 && (forwards(fn) || slices.ContainsFunc(parameterTypes(fn.Signature), carriesCode)) {
			wrapped = append(wrapped, funcs...)
		}
	}
	return wrapped
}

func funcsAmong(tuple *types.Tuple) (funcs []*types.Signature) {
	for v := range tuple.Variables() {
		if sig, ok := v.Type().Underlying().(*types.Signature); ok {
			funcs = append(funcs, sig)
		}
	}
	return funcs
}

// boxing gives the types of a conversion to an interface, or nil. To go/ssa, that of a type parameter may be a mere change of type.
func boxing(in ssa.Instruction) (from types.Type, to *types.Interface) {
	switch in := in.(type) {
	case *ssa.MakeInterface:
		return in.X.Type(), in.Type().Underlying().(*types.Interface)
	case *ssa.ChangeType, *ssa.ChangeInterface, *ssa.Convert, *ssa.MultiConvert:
		result := in.(ssa.Value).Type()
		if to, ok := result.Underlying().(*types.Interface); ok && !query.IsTypeParam(result) {
			return valuesUsedBy(in)[0].Type(), to
		}
	}
	return nil, nil
}
