package handout

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// This file follows a value itself, and not what holds it: through registers, local variables and the calls of the checked code.

// trail is where one value gets to.
type trail struct {
	*Analysis
	seen map[ssa.Value]bool
	// returned says that it is a result for callers that are not in view, and stored that it may get into other memory.
	returned, stored bool
	// filed says that the checked code itself puts it into a field, an element or a package variable, as code.
	filed bool
	// left is returned, for a value of any type. Lent says that it is passed, as code, to a callee that the call does not name.
	left, lent bool
}

func (a *Analysis) trailOf(v ssa.Value) *trail {
	t := &trail{Analysis: a, seen: map[ssa.Value]bool{}}
	t.visit(v)
	return t
}

// IsResult reports whether a value may be returned, as a func or in an interface with methods, to callers that are not in view.
func (a *Analysis) IsResult(v ssa.Value) bool { return a.trailOf(v).returned }

// Leaves is IsResult for a value of any type.
func (a *Analysis) Leaves(v ssa.Value) bool { return a.trailOf(v).left }

// IsLent reports whether a value may be passed, as code, to a func value or to a method of an interface.
func (a *Analysis) IsLent(v ssa.Value) bool { return a.trailOf(v).lent }

// IsFiled reports whether the checked code may put a value into a field, an element or a package variable, as code.
func (a *Analysis) IsFiled(v ssa.Value) bool { return a.trailOf(v).filed }

// StoredTypes are the checked types that the checked code may put into memory, in an interface.
func (a *Analysis) StoredTypes() []types.Type { return a.storedTypes() }

// IsStored reports whether a type is among the StoredTypes.
func (a *Analysis) IsStored(t types.Type) bool {
	return slices.ContainsFunc(a.storedTypes(), func(other types.Type) bool { return types.Identical(t, other) })
}

func (a *Analysis) findStoredTypes() (found []types.Type) {
	for _, fn := range a.effects.Functions {
		for in := range query.Instructions(fn) {
			box, ok := in.(*ssa.MakeInterface)
			if !ok || !a.effects.Declares(box.X.Type()) || !IsCallable(box.Type()) {
				continue
			}
			known := slices.ContainsFunc(found, func(other types.Type) bool { return types.Identical(box.X.Type(), other) })
			if !known && a.trailOf(box).stored {
				found = append(found, box.X.Type())
			}
		}
	}
	return found
}

// IsCallable reports whether a type is a func, or an interface with methods.
func IsCallable(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Signature:
		return true
	case *types.Interface:
		return u.NumMethods() > 0
	}
	return false
}

func (t *trail) visit(v ssa.Value) {
	if t.seen[v] {
		return
	}
	t.seen[v] = true
	for _, user := range t.usersOf(v) {
		t.use(v, user)
	}
}

func (t *trail) use(v ssa.Value, user ssa.Instruction) {
	switch user := user.(type) {
	case *ssa.DebugRef, *ssa.BinOp, *ssa.Panic, *ssa.Field, *ssa.FieldAddr:
	case *ssa.Phi, *ssa.ChangeType, *ssa.ChangeInterface, *ssa.MakeInterface, *ssa.TypeAssert, *ssa.UnOp, *ssa.Extract:
		t.visit(user.(ssa.Value))
	case *ssa.Store:
		if user.Val == v {
			t.storeAt(v, user.Addr)
		}
	case *ssa.MapUpdate:
		t.file(v)
	case *ssa.MakeClosure:
		t.stored = true // the closure may be
		for i, binding := range user.Bindings {
			if binding == v {
				t.visit(user.Fn.(*ssa.Function).FreeVars[i])
			}
		}
	case *ssa.Return:
		t.leave(v, user)
	case ssa.CallInstruction:
		t.pass(v, user.Common())
	default:
		t.stored = true
	}
}

func (t *trail) storeAt(v, address ssa.Value) {
	switch address := address.(type) {
	case *ssa.Alloc:
		t.visit(address)
	case *ssa.FreeVar:
		for _, variable := range bindingsOf(address) {
			t.storeAt(v, variable)
		}
	default:
		t.file(v)
	}
}

func (t *trail) file(v ssa.Value) {
	t.stored = true
	t.filed = t.filed || IsCallable(v.Type())
}

func (t *trail) leave(v ssa.Value, exit *ssa.Return) {
	fn := exit.Parent()
	if !t.hasOnlyCalls(fn) {
		t.left = true
		t.returned = t.returned || IsCallable(v.Type())
		t.stored = t.stored || t.mayBeCalledIndirectly(fn)
	}
	for _, call := range t.callsOf(fn) {
		if len(exit.Results) == 1 {
			t.visit(call)
			continue
		}
		for _, user := range *call.Referrers() {
			if part, ok := user.(*ssa.Extract); ok && exit.Results[part.Index] == v {
				t.visit(part)
			}
		}
	}
}

// mayBeCalledIndirectly reports whether the checked code may have calls of a function that callsOf lacks.
func (x *index) mayBeCalledIndirectly(fn *ssa.Function) bool {
	isValue := func(user ssa.Instruction) bool { return slices.Contains(ValuesIn(user), fn) }
	return fn.TypeParams().Len() > 0 || fn.Signature.Recv() != nil && x.invoked[fn.Name()] || slices.ContainsFunc(x.usersOf(fn), isValue)
}

func (t *trail) pass(v ssa.Value, call *ssa.CallCommon) {
	callee := call.StaticCallee()
	for i, arg := range call.Args {
		switch {
		case arg != v, callee != nil && callsAtOnce(callee):
		case callee != nil && t.effects.IsChecked(callee) && len(callee.Blocks) > 0:
			t.visit(callee.Params[i])
		default:
			t.lent = t.lent || callee == nil && query.Builtin(call) == "" && isNeeded(v.Type())
			t.stored = true
		}
	}
}
