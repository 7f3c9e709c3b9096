package inits

import (
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A dispatch joins the dynamic calls of one signature, or of one method name, with
// their possible targets, in whichever order the two are found.
type dispatch struct {
	called  bool
	at      token.Pos
	targets []func() *ssa.Function // lazy, because go/ssa makes method wrappers on demand
}

func (s *search) signature(t types.Type) *dispatch {
	sig := t.Underlying()
	d, _ := s.bySignature.At(sig).(*dispatch)
	if d == nil {
		d = new(dispatch)
		s.bySignature.Set(sig, d)
	}
	return d
}

func (s *search) method(name string) *dispatch {
	if s.byName[name] == nil {
		s.byName[name] = &dispatch{called: s.reflected}
	}
	return s.byName[name]
}

// reflect calls every method of the types that are boxed, now or later.
func (s *search) reflect(at token.Pos) {
	if !s.reflected {
		s.reflected = true
		for _, name := range slices.Sorted(maps.Keys(s.byName)) {
			s.invoke(s.byName[name], at)
		}
	}
}

func (s *search) offer(d *dispatch, fn *ssa.Function) {
	s.offerLazily(d, func() *ssa.Function { return fn })
}

func (s *search) offerLazily(d *dispatch, target func() *ssa.Function) {
	d.targets = append(d.targets, target)
	if d.called {
		s.follow(d, target)
	}
}

func (s *search) follow(d *dispatch, target func() *ssa.Function) {
	if fn := target(); fn != nil {
		s.reach(fn, d.at)
	}
}

func (s *search) invoke(d *dispatch, at token.Pos) {
	if d.called {
		return
	}
	d.called, d.at = true, at
	for _, target := range d.targets {
		s.follow(d, target)
	}
}

// box offers the methods of t, and of the types that reflection can get from it.
func (s *search) box(t types.Type) {
	if s.boxed.Set(t, true) != nil || types.IsInterface(t) {
		return
	}
	prog := s.program.SSA
	for sel := range prog.MethodSets.MethodSet(t).Methods() {
		s.offerLazily(s.method(sel.Obj().Name()), func() *ssa.Function { return prog.MethodValue(sel) })
	}
	if _, named := types.Unalias(t).(*types.Named); named {
		s.box(types.NewPointer(t))
	}
	for _, part := range parts(t) {
		s.box(part)
	}
}

// parts returns the types inside t that code outside t's package can get at.
func parts(t types.Type) []types.Type {
	switch t := t.Underlying().(type) {
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case *types.Struct:
		var fields []types.Type
		for field := range t.Fields() {
			if field.Exported() || field.Embedded() {
				fields = append(fields, field.Type())
			}
		}
		return fields
	}
	return nil
}
