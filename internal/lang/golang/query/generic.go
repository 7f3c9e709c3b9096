package query

import (
	"go/types"
	"slices"
)

// IsOpen reports whether a type mentions a type parameter, so that only an instance of the code has the real one.
func IsOpen(t types.Type) bool {
	var parts []types.Type
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return true
	case *types.Named:
		// A type that is declared inside a generic function has no arguments of its own.
		if parts = slices.Collect(t.TypeArgs().Types()); t.Obj().Pkg() != nil && t.Obj().Parent() != t.Obj().Pkg().Scope() {
			return true
		}
	case *types.Signature:
		parts = slices.Concat(TupleTypes(t.Params()), TupleTypes(t.Results()))
	case *types.Interface:
		// Named parts end the recursion, since only their arguments are looked at.
		for method := range t.ExplicitMethods() {
			parts = append(parts, method.Type())
		}
		parts = slices.AppendSeq(parts, t.EmbeddedTypes())
	case *types.Map:
		parts = []types.Type{t.Key(), t.Elem()}
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type())
		}
	case interface{ Elem() types.Type }:
		parts = []types.Type{t.Elem()}
	}
	return slices.ContainsFunc(parts, IsOpen)
}

// HasMethodsOf compares only names, so that it suits generic types too.
func HasMethodsOf(t types.Type, methods *types.Interface) bool {
	return !slices.ContainsFunc(slices.Collect(methods.Methods()), func(method *types.Func) bool {
		_, has := types.LookupSelection(t, false, method.Pkg(), method.Name())
		return !has
	})
}

// TermsOf lists the types that the constraint of a type parameter spells out.
func TermsOf(t types.Type) (terms []types.Type) {
	switch u := t.Underlying().(type) {
	case *types.Interface:
		for embedded := range u.EmbeddedTypes() {
			terms = append(terms, TermsOf(embedded)...)
		}
	case *types.Union:
		for term := range u.Terms() {
			terms = append(terms, TermsOf(term.Type())...)
		}
	default:
		return []types.Type{t}
	}
	return terms
}
