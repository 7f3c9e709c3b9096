package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// makesZero reports whether the program may make a value of a library's struct other than by the library's
// constructors. It does not if all that it does with the type is to pass on pointers that it was given.
func (p *Program) makesZero(structure types.Type) bool {
	z := zeroes{structure}
	for _, pkg := range p.Source.Packages {
		if p.isOwn(pkg) && z.declaredIn(pkg) {
			return true
		}
	}
	return !p.understandsAll(z.mentionedIn, z.onlyPassedBy)
}

// zeroes looks for the values of a struct type.
type zeroes struct{ structure types.Type }

func (z zeroes) is(t types.Type) bool { return t.Underlying() == z.structure.Underlying() }

func (z zeroes) isPointer(t types.Type) bool {
	pointer, ok := t.Underlying().(*types.Pointer)
	return ok && z.is(pointer.Elem())
}

// heldBy reports whether a value of a type has the struct in it, or in its elements.
func (z zeroes) heldBy(t types.Type) bool {
	var holds func(t types.Type) bool
	seen := map[types.Type]bool{}
	holds = func(t types.Type) bool {
		if seen[t] || query.IsPointer(t) {
			return false
		}
		seen[t] = true
		return z.is(t) || slices.ContainsFunc(partsOf(t), holds)
	}
	return holds(t)
}

// declaredIn reports whether a package has a variable or a field that holds the struct, or lets generic code make one.
func (z zeroes) declaredIn(pkg *load.Package) bool {
	for _, object := range pkg.Info.Defs {
		if v, ok := object.(*types.Var); ok && z.is(v.Type()) {
			return true
		}
	}
	for _, instance := range pkg.Info.Instances {
		if slices.ContainsFunc(slices.Collect(instance.TypeArgs.Types()), z.heldBy) {
			return true
		}
	}
	return false
}

func (z zeroes) mentionedIn(pkg *load.Package) bool {
	seen := map[types.Type]bool{}
	for _, of := range pkg.Info.Types {
		if leadsTo(of.Type, z.is, seen) {
			return true
		}
	}
	return false
}

func (z zeroes) onlyPassedBy(in ssa.Instruction) bool {
	for _, operand := range valuesUsedBy(in) {
		if _, isConstant := operand.(*ssa.Const); isConstant && z.heldBy(operand.Type()) {
			return false
		}
	}
	switch in := in.(type) {
	case *ssa.MakeInterface:
		return !types.Identical(in.Type().Underlying(), anyType.Underlying()) || !z.decodable(in.X.Type())
	case *ssa.Call, *ssa.Extract, *ssa.Phi, *ssa.Field, *ssa.Index, *ssa.Lookup, *ssa.TypeAssert, *ssa.ChangeType:
		return !z.is(in.(ssa.Value).Type())
	case *ssa.UnOp:
		return in.Op != token.MUL || !z.is(in.Type())
	case ssa.Value:
		return !z.isPointer(in.Type()) && !z.heldBy(in.Type())
	}
	return true
}

// decodable reports whether reflection can set a pointer to the struct through a value, as a decoder does.
func (z zeroes) decodable(t types.Type) bool {
	var visit func(t types.Type, settable bool) bool
	seen := map[types.Type]bool{}
	visit = func(t types.Type, settable bool) bool {
		if z.isPointer(t) || seen[t] {
			return settable && z.isPointer(t)
		}
		seen[t] = settable
		if fields, ok := t.Underlying().(*types.Struct); ok {
			return query.AnyField(fields, func(v *types.Var) bool {
				return (v.Exported() || v.Embedded()) && visit(v.Type(), settable)
			})
		}
		return slices.ContainsFunc(partsOf(t), func(part types.Type) bool { return visit(part, true) })
	}
	return visit(t, false)
}
