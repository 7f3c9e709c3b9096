package objects

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// disguised lists the classes that a conversion lets code treat as something else.
func (x *Index) disguised(conversion *ast.CallExpr, in *load.Package) (classes []string) {
	from, to := in.Info.TypeOf(conversion.Args[0]), in.Info.TypeOf(conversion)
	if from == nil {
		return nil
	}
	for _, before := range structsIn(from, map[types.Type]bool{}) {
		for _, after := range structsIn(to, map[types.Type]bool{}) {
			if before != after && fieldNames(before) == fieldNames(after) {
				classes = slices.Concat(classes, x.Held(before), x.Held(after))
			}
		}
	}
	return append(classes, x.classesAmong(x.exposedBy(conversion, in))...)
}

// noteTwins gives up on the structs that are written out twice, once with no name of their own.
// A value passes from one to the other by assignment, in any package, with no conversion to show for it.
func (s *scan) noteTwins(pkg *load.Package) {
	named, unnamed := map[ast.Expr]bool{}, map[string]bool{}
	for _, file := range pkg.Files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.TypeSpec:
				named[node.Type] = !node.Assign.IsValid()
			case *ast.StructType:
				if structure, ok := pkg.Info.TypeOf(node).(*types.Struct); ok && query.AnyField(structure, Tracks) {
					names := fieldNames(structure)
					s.alike[names], unnamed[names] = append(s.alike[names], structure), unnamed[names] || !named[node]
				}
			}
		}
	}
	for names, twins := range s.alike {
		if len(twins) > 1 && unnamed[names] {
			for _, twin := range twins {
				s.handles(disguises, twin)
			}
		}
	}
}

// fieldNames is the same for structs that may be identical, whatever their type arguments.
func fieldNames(structure *types.Struct) string {
	var names []string
	for field := range structure.Fields() {
		names = append(names, field.Id())
	}
	return strings.Join(names, " ")
}

// exposedBy lists the types of all that a conversion from or to unsafe.Pointer gives a way to.
func (x *Index) exposedBy(conversion *ast.CallExpr, in *load.Package) []types.Type {
	operand := ast.Unparen(conversion.Args[0])
	sides := []types.Type{in.Info.TypeOf(operand), in.Info.TypeOf(conversion)}
	if sides[0] == nil || x.tame(in.Path) || !slices.ContainsFunc(sides, mayBeUnsafe) {
		return nil
	}
	if address, ok := operand.(*ast.UnaryExpr); ok && address.Op == token.AND {
		// Arithmetic leads from a field to its neighbours.
		for field, ok := ast.Unparen(address.X).(*ast.SelectorExpr); ok && in.Info.Selections[field] != nil; field, ok = ast.Unparen(field.X).(*ast.SelectorExpr) {
			sides = append(sides, in.Info.TypeOf(field.X))
		}
	}
	return reachable(sides...)
}

func mayBeUnsafe(t types.Type) bool {
	if param, ok := types.Unalias(t).(*types.TypeParam); ok {
		return slices.ContainsFunc(query.TermsOf(param), mayBeUnsafe)
	}
	return t.Underlying() == types.Typ[types.UnsafePointer]
}

// reachable lists some types, and those of the parts, elements and targets of their values.
func reachable(work ...types.Type) (found []types.Type) {
	for seen := map[types.Type]bool{}; len(work) > 0; work = work[1:] {
		if seen[work[0]] {
			continue
		}
		seen[work[0]], found = true, append(found, work[0])
		switch t := work[0].Underlying().(type) {
		case *types.Struct:
			for field := range t.Fields() {
				work = append(work, field.Type())
			}
		case *types.Map:
			work = append(work, t.Key(), t.Elem())
		case interface{ Elem() types.Type }:
			work = append(work, t.Elem())
		}
	}
	return found
}

func (x *Index) classesAmong(all []types.Type) (classes []string) {
	for _, t := range all {
		if class := x.ClassOf(t); class != "" {
			classes = append(classes, class)
		}
	}
	return classes
}

// disguisesArguments reports whether the generic code of a package, or any that it may call, exposes what has a type argument's type.
// That of the standard library keeps to the types that it is given.
func (x *Index) disguisesArguments(pkg *load.Package) bool {
	disguises, known := x.disguising[pkg]
	if known || pkg == nil || pkg.Standard {
		return disguises
	}
	disguises = slices.ContainsFunc(pkg.Imports, x.disguisesArguments)
	for expression := range pkg.Info.Types {
		if call, ok := expression.(*ast.CallExpr); ok && !disguises && isConversion(call, pkg) {
			disguises = slices.ContainsFunc(x.exposedBy(call, pkg), query.IsTypeParam)
		}
	}
	x.disguising[pkg] = disguises
	return disguises
}

func isConversion(call *ast.CallExpr, in *load.Package) bool {
	return len(call.Args) == 1 && in.Info.Types[call.Fun].IsType()
}
