package lower

import (
	"go/types"
	"iter"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// This file has what the scans of the program's own code share. Each lists the uses that it understands,
// and answers "it may" for all others.

// isOwn reports whether a package is neither the standard library's nor the models.
func (p *Program) isOwn(pkg *load.Package) bool { return !pkg.Standard && pkg != p.Source.Models }

// isStandard reports whether the standard library declares a function, or the method that it forwards to.
func (p *Program) isStandard(fn *ssa.Function) bool {
	if fn == nil || fn.Object() == nil {
		return false
	}
	home := p.Source.PackageOf(fn.Object().Pkg())
	return home != nil && home.Standard
}

// pathOf is that of the package that declares a function, or empty for a literal.
func pathOf(fn *ssa.Function) string {
	if fn.Object() == nil || fn.Object().Pkg() == nil {
		return ""
	}
	return fn.Object().Pkg().Path()
}

// instructionsOf builds a package, and yields all its code: the initialiser, functions, methods and literals.
func (p *Program) instructionsOf(pkg *load.Package) iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) {
		pkg.SSA.Build()
		work := []*ssa.Function{pkg.SSA.Func("init")}
		for _, object := range pkg.Info.Defs {
			if fn, ok := object.(*types.Func); ok && p.Source.SSA.FuncValue(fn) != nil {
				work = append(work, p.Source.SSA.FuncValue(fn))
			}
		}
		for ; len(work) > 0; work = append(work[1:], work[0].AnonFuncs...) {
			for in := range query.Instructions(work[0]) {
				if _, isNote := in.(*ssa.DebugRef); !isNote && !yield(in) {
					return
				}
			}
		}
	}
}

// understandsAll reports whether a test holds for each instruction of those of the program's packages that matter.
func (p *Program) understandsAll(matters func(*load.Package) bool, understands func(ssa.Instruction) bool) bool {
	for _, pkg := range p.Source.Packages {
		if !p.isOwn(pkg) || !matters(pkg) {
			continue
		}
		for in := range p.instructionsOf(pkg) {
			if !understands(in) {
				return false
			}
		}
	}
	return true
}

// importing picks the packages that can name the members of some others.
func importing(paths ...string) func(*load.Package) bool {
	return func(pkg *load.Package) bool {
		return slices.ContainsFunc(pkg.Imports, func(dep *load.Package) bool { return slices.Contains(paths, dep.Path) })
	}
}

// valuesUsedBy lists the operands that an instruction has.
func valuesUsedBy(in ssa.Instruction) (operands []ssa.Value) {
	for _, operand := range in.Operands(nil) {
		if *operand != nil {
			operands = append(operands, *operand)
		}
	}
	return operands
}

// partsOf lists the types of the fields, elements or members of a type, or that which it points to.
func partsOf(t types.Type) (parts []types.Type) {
	switch u := t.Underlying().(type) {
	case *types.Struct:
		for field := range u.Fields() {
			parts = append(parts, field.Type())
		}
	case *types.Tuple:
		for v := range u.Variables() {
			parts = append(parts, v.Type())
		}
	case *types.Map:
		parts = append(parts, u.Key(), u.Elem())
	case interface{ Elem() types.Type }:
		parts = append(parts, u.Elem())
	}
	return parts
}

// leadsTo reports whether a type, or a part of it at any depth, is such a one. Seen has those that are known not to.
func leadsTo(t types.Type, such func(types.Type) bool, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	return such(t) || slices.ContainsFunc(partsOf(t), func(part types.Type) bool { return leadsTo(part, such, seen) })
}

// carriesCode reports whether the library, given a value of the type, might find some of the program's code to run.
func carriesCode(t types.Type) bool {
	return leadsTo(t, func(part types.Type) bool {
		switch u := part.Underlying().(type) {
		case *types.Struct, *types.Tuple, *types.Map, *types.Slice, *types.Array, *types.Pointer, *types.Chan:
			return false
		case *types.Basic:
			return u.Kind() == types.UnsafePointer
		}
		return true
	}, map[types.Type]bool{})
}

// recasting gives the type that an instruction converts to or from an unsafe.Pointer, or nil.
func recasting(in ssa.Instruction) types.Type {
	convert, ok := in.(*ssa.Convert)
	switch {
	case !ok:
	case types.Identical(convert.Type().Underlying(), types.Typ[types.UnsafePointer]):
		return convert.X.Type()
	case types.Identical(convert.X.Type().Underlying(), types.Typ[types.UnsafePointer]):
		return convert.Type()
	}
	return nil
}

// reflectionUse is how much a use of package reflect may do.
type reflectionUse int

const (
	inspects  reflectionUse = iota // it changes nothing, and gives no value back to the program
	movesData                      // it may make, copy and box values of the types that it is shown
	movesCode                      // it may also make func values
)

var (
	inspecting = []string{
		"init", "TypeOf", "TypeFor", "ValueOf", "DeepEqual", "Indirect", "VisibleFields", "PointerTo", "PtrTo",
		"Kind", "Type", "Elem", "Len", "Cap", "Index", "NumField", "Field", "FieldByName", "FieldByIndex", "NumMethod",
		"IsNil", "IsValid", "IsZero", "IsExported", "CanAddr", "CanSet", "CanInterface", "Comparable", "Equal",
		"Bool", "Int", "Uint", "Float", "Complex", "String", "Pointer", "Get", "Lookup",
		"MapKeys", "MapIndex", "MapRange", "Next", "Key", "Value",
	}
	movingData = []string{
		"Interface", "TypeAssert", "Addr", "Bytes", "Slice", "Convert", "CanConvert", "New", "Zero", "Copy", "Swapper",
		"Append", "AppendSlice", "MakeSlice", "MakeMap", "MakeMapWithSize", "SliceOf", "MapOf", "ArrayOf", "Grow",
		"Set", "SetZero", "SetBool", "SetInt", "SetUint", "SetFloat", "SetComplex", "SetString", "SetBytes", "SetLen",
		"SetMapIndex", "OverflowInt", "OverflowUint", "OverflowFloat", "Call", "CallSlice",
	}
)

// reflectionIn goes by the functions that an instruction names. Of reflect.Type, only Method gives a value.
func reflectionIn(in ssa.Instruction) (most reflectionUse) {
	if call, ok := in.(ssa.CallInstruction); ok && call.Common().IsInvoke() {
		method := call.Common().Method
		if method.Pkg() != nil && method.Pkg().Path() == "reflect" && strings.HasPrefix(method.Name(), "Method") {
			return movesCode
		}
	}
	for _, operand := range valuesUsedBy(in) {
		fn, ok := operand.(*ssa.Function)
		switch {
		case !ok || pathOf(fn) != "reflect" || slices.Contains(inspecting, fn.Object().Name()):
		case slices.Contains(movingData, fn.Object().Name()):
			most = max(most, movesData)
		default:
			most = movesCode
		}
	}
	return most
}
