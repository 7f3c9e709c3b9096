package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// wrappers finds the library's types, such as bufio.Reader, that the program may make around no stream.
type wrappers struct {
	calls map[*ssa.Function][]*ssa.CallCommon
	// indirect has, by the name of the method, the calls through an interface or a method value.
	indirect map[string][]*ssa.CallCommon
	// zeroed are the types of which the program may make a zero value.
	zeroed  []types.Type
	answers map[*types.Named]bool // of mayWrapNil
}

// setters give a wrapper another stream.
var setters = []string{"Reset", "SetOutput"}

func newWrappers() wrappers {
	return wrappers{calls: map[*ssa.Function][]*ssa.CallCommon{}, indirect: map[string][]*ssa.CallCommon{}, answers: map[*types.Named]bool{}}
}

// forwardedMethod names the method that a method value or expression calls, or gives "".
func forwardedMethod(fn *ssa.Function) string {
	if fn == nil || fn.Object() == nil || !forwards(fn) || fn.Object().(*types.Func).Signature().Recv() == nil {
		return ""
	}
	return fn.Object().Name()
}

func (w *wrappers) note(in ssa.Instruction) {
	switch in := in.(type) {
	case ssa.CallInstruction:
		call := in.Common()
		callee := call.StaticCallee()
		if callee != nil {
			w.calls[callee] = append(w.calls[callee], call)
		}
		if call.IsInvoke() {
			w.indirect[call.Method.Name()] = append(w.indirect[call.Method.Name()], call)
		} else if method := forwardedMethod(callee); method != "" {
			w.indirect[method] = append(w.indirect[method], call)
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
	if _, asked := made.answers[wrapper]; !asked {
		made.answers[wrapper] = made.findsNilWrapped(wrapper)
	}
	return made.answers[wrapper]
}

func (made *madeValues) findsNilWrapped(wrapper *types.Named) bool {
	wraps := func(fn *ssa.Function) bool {
		if fn.Object() == nil || fn.Object().Pkg() != wrapper.Obj().Pkg() {
			return false
		} else if fn.Signature.Recv() == nil && !forwards(fn) && slices.Contains(setters, fn.Name()) {
			return true // it sets the stream of the package's own wrapper
		}
		return slices.ContainsFunc(slices.Concat(receiverType(fn.Signature), tupleTypes(fn.Signature.Results())), func(t types.Type) bool {
			return types.Identical(t, types.NewPointer(wrapper))
		})
	}
	if slices.ContainsFunc(made.zeroed, func(t types.Type) bool { return holdsValue(t, wrapper) }) || slices.ContainsFunc(made.funcs, wraps) {
		return true
	}
	isNilStream := func(arg ssa.Value) bool { return isStream(arg.Type()) && !made.isSet(arg, map[ssa.Value]bool{}) }
	for fn, calls := range made.calls {
		if wraps(fn) && passes(calls, isNilStream) {
			return true
		}
	}
	return slices.ContainsFunc(setters, func(method string) bool {
		_, has := types.LookupSelection(wrapper, true, nil, method)
		return has && made.mayPassIndirectly(method, isNilStream)
	})
}

func passes(calls []*ssa.CallCommon, such func(ssa.Value) bool) bool {
	return slices.ContainsFunc(calls, func(call *ssa.CallCommon) bool { return slices.ContainsFunc(call.Args, such) })
}

// mayPassIndirectly reports whether a method of some name may get such an argument from a call that does not name its receiver's type.
func (made *madeValues) mayPassIndirectly(method string, such func(ssa.Value) bool) bool {
	return passes(made.indirect[method], such) || slices.ContainsFunc(made.funcs, func(fn *ssa.Function) bool { return forwardedMethod(fn) == method })
}

func isStream(t types.Type) bool {
	name := types.Unalias(t).String()
	return name == "io.Reader" || name == "io.Writer" || query.IsTypeParam(t)
}

// holdsValue reports whether the zero value of one type has that of another in it.
func holdsValue(t, part types.Type) bool {
	switch inner := t.Underlying().(type) {
	case *types.Struct:
		return types.Identical(inner, part.Underlying()) || query.AnyField(inner, func(f *types.Var) bool { return holdsValue(f.Type(), part) })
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
	case *ssa.MakeInterface:
		constant, ok := v.X.(*ssa.Const)
		return !ok || !constant.IsNil()
	case *ssa.TypeAssert:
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
		} else if fn.Signature.Recv() != nil && made.mayPassIndirectly(fn.Name(), func(arg ssa.Value) bool {
			return (types.Identical(arg.Type(), v.Type()) || query.IsTypeParam(arg.Type())) && isUnset(arg)
		}) {
			return false
		}
		return !slices.ContainsFunc(made.calls[fn], func(call *ssa.CallCommon) bool { return isUnset(call.Args[slices.Index(fn.Params, v)]) })
	}
	return false
}
