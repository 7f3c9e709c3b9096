package lower

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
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
	called := methodOf(methods, id)
	own, complete := b.demandingTypes(methods, called, false)
	if !complete || b.hasUnlistedDemands(called) {
		b.Return(b.giveUp(unlistedDemands)...)
		return
	}
	for _, t := range own {
		b.ifOfType(t, func() { b.Return(b.Call(b.method(t, id), b.Params[1:]...)...) })
	}
	// A type may embed a sample, and so implement a larger interface than that does.
	declaring, _ := called.Signature().Recv().Type().Underlying().(*types.Interface)
	for _, sample := range models.Samples {
		t := b.sampleType(sample)
		if t == nil || !sample.Demands(called.Name()) || !types.Implements(t, declaring) {
			continue
		}
		if method := declaredMethod(t, id); method != nil {
			b.ifOfType(t, func() { b.meetSample(t, method) })
		}
	}
}

func methodOf(methods *types.Interface, id string) *types.Func {
	all := slices.Collect(methods.Methods())
	return all[slices.IndexFunc(all, func(method *types.Func) bool { return method.Id() == id })]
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

// sampleType is nil if the program has not loaded it.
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
func (p *Program) hasUnlistedDemands(method *types.Func) bool {
	home := p.Source.PackageOf(method.Pkg())
	return home != nil && home.Standard && mayDemand(method) && !slices.Contains(models.Undemanding, home.Path)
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

// demandingTypes lists the types outside the standard library that may be behind an interface, and that may have a
// precondition for one of its methods. All their methods are run, since the others tell when that is met.
func (p *Program) demandingTypes(methods *types.Interface, called *types.Func, all bool) (found []types.Type, complete bool) {
	if !called.Exported() {
		return nil, true // each implementation is run anyway
	}
	declared := slices.Collect(methods.Methods())
	candidates, complete := p.mayImplement(methods, called)
	if !complete && (all || slices.ContainsFunc(declared, mayDemand)) {
		return nil, false
	}
	for _, t := range candidates {
		if types.IsInterface(t) || p.isOfLibrary(t) || !query.HasMethodsOf(t, methods) {
			continue
		}
		fails := func(method *types.Func) bool { return all || p.mayHavePrecondition(t, method) }
		switch {
		case slices.ContainsFunc(found, func(other types.Type) bool { return standsFor(other, t) }):
		case !isUninstantiated(t) && !types.Implements(t, methods), !slices.ContainsFunc(declared, fails):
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

// mayImplement lists the types outside the standard library that may have a method: those that the checked code boxes, and
// those that other code can. It needs no code of the dependencies. A T comes before its *T.
func (p *Program) mayImplement(methods *types.Interface, one *types.Func) (all []types.Type, complete bool) {
	declared := slices.Concat(p.declarers()[one.Name()], p.declarers()[""])
	boxed, complete := p.effects().Implementers(methods)
	all = slices.Clone(declared)
	for _, t := range declared {
		all = append(all, types.NewPointer(t))
	}
	return append(all, boxed...), complete
}

// findDeclarers gives those types by the names of their methods. Under "" are the structs that may have promoted ones.
func (p *Program) findDeclarers() map[string][]types.Type {
	declarers := map[string][]types.Type{}
	for _, pkg := range p.Source.Packages {
		for _, name := range pkg.Types.Scope().Names() {
			named, ok := pkg.Types.Scope().Lookup(name).Type().(*types.Named)
			if pkg.Standard || !ok || named.Obj() != pkg.Types.Scope().Lookup(name) {
				continue
			} else if slices.Contains(p.Source.Targets, pkg) && (!named.Obj().Exported() || p.effects().IsClosed(pkg.SSA.Func("init"))) {
				continue
			}
			for method := range named.Methods() {
				declarers[method.Name()] = append(declarers[method.Name()], named)
			}
			if structure, ok := named.Underlying().(*types.Struct); ok && query.AnyField(structure, (*types.Var).Embedded) {
				declarers[""] = append(declarers[""], named)
			}
		}
	}
	return declarers
}
