package objects

import (
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// unwinding is the ways that a panic can take through the functions of a package.
type unwinding struct {
	users    map[*ssa.Function][]*ssa.Function // which call or defer a function, or make a value of it
	values   map[*ssa.Function]bool
	invokers map[string][]*ssa.Function // by the name of the method
	indirect []*ssa.Function            // which call a func value
	stops    map[*ssa.Function]bool     // which defer a call that may recover
}

// recovers reports whether some function recovers from the panics of a writer that it calls.
func (s *scan) recovers(class string) bool {
	if s.unwinding == nil {
		s.unwinding = s.findUnwinding()
	}
	u, above := s.unwinding, map[*ssa.Function]bool{}
	for work := slices.Collect(maps.Keys(s.changes[class])); len(work) > 0; work = work[1:] {
		fn := work[0]
		if u.stops[fn] {
			return true
		} else if fn == nil || above[fn] {
			continue
		}
		above[fn], work = true, append(append(work, fn.Parent()), u.users[fn]...)
		if fn.Signature.Recv() != nil {
			work = append(work, u.invokers[fn.Name()]...)
		}
		if u.values[fn] {
			work = append(work, u.indirect...)
		}
	}
	return false
}

func (s *scan) findUnwinding() *unwinding {
	u := &unwinding{
		users: map[*ssa.Function][]*ssa.Function{}, values: map[*ssa.Function]bool{},
		invokers: map[string][]*ssa.Function{}, stops: map[*ssa.Function]bool{},
	}
	var deferred []*ssa.Defer
	for _, fn := range s.functions {
		for in := range query.Instructions(fn) {
			s.noteUses(u, in)
			if call, ok := in.(*ssa.Defer); ok && query.Builtin(&call.Call) == "" {
				deferred = append(deferred, call)
			}
		}
	}
	recovering := slices.DeleteFunc(slices.Clone(s.functions), func(fn *ssa.Function) bool { return !s.callsRecover(fn) })
	for _, in := range deferred {
		var stops bool
		if callee := in.Call.StaticCallee(); callee != nil && s.declared(callee) != nil {
			stops = s.callsRecover(s.declared(callee))
		} else {
			stops = slices.ContainsFunc(recovering, func(fn *ssa.Function) bool { return u.values[fn] || fn.Signature.Recv() != nil && s.invoked[fn.Name()] })
		}
		u.stops[in.Parent()] = u.stops[in.Parent()] || stops
	}
	return u
}

func (s *scan) noteUses(u *unwinding, in ssa.Instruction) {
	user, operands := in.Parent(), in.Operands(nil)
	switch in := in.(type) {
	case *ssa.MakeClosure, *ssa.DebugRef: // the uses of a closure are those of its function
		return
	case ssa.CallInstruction:
		call := in.Common()
		if operands = operands[1:]; call.IsInvoke() {
			u.invokers[call.Method.Name()] = append(u.invokers[call.Method.Name()], user)
		} else if call.StaticCallee() != nil {
			s.noteUser(u, call.StaticCallee(), user)
		} else if query.Builtin(call) == "" {
			u.indirect = append(u.indirect, user)
		}
	}
	for _, operand := range operands {
		if fn := functionOf(*operand); fn != nil {
			s.noteUser(u, fn, user)
			u.values[s.declared(fn)] = true
		}
	}
}

func (s *scan) noteUser(u *unwinding, fn, user *ssa.Function) {
	if declared := s.declared(fn); declared != nil {
		u.users[declared] = append(u.users[declared], user)
	} else {
		u.invokers[fn.Object().Name()] = append(u.invokers[fn.Object().Name()], user)
	}
}

// callsRecover leaves out other packages of the standard library, which offer no such function to defer.
func (s *scan) callsRecover(fn *ssa.Function) bool {
	if fn.Pkg != nil && fn.Pkg.Pkg.Path() != s.path {
		if home := s.source.PackageOf(fn.Pkg.Pkg); home == nil || home.Standard {
			return false
		}
		fn.Pkg.Build()
	}
	for in := range query.Instructions(fn) {
		if builtinName(in) == "recover" {
			return true
		}
	}
	return false
}
