package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// wrappers finds the library's types, such as bufio.Reader, that the program may make around no stream.
type wrappers struct {
	calls map[*ssa.Function][]*ssa.CallCommon
	// zeroed are the types of which the program may make a zero value.
	zeroed []types.Type
}

func (w *wrappers) note(in ssa.Instruction) {
	switch in := in.(type) {
	case ssa.CallInstruction:
		if callee := in.Common().StaticCallee(); callee != nil {
			w.calls[callee] = append(w.calls[callee], in.Common())
		}
	case *ssa.Alloc:
		w.zeroed = append(w.zeroed, pointee(in))
	case *ssa.MakeSlice:
		if list, ok := in.Type().Underlying().(*types.Slice); ok {
			w.zeroed = append(w.zeroed, list.Elem())
		}
	}
}

// mayWrapNil reports whether the program may make a value of a library's struct type with a nil stream, other than one that its caller gave.
func (made *madeValues) mayWrapNil(wrapper *types.Named) bool {
	wraps := func(fn *ssa.Function) bool {
		return fn.Object() != nil && fn.Object().Pkg() == wrapper.Obj().Pkg() && slices.ContainsFunc(slices.Concat(receiverOf(fn), typesOf(fn.Signature.Results())), func(t types.Type) bool {
			return types.Identical(t, types.NewPointer(wrapper))
		})
	}
	if slices.ContainsFunc(made.zeroed, func(t types.Type) bool { return holdsValue(t, wrapper) }) || slices.ContainsFunc(made.funcs, wraps) {
		return true
	}
	for fn, calls := range made.calls {
		if !wraps(fn) {
			continue
		}
		for _, call := range calls {
			if slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return isStream(arg.Type()) && !made.isSet(arg, map[ssa.Value]bool{}) }) {
				return true
			}
		}
	}
	return false
}

func receiverOf(fn *ssa.Function) []types.Type {
	if receiver := fn.Signature.Recv(); receiver != nil {
		return []types.Type{receiver.Type()}
	}
	return nil
}

func isStream(t types.Type) bool {
	name := types.Unalias(t).String()
	return name == "io.Reader" || name == "io.Writer"
}

// holdsValue reports whether the zero value of one type has that of another in it.
func holdsValue(t, part types.Type) bool {
	switch inner := t.Underlying().(type) {
	case *types.Struct:
		return types.Identical(t, part) || slices.ContainsFunc(slices.Collect(inner.Fields()), func(f *types.Var) bool { return holdsValue(f.Type(), part) })
	case *types.Array:
		return holdsValue(inner.Elem(), part)
	}
	return false
}

// isSet reports whether an interface value is not nil, unless a caller outside the program gave a nil.
func (made *madeValues) isSet(v ssa.Value, seen map[ssa.Value]bool) bool {
	if seen[v] {
		return true
	}
	seen[v] = true
	isUnset := func(v ssa.Value) bool { return !made.isSet(v, seen) }
	switch v := v.(type) {
	case *ssa.MakeInterface, *ssa.TypeAssert:
		return true
	case *ssa.ChangeInterface:
		return !isUnset(v.X)
	case *ssa.Phi:
		return !slices.ContainsFunc(v.Edges, isUnset)
	case *ssa.UnOp:
		global, ok := v.X.(*ssa.Global)
		return ok && v.Op == token.MUL && global.String() == "io.Discard"
	case *ssa.Parameter:
		fn := v.Parent()
		if fn.Object() == nil || fn.Signature.Recv() != nil && !fn.Object().Exported() || fn.TypeParams().Len() > 0 || slices.Contains(made.funcs, fn) {
			return false // some of its calls are not listed
		}
		return !slices.ContainsFunc(made.calls[fn], func(call *ssa.CallCommon) bool { return isUnset(call.Args[slices.Index(fn.Params, v)]) })
	}
	return false
}
