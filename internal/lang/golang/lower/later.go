package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/effects"
	"cosym/internal/lang/golang/handout"
	"cosym/internal/lang/golang/query"
)

// No verdict of its own speaks for a dependency's code that is handed out, nor for an exported method on a nil receiver. In
//
//	func Getter(t *T) func() int { return t.Get }
//
// the facts stage is shown a later call, which fails if t is nil. What it cannot rule out is left to the sequels.

// tryHandedOut comes before an instruction, and shows the later calls of what that makes.
func (f *function) tryHandedOut(in ssa.Instruction) {
	if f.Block == nil || !f.effects().IsChecked(f.source) || forwards(f.source) {
		return
	}
	for _, fn := range handout.ValuesIn(in) {
		f.tryFunc(fn, in)
		f.tryIterator(fn, in)
	}
	switch in := in.(type) {
	case *ssa.MakeInterface:
		f.tryBox(in)
	case *ssa.Call:
		f.tryConstructor(in)
	case *ssa.Return:
		f.tryPromoted(in)
	}
}

// later writes a path that only the facts stage takes, and that ends there.
func (f *function) later(path func()) {
	f.If(f.inFactsStage(), func() {
		f.If(f.Choose(boolRegion, no), func() {
			path()
			f.End(ir.Instr{Kind: ir.Halt})
		}, nil)
	}, nil)
}

func (f *function) callLater(how ir.Handing, callee *ir.Func, args words) {
	f.Emit(ir.Instr{Kind: ir.Call, Func: callee, Args: args, Later: how}, callee.Results...)
}

// needLater stands for a later call that fails if a value is nil.
func (f *function) needLater(how ir.Handing, t types.Type, value words) {
	use := f.helper("use", t, f.Layouts.Regions(t)[:1], nil, func(b *builder) {
		b.checkNotNil(b.Params[0])
		b.Return()
	})
	f.callLater(how, use, value[:1])
}

// doubtLater stands for a later call of which nothing is known.
func (f *function) doubtLater(how ir.Handing, what string) {
	unknown := f.helper(what, anyType, nil, nil, func(b *builder) { b.Return(b.giveUp(what)...) })
	f.callLater(how, unknown, nil)
}

// tryFunc tries a function or a method value that an instruction makes.
func (f *function) tryFunc(fn *ssa.Function, in ssa.Instruction) {
	closure, isBound := in.(*ssa.MakeClosure)
	isBound = isBound && closure.Fn == fn && forwards(fn)
	isOwn := f.effects().IsChecked(fn)
	if effects.IsOpen(fn) {
		return
	} else if isOwn && (!isBound || !f.mayBeBadReceiver(closure.Bindings[0], fn.Object().(*types.Func))) {
		return
	}
	how := f.handouts().FateOf(fn, in)
	if how == ir.Kept {
		return
	}
	f.later(func() {
		if isOwn {
			f.needLater(how, closure.Bindings[0].Type(), f.value(closure.Bindings[0]))
			return
		}
		var args words
		if isBound {
			args = words{f.record(typesOf(closure.Bindings), f.allValues(closure.Bindings))}
		}
		f.Emit(ir.Instr{Kind: ir.Clobber, Args: args}) // by earlier calls, and by whoever has it
		for _, t := range parameterTypes(fn.Signature) {
			arg := f.anyWords(f.Layouts.Regions(t))
			if isReference(t) {
				f.Assume(f.Not(f.IsZero(arg[0]))) // a nil is the caller's fault
			}
			args = append(args, arg...)
		}
		f.callLater(how, f.callee(fn, f.source), args)
	})
}

// tryIterator leaves to the sequels one that may not stop when a loop tells it to.
func (f *function) tryIterator(fn *ssa.Function, in ssa.Instruction) {
	if !handout.IsIterator(fn.Signature) || !f.effects().IsChecked(fn) {
		return
	}
	if how := f.handouts().FateOf(fn, in); how != ir.Kept && !f.handouts().StopsWhenTold(fn) {
		goOn := f.helper("go on", anyType, nil, nil, func(b *builder) {
			b.Emit(ir.Instr{Kind: ir.Check, Site: &ir.Site{Failure: ir.Explicit}, Args: words{b.Choose(boolRegion, no)}})
			b.Return()
		})
		f.later(func() { f.callLater(how, goOn, nil) })
	}
}

// mayBeBadReceiver reports whether a value may be a nil pointer or func, with which a method may fail.
func (f *function) mayBeBadReceiver(v ssa.Value, method *types.Func) bool {
	isReceiver := f.source.Signature.Recv() != nil && v == f.source.Params[0] && f.source.Object().Exported()
	if !isReference(v.Type()) || types.IsInterface(v.Type()) || isReceiver || f.isPlainlySet(v) {
		return false
	}
	selection, _ := types.LookupSelection(v.Type(), false, method.Pkg(), method.Name())
	declared := selection.Obj().(*types.Func)
	fn := f.Source.SSA.FuncValue(declared.Origin())
	if fn == nil || len(selection.Index()) > 1 || query.IsPointer(v.Type()) != query.IsPointer(declared.Signature().Recv().Type()) {
		return true // the wrapper dereferences it
	}
	ensureBuilt(fn)
	return len(fn.Blocks) == 0 || !handout.IsUsedOnlyIfSet(fn.Params[0])
}

