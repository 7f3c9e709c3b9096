package lower

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/models"
	"cosym/internal/lang/golang/query"
)

// A method that is checked on its own may still have a precondition. In
//
//	func Last(l List) int { return l.At(l.Len()) }
//
// the List may be one of the program's, whose At is fine for an index within bounds. So a call on a value of
// unknown type runs each type that demands something of its arguments, and only any other type is trusted.

// unlistedDemands is the gap where those types cannot be told.
const unlistedDemands = "a call through an interface whose demands are not known"

// meetDemands starts the stand-in of a method. It returns if the receiver has a type of the program's that it runs.
func (b *builder) meetDemands(callee types.Type, id string) {
	methods, ok := callee.Underlying().(*types.Interface)
	if !ok {
		return
	}
	own, complete := b.demandingTypes(methods)
	if !complete || b.hasUnlistedDemands(methods, id) {
		b.Return(b.giveUp(unlistedDemands)...)
		return
	}
	for _, t := range own {
		b.ifOfType(t, func() { b.Return(b.Call(b.method(t, id), b.Params[1:]...)...) })
	}
	for _, t := range b.samples() {
		if method := declaredMethod(t, id); method != nil && types.Implements(t, methods) {
			b.ifOfType(t, func() { b.meetSample(t, method) })
		}
	}
}

func (b *builder) ifOfType(t types.Type, then func()) {
	b.If(b.is(b.dynamicType(t), b.Params[0]), func() {
		if query.IsPointer(t) {
			b.Assume(b.Not(b.IsZero(b.Params[1])))
		}
		then()
	}, nil)
}

// meetSample takes only sizes and kinds from a sample, since it stands for other types, which may give and write anything.
func (b *builder) meetSample(t types.Type, method *types.Func) {
	results, sig := b.Call(b.method(t, method.Id()), b.Params[1:]...), method.Signature()
	if sig.Params().Len() == 0 && sig.Results().Len() == 1 && query.Is(sig.Results().At(0).Type(), types.IsInteger) {
		b.Return(results...)
	}
}

// declaredMethod is nil for one that is only promoted.
func declaredMethod(t types.Type, id string) *types.Func {
	for method := range query.NamedBehind(t).Methods() {
		if method.Id() == id {
			return method
		}
	}
	return nil
}

// samples are the types of those of package models that the program has loaded.
func (p *Program) samples() (loaded []types.Type) {
	for _, sample := range models.Samples {
		if t := p.sampleType(sample); t != nil {
			loaded = append(loaded, t)
		}
	}
	return loaded
}

func (p *Program) sampleType(sample models.Sample) types.Type {
	name, isPointer := strings.CutPrefix(sample.Type, "*")
	home := p.Source.Models
	if path, inLibrary, found := strings.Cut(name, "."); found {
		home, name = p.Source.Lookup(path), inLibrary
	}
	if home == nil || home.Types.Scope().Lookup(name) == nil {
		return nil
	}
	t := home.Types.Scope().Lookup(name).Type()
	if isPointer {
		return types.NewPointer(t)
	}
	return t
}

// SampleOf gives the sample that has a type, if any. It may be used inside Exclusively.
func (p *Program) SampleOf(t types.Type) (models.Sample, bool) {
	for _, sample := range models.Samples {
		if own := p.sampleType(sample); own != nil && types.Identical(own, t) {
			return sample, true
		}
	}
	return models.Sample{}, false
}

// sampleMaker is the body of a function that an input declares to get the zero of a model, or nil.
func (p *Program) sampleMaker(fn *ssa.Function) *ir.Func {
	name, ok := strings.CutPrefix(fn.Name(), models.SampleFunc)
	if !ok || len(fn.Blocks) > 0 {
		return nil
	}
	t := p.sampleType(models.Sample{Type: name})
	return p.helper("sample", t, nil, p.Layouts.Regions(anyType), func(b *builder) { b.Return(b.box(t, b.zero(t))...) })
}

// hasUnlistedDemands reports whether a method of the library's may reject its arguments in a way that no sample shows.
func (p *Program) hasUnlistedDemands(methods *types.Interface, id string) bool {
	for method := range methods.Methods() {
		if home := p.Source.PackageOf(method.Pkg()); method.Id() == id && home != nil && home.Standard {
			return mayDemand(method) && !slices.Contains(models.Undemanding, home.Path)
		}
	}
	return false
}

// mayDemand reports whether a method takes a number, a text or a list, and has no error with which to refuse it.
// One that has, and fails all the same, has a bug of its own.
func mayDemand(method *types.Func) bool {
	sig := method.Signature()
	results := query.TupleTypes(sig.Results())
	refuses := len(results) > 0 && results[len(results)-1].String() == "error"
	return method.Exported() && !refuses && slices.ContainsFunc(query.TupleTypes(sig.Params()), isMeasured)
}

func isMeasured(t types.Type) bool {
	_, isList := t.Underlying().(*types.Slice)
	return isList || query.Is(t, types.IsInteger|types.IsString)
}

