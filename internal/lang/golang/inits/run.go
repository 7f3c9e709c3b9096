package inits

import (
	"cmp"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/load"
)

// Run is a program that initialises some packages, and then calls some functions.
type Run struct {
	Linked []*load.Package
	Calls  []*ssa.Function
	// TrustInit leaves the initialisers unjudged. What they store, for the Calls to call, is judged all the same.
	TrustInit bool
}

// Hazard is empty if no path of the run reaches the outside world. Otherwise it tells of the first call that might.
// It builds SSA packages, so its calls must be serialised with all else that does.
func (r Run) Hazard(p *load.Program) string {
	s := newSearch(p)
	s.printPanics()
	for _, linked := range r.Linked {
		for _, pkg := range linked.InitOrder() {
			s.Unsafe = cmp.Or(s.Unsafe, cgoStartup(pkg))
			s.initialise(pkg)
		}
	}
	if r.TrustInit {
		s.forgetCalls()
	}
	s.subject = "some path of it"
	s.printPanics()
	for _, fn := range r.Calls {
		s.reach(fn, token.NoPos)
	}
	s.exhaust()
	return s.Unsafe
}

// printPanics calls what the runtime does to print the value of a panic, which may be any that is in an interface.
func (s *search) printPanics() {
	s.invoke(s.method("Error"), token.NoPos)
	s.invoke(s.method("String"), token.NoPos)
}

// forgetCalls keeps only the functions and types that have been made into values.
func (s *search) forgetCalls() {
	fresh := newSearch(s.program)
	fresh.boxed, fresh.bySignature, fresh.byName = s.boxed, s.bySignature, s.byName
	*s = *fresh
	for _, d := range s.byName {
		d.called = false
	}
	for _, signature := range s.bySignature.Keys() {
		s.signature(signature).called = false
	}
}

// forges reports whether a conversion may make a func or an interface out of other bits, whose target is then unknown.
func forges(convert *ssa.Convert) bool {
	from, _ := convert.X.Type().Underlying().(*types.Basic)
	return from != nil && from.Kind() == types.UnsafePointer && leadsToCode(convert.Type(), map[types.Type]bool{})
}

func leadsToCode(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return false
	case *types.Map:
		return leadsToCode(t.Key(), seen) || leadsToCode(t.Elem(), seen)
	case interface{ Elem() types.Type }:
		return leadsToCode(t.Elem(), seen)
	case *types.Struct:
		for field := range t.Fields() {
			if leadsToCode(field.Type(), seen) {
				return true
			}
		}
		return false
	}
	return true
}