// isPlainlySet knows new objects, and the variables of dependencies, such as os.Stdout.
func (f *function) isPlainlySet(v ssa.Value) bool {
	if load, ok := v.(*ssa.UnOp); ok {
		_, isVariable := load.X.(*ssa.Global)
		return isVariable && !f.handouts().MayBeOwnNil(v)
	}
	return isNeverNil(v, 0)
}

// resultHanding is how a value leaves if it is a result, and otherwise Kept.
func (f *function) resultHanding(v ssa.Value) ir.Handing {
	if !f.handouts().IsResult(v) {
		return ir.Kept
	} else if v.Type().String() == "error" {
		return ir.Stored // no sequel calls its method
	}
	return f.handing(v)
}

func (f *function) handing(v ssa.Value) (how ir.Handing) {
	for _, user := range *v.Referrers() {
		how = max(how, f.handouts().FateOf(v, user))
	}
	return how
}

// tryBox tries the receiver in an interface that is handed out, and the embedded fields that its methods are promoted from.
func (f *function) tryBox(box *ssa.MakeInterface) {
	methods := box.Type().Underlying().(*types.Interface)
	var mayBeNil bool
	for method := range methods.Methods() {
		mayBeNil = mayBeNil || f.mayBeBadReceiver(box.X, method)
	}
	paths := f.promotions(box.X.Type(), slices.Collect(methods.Methods()))
	isBare := !methods.Empty() && f.handouts().IsBare(box.X)
	if !mayBeNil && !isBare && paths == nil {
		return
	}
	how := f.resultHanding(box)
	if how == ir.Kept && f.handouts().IsFiled(box) && (isBare || f.effects().Declares(box.X.Type()) || f.handouts().MayBeOwnNil(box.X)) {
		how = f.handing(box)
	}
	if how == ir.Kept && !f.effects().IsClosed(f.source) && f.handouts().IsLent(box) {
		how, mayBeNil = ir.Stored, mayBeNil && f.handouts().MayBeOwnNil(box.X)
	}
	if how == ir.Kept {
		return
	}
	if isBare {
		f.later(func() { f.doubtLater(how, "a "+box.X.Type().String()+" that may lack a field") })
	}
	if mayBeNil {
		f.later(func() {
			f.assumeSuccess(box)
			f.needLater(how, box.X.Type(), f.value(box.X))
		})
	}
	for _, path := range paths {
		f.later(func() {
			f.assumeSuccess(box)
			f.needEmbedded(how, box.X.Type(), f.value(box.X), path)
		})
	}
}

// promotions lists the embedded fields that some methods of a checked type are promoted through.
func (f *function) promotions(t types.Type, methods []*types.Func) (paths [][]int) {
	for _, method := range methods {
		selection, _ := types.LookupSelection(t, false, method.Pkg(), method.Name())
		path := selection.Index()[:len(selection.Index())-1]
		isListed := slices.ContainsFunc(paths, func(other []int) bool { return slices.Equal(other, path) })
		if len(path) > 0 && f.effects().Declares(t) && !isListed {
			paths = append(paths, path)
		}
	}
	return paths
}

// tryPromoted tries the unexported embedded fields of what an importer gets, since it can call their methods but cannot set them.
func (f *function) tryPromoted(exit *ssa.Return) {
	declared, ok := f.source.Object().(*types.Func)
	if !ok || !f.effects().IsImportable(declared) {
		return
	}
	for _, result := range exit.Results {
		named := query.NamedBehind(result.Type())
		if _, isGiven := result.(*ssa.Parameter); named == nil || isGiven || types.IsInterface(named) {
			continue
		}
		var methods []*types.Func
		for selection := range f.Source.SSA.MethodSets.MethodSet(result.Type()).Methods() {
			if selection.Obj().Exported() && len(selection.Index()) > 1 && !named.Underlying().(*types.Struct).Field(selection.Index()[0]).Exported() {
				methods = append(methods, selection.Obj().(*types.Func))
			}
		}
		for _, path := range f.promotions(result.Type(), methods) {
			f.later(func() {
				if last := exit.Results[len(exit.Results)-1]; last.Type().String() == "error" {
					f.Assume(f.IsZero(f.value(last)[0]))
				}
				f.needEmbedded(ir.Stored, result.Type(), f.value(result), path)
			})
		}
	}
}

// needEmbedded follows some embedded fields from a value, and needs each to be set.
func (f *function) needEmbedded(how ir.Handing, t types.Type, value words, path []int) {
	for _, index := range path {
		if pointer, ok := t.Underlying().(*types.Pointer); ok {
			t = pointer.Elem()
			f.Assume(f.Not(f.IsZero(value[0])))
			first := len(f.Block.Instrs)
			value = f.load(f.Layouts.Of(t), value, false)
			givePlaces(f.Block.Instrs[first:], f.placesOfWords(t, nil, nil))
		}
		field := f.Layouts.Of(t).Fields[index]
		t = t.Underlying().(*types.Struct).Field(index).Type()
		value = value[field.First:][:len(field.Words)]
		if isReference(t) {
			f.needLater(how, t, value)
		}
	}
}

// assumeSuccess leaves out the runs in which a box is returned beside an error, since callers do not use it then.
func (f *function) assumeSuccess(box *ssa.MakeInterface) {
	failure := handout.ErrorBeside(box)
	if part, ok := failure.(*ssa.Extract); ok && f.values[part.Tuple] != nil {
		f.Assume(f.IsZero(f.part(part.Tuple, part.Index)[0]))
	} else if f.values[failure] != nil {
		f.Assume(f.IsZero(f.values[failure][0]))
	}
}
