package inits

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/load"
)

// callStandard judges a call of fn, whose signature there is sig. args is nil if
// the call is dynamic.
func (s *search) callStandard(fn *types.Func, sig *types.Signature, args []ssa.Value, at token.Pos) {
	if !harmless(fn) {
		s.report(at, "call "+fn.FullName())
		s.reflect(at)
	} else if slices.Contains(keepers, fn.Pkg().Path()) {
		return
	}
	if fn.FullName() == "(*testing.F).Fuzz" {
		s.callBoxed(args, at)
	}
	params := slices.Collect(sig.Params().Variables())
	if sig.Recv() != nil {
		params = slices.Insert(params, 0, sig.Recv())
	}
	for i, param := range params {
		if args != nil {
			s.handValue(args[i], at)
		} else {
			s.hand(param.Type(), at)
		}
		if holdsInterface(param.Type(), make(map[types.Type]bool)) {
			for _, name := range formatting {
				s.invoke(s.method(name), at)
			}
			if !slices.Contains(incurious, fn.Pkg().Path()) {
				s.probe(s.program.PackageOf(fn.Pkg()), at)
			}
		}
	}
}

// callBoxed covers a call by reflection of the last argument, which is in an interface.
func (s *search) callBoxed(args []ssa.Value, at token.Pos) {
	if len(args) > 0 {
		if boxed, ok := args[len(args)-1].(*ssa.MakeInterface); ok {
			s.handValue(boxed.X, at)
			return
		}
	}
	s.report(at, "call an unknown function by reflection")
}

// handValue notes that the standard library may call v, or what v holds.
func (s *search) handValue(v ssa.Value, at token.Pos) {
	switch v := v.(type) {
	case *ssa.Const:
	case *ssa.Function:
		s.reach(v, at)
		s.handResults(v.Signature, at)
	case *ssa.MakeClosure:
		s.handValue(v.Fn, at)
	default:
		s.hand(v.Type(), at)
	}
}

// hand is handValue for any value of type t.
func (s *search) hand(t types.Type, at token.Pos) {
	if s.handed.Set(t, true) != nil {
		return
	}
	switch u := t.Underlying().(type) {
	case *types.Signature:
		s.invoke(s.signature(u), at)
		s.handResults(u, at)
	case *types.Interface:
		for method := range u.Methods() {
			s.invoke(s.method(method.Name()), at)
			s.handResults(method.Signature(), at)
		}
	}
	for _, part := range parts(t) {
		s.hand(part, at)
	}
}

func (s *search) handResults(sig *types.Signature, at token.Pos) {
	for result := range sig.Results().Variables() {
		s.hand(result.Type(), at)
	}
}

func holdsInterface(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	return types.IsInterface(t) || slices.ContainsFunc(parts(t), func(part types.Type) bool { return holdsInterface(part, seen) })
}

// probe calls every method that pkg could find by a type assertion, as io.Copy
// finds WriteTo: those of the interfaces that it and its imports spell out.
func (s *search) probe(pkg *load.Package, at token.Pos) {
	if s.probed[pkg] {
		return
	}
	s.probed[pkg] = true
	var names []string
	for _, obj := range pkg.Info.Defs {
		if fn, ok := obj.(*types.Func); ok && fn.Exported() {
			if recv := fn.Signature().Recv(); recv != nil && types.IsInterface(recv.Type()) {
				names = append(names, fn.Name())
			}
		}
	}
	slices.Sort(names)
	for _, name := range names {
		s.invoke(s.method(name), at)
	}
	for _, dep := range pkg.Imports {
		if harmlessPackage(dep.Path) {
			s.probe(dep, at)
		}
	}
}

// useVariable covers the calls that pass through the standard library's variables,
// whose initialisers the search has not seen.
func (s *search) useVariable(g *ssa.Global, instr ssa.Instruction, at token.Pos) {
	if !s.isStandard(g.Pkg.Pkg) {
		return
	}
	if store, ok := instr.(*ssa.Store); ok && store.Addr == g {
		s.handValue(store.Val, at)
		return
	}
	t := g.Type().(*types.Pointer).Elem()
	_, isFunc := t.Underlying().(*types.Signature)
	callable := isFunc || types.IsInterface(t) && !types.Identical(t, types.Universe.Lookup("error").Type())
	if path := g.Pkg.Pkg.Path(); callable && !harmlessPackage(path) && path != "io/ioutil" {
		s.report(at, "use "+g.String())
	}
}