// demandingTypes lists the types outside the standard library that may be behind an interface, and that may fail on
// the arguments of one of its methods. All their methods are run, since the others tell which arguments are right.
func (p *Program) demandingTypes(methods *types.Interface) (found []types.Type, complete bool) {
	demanding := slices.DeleteFunc(slices.Collect(methods.Methods()), func(m *types.Func) bool { return !mayDemand(m) })
	if len(demanding) == 0 {
		return nil, true
	}
	made := p.values()
	if made == nil {
		return nil, false
	}
	for _, t := range made.mayBeBoxed() {
		if types.IsInterface(t) || p.isOfLibrary(t) || !query.HasMethodsOf(t, methods) {
			continue
		}
		fails := func(method *types.Func) bool { return p.failsOnArguments(t, method) }
		switch {
		case slices.ContainsFunc(found, func(other types.Type) bool { return standsFor(other, t) }):
		case !isUninstantiated(t) && !types.Implements(t, methods), !slices.ContainsFunc(demanding, fails):
		case isUninstantiated(t):
			return nil, false
		default:
			found = append(found, t)
		}
	}
	slices.SortFunc(found, func(a, b types.Type) int { return strings.Compare(a.String(), b.String()) })
	return found, len(found) <= maxTargets
}

// standsFor reports whether t has the very methods of another type, as a pointer to it does.
func standsFor(other, t types.Type) bool {
	return types.Identical(other, t) || layout.Boxed(other) && types.Identical(types.NewPointer(other), t)
}

// mayBeBoxed lists the types that the program or an importer may put into an interface. A T comes before its *T.
func (made *madeValues) mayBeBoxed() []types.Type {
	all := slices.Concat(made.exported, made.unseen)
	for _, box := range made.boxed {
		if box.Parent().Pkg == nil || box.Parent().Pkg.Pkg.Path() != load.ModelsPath {
			all = append(all, box.X.Type())
		}
	}
	for _, t := range made.exported {
		all = append(all, types.NewPointer(t))
	}
	slices.SortStableFunc(all, func(a, b types.Type) int { return indirections(a) - indirections(b) })
	return all
}

func indirections(t types.Type) int {
	if query.IsPointer(t) {
		return 1
	}
	return 0
}

// failsOnArguments is false for a method that is promoted from an interface, whose own call meets the demands.
func (p *Program) failsOnArguments(t types.Type, method *types.Func) bool {
	selection, _ := types.LookupSelection(t, false, method.Pkg(), method.Name())
	declared, ok := selection.Obj().(*types.Func)
	if !ok {
		return false
	}
	fn := p.Source.SSA.FuncValue(declared.Origin())
	if fn == nil {
		return false
	}
	ensureBuilt(fn)
	uses := argumentUses{p, map[ssa.Value]bool{}}
	return len(fn.Blocks) == 0 || slices.ContainsFunc(fn.Params[1:], func(v *ssa.Parameter) bool { return isMeasured(v.Type()) && uses.mayFail(v) })
}

// argumentUses follows a number, a text or a list to the places that may fail on it.
type argumentUses struct {
	*Program
	seen map[ssa.Value]bool
}

// partialOps fail on some right operands.
var partialOps = []token.Token{token.QUO, token.REM, token.SHL, token.SHR}

func (u argumentUses) mayFail(v ssa.Value) bool {
	if u.seen[v] {
		return false
	}
	u.seen[v] = true
	return slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.DebugRef, *ssa.Return, *ssa.MakeInterface, *ssa.MapUpdate, *ssa.Range, *ssa.Send:
			return false
		case *ssa.Store:
			_, isVariable := user.Addr.(*ssa.Alloc) // a closure may use it
			return isVariable
		case *ssa.Lookup:
			return query.Is(user.X.Type(), types.IsString)
		case *ssa.If:
			return hasPanic(user.Parent())
		case *ssa.BinOp:
			return user.Y == v && query.Is(v.Type(), types.IsInteger) && slices.Contains(partialOps, user.Op) || u.mayFail(user)
		case *ssa.Phi, *ssa.Convert, *ssa.ChangeType, *ssa.UnOp:
			return u.mayFail(user.(ssa.Value))
		case ssa.CallInstruction:
			return u.failsInCall(user, v)
		}
		return true
	})
}

func hasPanic(fn *ssa.Function) bool {
	return slices.ContainsFunc(fn.Blocks, func(b *ssa.BasicBlock) bool {
		_, panics := b.Instrs[len(b.Instrs)-1].(*ssa.Panic)
		return panics
	})
}

// takeAnything are packages whose functions fail on no number, text or list.
var takeAnything = []string{"errors", "fmt", "log/slog", "unicode"}

func (u argumentUses) failsInCall(in ssa.CallInstruction, v ssa.Value) bool {
	call, callee := in.Common(), in.Common().StaticCallee()
	switch {
	case query.Builtin(call) != "", callee != nil && slices.Contains(takeAnything, pathOf(callee)):
		return in.Value() != nil && isMeasured(in.Value().Type()) && u.mayFail(in.Value())
	case call.IsInvoke():
		return mayDemand(call.Method)
	case callee == nil:
		return false
	case u.isStandard(callee):
		return !query.Is(v.Type(), types.IsString) && (pathOf(callee) != "log" || strings.HasPrefix(callee.Name(), "Panic"))
	}
	ensureBuilt(callee)
	for i, arg := range call.Args {
		if arg == v && (len(callee.Blocks) == 0 || u.mayFail(callee.Params[i])) {
			return true
		}
	}
	return in.Value() != nil && isMeasured(in.Value().Type()) && u.mayFail(in.Value())
}
