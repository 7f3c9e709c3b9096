// Package query answers the small questions about types and go/ssa that many parts of the front end ask.
package query

import (
	"cmp"
	"go/ast"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Is reports whether a type's underlying type is basic, and has one of the properties.
func Is(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// IsPointer includes the named pointer types.
func IsPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

// IsTypeParam sees through aliases.
func IsTypeParam(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}

// IsNullable reports whether a type has a nil that is of no use. That of a slice or a map can be read.
func IsNullable(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Interface, *types.Signature, *types.Chan:
		return true
	}
	return false
}

// NamedBehind is T for a named type T and for *T, and otherwise nil.
func NamedBehind(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

// AnyField reports whether some field of a struct passes a test.
func AnyField(s *types.Struct, test func(*types.Var) bool) bool {
	for field := range s.Fields() {
		if test(field) {
			return true
		}
	}
	return false
}

// IsHidden reports whether a field has a value that only its own package can set.
func IsHidden(field *types.Var) bool { return !field.Exported() && field.Name() != "_" }

// Instructions yields those of a built function, block by block. Its literals are functions of their own.
func Instructions(fn *ssa.Function) iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) {
		for _, block := range fn.Blocks {
			for _, in := range block.Instrs {
				if !yield(in) {
					return
				}
			}
		}
	}
}

// Origin is the generic function of which fn is an instance, or else fn.
func Origin(fn *ssa.Function) *ssa.Function { return cmp.Or(fn.Origin(), fn) }

// Builtin names the built-in function that a call is of, or is empty.
func Builtin(call *ssa.CallCommon) string {
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

// All reports whether a test holds for every item of a list.
func All[E any](list []E, holds func(E) bool) bool {
	return !slices.ContainsFunc(list, func(item E) bool { return !holds(item) })
}

// Declared lists the functions and methods that some files of a package declare, in order.
func Declared(pkg *ssa.Package, files []*ast.File, info *types.Info) (fns []*ssa.Function) {
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Name.Name != "_" {
				fns = append(fns, pkg.Prog.FuncValue(info.Defs[decl.Name].(*types.Func)))
			}
		}
	}
	return fns
}

// TupleTypes lists the types of some parameters or results.
func TupleTypes(tuple *types.Tuple) (all []types.Type) {
	for v := range tuple.Variables() {
		all = append(all, v.Type())
	}
	return all
}
