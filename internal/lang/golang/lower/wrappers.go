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
	answers  map[*types.Named]bool // of mayWrapNil
}

// borrowers are the methods that use a stream while they run, and do not keep it.
var borrowers = []string{"ReadFrom", "WriteTo"}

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
	instruction, ok := in.(ssa.CallInstruction)
	if !ok {
		return
	}
	call := instruction.Common()
	callee := call.StaticCallee()
	if callee != nil {
		w.calls[callee] = append(w.calls[callee], call)
	}
	if call.IsInvoke() {
		w.indirect[call.Method.Name()] = append(w.indirect[call.Method.Name()], call)
	} else if method := forwardedMethod(callee); method != "" {
		w.indirect[method] = append(w.indirect[method], call)
	}
}

// mayWrapNil reports whether the program may make a value of a library's struct type with a nil stream,
// other than one that its caller gave.
func (p *Program) mayWrapNil(wrapper *types.Named) bool {
	made := p.values()
	if made == nil {
		return true
	}
	if _, asked := made.answers[wrapper]; !asked {
		made.answers[wrapper] = p.makesZero(wrapper) || p.findsNilWrapped(made, wrapper)
	}
	return made.answers[wrapper]
}

// findsNilWrapped understands a call that names its callee and passes streams that are set.
// Any function of the library that takes a stream and has to do with the wrapper is taken to keep it there.
func (p *Program) findsNilWrapped(made *madeValues, wrapper *types.Named) bool {
	isWrapper := func(t types.Type) bool { return types.Identical(t, types.NewPointer(wrapper)) }
	wraps := func(fn *ssa.Function) bool {
		sig := fn.Signature
		if !p.isStandard(fn) || !takesStream(sig) || slices.Contains(borrowers, fn.Object().Name()) {
			return false
		}
		isSetter := sig.Recv() == nil && !forwards(fn) && sig.Results().Len() == 0
		setsOwn := isSetter && pathOf(fn) == wrapper.Obj().Pkg().Path() // as log.SetOutput does
		return setsOwn || slices.ContainsFunc(slices.Concat(parameterTypes(sig), query.TupleTypes(sig.Results())), isWrapper)
	}
	if slices.ContainsFunc(made.funcs, wraps) {
		return true
	}
	isNilStream := func(arg ssa.Value) bool { return isStream(arg.Type()) && !made.isSet(arg, map[ssa.Value]bool{}) }
	for fn, calls := range made.calls {
		if wraps(fn) && passes(calls, isNilStream) {
			return true
		}
	}
	for selection := range p.Source.SSA.MethodSets.MethodSet(types.NewPointer(wrapper)).Methods() {
		method := selection.Obj().(*types.Func)
		keeps := takesStream(method.Signature()) && !slices.Contains(borrowers, method.Name())
		if keeps && method.Exported() && made.mayPassIndirectly(method.Name(), isNilStream) {
			return true
		}
	}
	return false
}

func takesStream(sig *types.Signature) bool {
	return slices.ContainsFunc(query.TupleTypes(sig.Params()), isStream)
}

func passes(calls []*ssa.CallCommon, such func(ssa.Value) bool) bool {
	return slices.ContainsFunc(calls, func(call *ssa.CallCommon) bool { return slices.ContainsFunc(call.Args, such) })
}

// mayPassIndirectly reports whether a method of some name may get such an argument from a call that does not name its receiver's type.
func (made *madeValues) mayPassIndirectly(method string, such func(ssa.Value) bool) bool {
	return passes(made.indirect[method], such) || slices.ContainsFunc(made.funcs, func(fn *ssa.Function) bool { return forwardedMethod(fn) == method })
}

// isStream counts any interface with methods.
func isStream(t types.Type) bool {
	methods, ok := t.Underlying().(*types.Interface)
	return ok && methods.NumMethods() > 0 || query.IsTypeParam(t)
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
