package handout

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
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
		return s.mayBeMerged(v)
	case *ssa.Parameter:
		return s.mayBePassed(v)
	case *ssa.Call:
		return s.mayBeResult(v, 0)
	case *ssa.Extract:
		call, ok := v.Tuple.(*ssa.Call)
		return !ok || ignoresError(call) || s.mayBeResult(call, v.Index)
	case *ssa.UnOp:
		return v.Op != token.MUL || s.mayBeAt(v.X)
	}
	return true
}

func (s nilSearch) mayBeMerged(phi *ssa.Phi) bool {
	for i, edge := range phi.Edges {
		from := phi.Block().Preds[i]
		isTested := blockIfSet(from, edge) == phi.Block() && from.Succs[0] != from.Succs[1] || isTestedBefore(edge, from.Instrs[0])
		if !isTested && s.mayBe(edge) {
			return true
		}
	}
	return false
}

// ignoresError reports whether nothing looks at the last result of a call, which is an error.
func ignoresError(call *ssa.Call) bool {
	results := call.Call.Signature().Results()
	last := results.Len() - 1
	return results.At(last).Type().String() == "error" && !slices.ContainsFunc(*call.Referrers(), func(user ssa.Instruction) bool {
		part, ok := user.(*ssa.Extract)
		return ok && part.Index == last && slices.ContainsFunc(*part.Referrers(), isUse)
	})
}

func isUse(in ssa.Instruction) bool {
	_, notes := in.(*ssa.DebugRef)
	return !notes
}

func (s nilSearch) mayBePassed(param *ssa.Parameter) bool {
	fn := param.Parent()
	index := slices.Index(fn.Params, param)
	for _, user := range s.usersOf(fn) {
		call, ok := user.(ssa.CallInstruction)
		if ok && call.Common().Value == fn {
			if arg := call.Common().Args[index]; !isTestedBefore(arg, call) && s.mayBe(arg) {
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
		field := fieldOf(address)
		return field == nil || s.packages[field.Pkg()] && s.mayBeStored(s.effects.At(address), s.fields[field]...)
	case *ssa.Global:
		return s.packages[address.Pkg.Pkg] && s.mayBeStored(s.effects.At(address), address)
	case *ssa.FreeVar:
		return slices.ContainsFunc(bindingsOf(address), s.mayBeAt)
	case *ssa.Alloc:
		place, stored := s.effects.At(address), storedAtOnce(address)
		return place == nil || !place.Final || stored == nil || s.mayBe(stored)
	}
	return true
}

// mayBeStored reports whether a place, which may be nil, starts as nil or gets one through some of its addresses.
func (s nilSearch) mayBeStored(place *ir.Place, addresses ...ssa.Value) bool {
	if place == nil || !place.Filled {
		return true
	}
	return slices.ContainsFunc(addresses, func(address ssa.Value) bool {
		return slices.ContainsFunc(s.storesAt(address), func(store *ssa.Store) bool { return !isTestedBefore(store.Val, store) && s.mayBe(store.Val) })
	})
}

func (x *index) storesAt(address ssa.Value) (stores []*ssa.Store) {
	for _, user := range x.usersOf(address) {
		if store, ok := user.(*ssa.Store); ok && store.Addr == address {
			stores = append(stores, store)
		}
	}
	return stores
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
