package lower

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/handout"
	"cosym/internal/lang/golang/query"
)

// A func or an interface that comes from the caller may be the program's own, whose verdict assumes a good receiver and
// good arguments. Where the program itself supplies those, nobody else is to blame, so the call runs that code.

// runStoredTypes starts the stand-in of a method. It returns if the receiver is in a hidden field, and has a type that the
// checked code may have put there. The facts stage has its own list of those.
func (b *builder) runStoredTypes(callee types.Type, id string) {
	methods, ok := callee.Underlying().(*types.Interface)
	if !ok || !isExportedMethod(id) {
		return
	}
	stored := slices.DeleteFunc(slices.Clone(b.handouts().StoredTypes()), func(t types.Type) bool {
		return !query.HasMethodsOf(t, methods) || !isUninstantiated(t) && !types.Implements(t, methods)
	})
	if len(stored) == 0 {
		return
	}
	b.If(b.Not(b.isTrusted(b.Params[0], false)), func() {
		if len(stored) > maxTargets || slices.ContainsFunc(stored, isUninstantiated) {
			b.Return(b.giveUp(ir.UnknownTarget)...)
			return
		}
		for _, t := range stored {
			b.If(b.is(b.dynamicType(t), b.Params[0]), func() {
				if query.IsPointer(t) && !b.mayBoxNil(t) {
					b.Assume(b.Not(b.IsZero(b.Params[1])))
				}
				b.Return(b.Call(b.method(t, id), b.Params[1:]...)...)
			}, nil)
		}
	}, nil)
}

func (p *Program) mayBoxNil(t types.Type) bool { return p.values() == nil || p.values().mayBoxNil(t) }

// doubtfulNils lists the arguments of an indirect call that may be a nil of the program's own making.
// A nil error, and a nil in an interface with no methods, are ordinary values.
func (f *function) doubtfulNils(call *ssa.CallCommon) (indices []int) {
	for i, arg := range call.Args {
		_, isMap := arg.Type().Underlying().(*types.Map)
		isUsed := handout.IsCallable(arg.Type()) && arg.Type().String() != "error"
		if !isMap && !isUsed && !query.IsPointer(arg.Type()) {
			continue
		}
		if f.effects().IsChecked(f.source) && f.handouts().MayBeOwnNil(arg) || call.IsInvoke() && isNilConstant(arg) && !isUsed {
			indices = append(indices, i)
		}
	}
	return indices
}

// ifGivenNil writes a part of a stand-in that runs if one of some arguments is nil.
func (b *builder) ifGivenNil(callee types.Type, sig *types.Signature, indices []int, then func()) {
	if indices == nil {
		return
	}
	args := b.split(query.TupleTypes(sig.Params()), b.Params[len(b.Layouts.Regions(callee)):])
	given := no
	for _, i := range indices {
		given = b.or(given, b.IsZero(args[i][0]))
	}
	b.If(given, then, nil)
}

// runOwnTargets returns if the callee is one of the program's. Any of those may demand that an argument is not nil.
func (b *builder) runOwnTargets(callee types.Type, id string) {
	if sig, ok := callee.Underlying().(*types.Signature); ok {
		b.runOwnFuncs(sig)
		return
	}
	methods := callee.Underlying().(*types.Interface)
	own, complete := b.demandingTypes(methods, methodOf(methods, id), true)
	if !complete {
		b.Return(b.giveUp(unlistedDemands)...)
		return
	}
	for _, t := range own {
		b.ifOfType(t, func() { b.Return(b.Call(b.method(t, id), b.Params[1:]...)...) })
	}
}

func (b *builder) runOwnFuncs(sig *types.Signature) {
	own, complete := b.effects().FunctionsLike(sig)
	if !complete || len(own) > maxTargets {
		b.Return(b.giveUp(ir.UnknownTarget)...)
		return
	}
	slices.SortFunc(own, func(a, b *ssa.Function) int { return strings.Compare(a.String(), b.String()) })
	for _, fn := range own {
		b.runIfCallee(fn)
	}
}

// runIfCallee returns from the stand-in of a func value if that is fn.
func (b *builder) runIfCallee(fn *ssa.Function) {
	callee := b.callee(fn, nil)
	b.If(b.eq(b.Params[0], ir.Int(int64(callee.ID))), func() {
		b.Return(b.Call(callee, b.Params[len(b.Params)-len(callee.Params):]...)...)
	}, nil)
}

// optionsLike lists the funcs that the checked code hands out, and that work on hidden fields of what they are given.
// An importer only passes them on, so the function that calls them answers for the state that they meet.
func (p *Program) optionsLike(callee types.Type) (options []*ssa.Function, complete bool) {
	sig, ok := callee.Underlying().(*types.Signature)
	if !ok || !slices.ContainsFunc(query.TupleTypes(sig.Params()), p.hasOwnState) {
		return nil, true
	}
	own, complete := p.effects().FunctionsLike(sig)
	for _, fn := range own {
		if fn.Parent() == nil || p.handouts().MadeBy(fn.Parent())[fn] != ir.Kept {
			options = append(options, fn)
		}
	}
	slices.SortFunc(options, func(a, b *ssa.Function) int { return strings.Compare(a.String(), b.String()) })
	return options, complete
}

func (p *Program) hasOwnState(t types.Type) bool {
	named := query.NamedBehind(t)
	if named == nil || !p.effects().Declares(named) {
		return false
	}
	structure, ok := named.Underlying().(*types.Struct)
	return ok && (!named.Obj().Exported() || query.AnyField(structure, query.IsHidden))
}

// runOptions returns if the callee is one of those. The facts stage has its own list of them.
func (b *builder) runOptions(callee types.Type) {
	options, complete := b.optionsLike(callee)
	if complete && len(options) == 0 {
		return
	}
	b.If(b.Not(b.inFactsStage()), func() {
		if !complete || len(options) > maxOptions {
			b.Return(b.giveUp(ir.UnknownTarget)...)
			return
		}
		for _, fn := range options {
			b.runIfCallee(fn)
		}
	}, nil)
}

// maxOptions is higher than maxTargets, since each is mostly one store.
const maxOptions = 32
