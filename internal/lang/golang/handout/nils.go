package handout

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// MayBeOwnNil reports whether a value may be a nil that the checked code is to blame for.
// It is false for what has just been made, and for what an importer or a dependency gives.
func (a *Analysis) MayBeOwnNil(v ssa.Value) bool {
	return nilSearch{a, map[ssa.Value]bool{}}.mayBe(v)
}

// nilSearch goes back from a value to its sources.
type nilSearch struct {
	*Analysis
	seen map[ssa.Value]bool
}

func (s nilSearch) mayBe(v ssa.Value) bool {
	if s.seen[v] {
		return false
	}
	s.seen[v] = true
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Global, *ssa.Function:
		return false
	case *ssa.MakeMap, *ssa.MakeChan, *ssa.MakeClosure, *ssa.MakeInterface:
		return false
	case *ssa.ChangeType:
		return s.mayBe(v.X)
	case *ssa.ChangeInterface:
		return s.mayBe(v.X)
	case *ssa.Phi:
		return slices.ContainsFunc(v.Edges, s.mayBe)
	case *ssa.Parameter:
		return s.mayBePassed(v)
	case *ssa.Call:
		return s.mayBeResult(v, 0)
	case *ssa.Extract:
		call, ok := v.Tuple.(*ssa.Call)
		return !ok || s.mayBeResult(call, v.Index)
	case *ssa.UnOp:
		return v.Op != token.MUL || s.mayBeAt(v.X)
	}
	return true
}

func (s nilSearch) mayBePassed(param *ssa.Parameter) bool {
	fn := param.Parent()
	index := slices.Index(fn.Params, param)
	for _, user := range s.usersOf(fn) {
		call, ok := user.(ssa.CallInstruction)
		if ok && call.Common().Value == fn {
			if s.mayBe(call.Common().Args[index]) {
				return true
			}
		} else if _, notes := user.(*ssa.DebugRef); !notes && s.effects.Declares(param.Type()) {
			return true // the calls of a func value are not listed
		}
	}
	if fn.Signature.Recv() == nil || index == 0 {
		return false
	}
	return slices.ContainsFunc(s.invocations[fn.Name()], func(call *ssa.CallCommon) bool {
		return len(call.Args) == len(fn.Params)-1 && s.mayBe(call.Args[index-1])
	})
}

func (s nilSearch) mayBeResult(call *ssa.Call, index int) bool {
	callee := call.Call.StaticCallee()
	if callee == nil || !s.effects.IsChecked(callee) {
		return false
	}
	for in := range query.Instructions(callee) {
		if exit, ok := in.(*ssa.Return); ok && s.mayBe(exit.Results[index]) {
			return true
		}
	}
	return false
}

// mayBeAt knows the variables that hold a parameter, and what other packages declare.
func (s nilSearch) mayBeAt(address ssa.Value) bool {
	switch address := address.(type) {
	case *ssa.FieldAddr:
		return fieldOf(address) == nil || s.packages[fieldOf(address).Pkg()]
	case *ssa.Global:
		return s.packages[address.Pkg.Pkg]
	case *ssa.FreeVar:
		return slices.ContainsFunc(bindingsOf(address), s.mayBeAt)
	case *ssa.Alloc:
		place, stored := s.effects.At(address), storedAtOnce(address)
		return place == nil || !place.Final || stored == nil || s.mayBe(stored)
	}
	return true
}

// storedAtOnce is the value that a variable gets before any other use, or nil.
func storedAtOnce(variable *ssa.Alloc) ssa.Value {
	for _, user := range *variable.Referrers() {
		if store, ok := user.(*ssa.Store); ok && store.Addr == variable && store.Block() == variable.Block() {
			return store.Val
		} else if _, notes := user.(*ssa.DebugRef); !notes {
			break
		}
	}
	return nil
}
