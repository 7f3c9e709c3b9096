package effects

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// Analysis is what the checked packages of a program, and the loaded packages that import them, may do.
// It builds SSA packages, so its calls must be serialised with all else that does.
type Analysis struct {
	Options
	source  *load.Program
	checked map[*types.Package]bool
	// closed are the checked packages that only other checked packages can import.
	closed map[*types.Package]bool
	// public are the named types that an importer can get hold of.
	public map[*types.TypeName]bool
	// Functions are those of the checked packages, with their literals and initialisers, in source order.
	Functions []*ssa.Function
	// scanned has those of the importers too.
	scanned []*ssa.Function
	places
	values
	pools pools
}

// Options are what the analysis asks of the rest of the front end.
type Options struct {
	// ZeroIsValid reports whether importers may use the zero value of a type.
	ZeroIsValid func(*types.Named) bool
	// Pinned reports whether the linker or assembly may set a variable.
	Pinned func(*ssa.Global) bool
}

// Analyse scans the program.
func Analyse(source *load.Program, options Options) *Analysis {
	a := &Analysis{Options: options, source: source, checked: map[*types.Package]bool{}, places: newPlaces(), values: newValues()}
	for _, pkg := range source.Targets {
		a.checked[pkg.Types] = !pkg.Stripped
	}
	a.pools = pools{map[*ssa.Global]*Pool{}, map[*ssa.MakeInterface]*Pool{}}
	a.closed = closedPackages(source)
	a.findPublicTypes()
	var packages []*load.Package
	for _, pkg := range source.Packages {
		if !pkg.Stripped && (a.checked[pkg.Types] || slices.ContainsFunc(pkg.Imports, func(p *load.Package) bool { return slices.Contains(packages, p) })) {
			packages = append(packages, pkg)
			functions := FunctionsOf(pkg)
			if a.scanned = append(a.scanned, functions...); a.checked[pkg.Types] {
				a.Functions = append(a.Functions, functions...)
			}
		}
	}
	a.findInstantiated(typeArgumentsIn(packages))
	a.declareFields()
	for _, fn := range a.scanned {
		a.noteValues(fn)
	}
	a.allowForImporters(packages)
	for _, pkg := range packages {
		a.scanPackage(pkg)
	}
	for _, fn := range a.scanned {
		a.scanFunction(fn)
	}
	a.scanReflection()
	a.scanReflectedCalls()
	return a
}

// FunctionsOf builds a package, and lists its initialiser, its declared functions and their literals, in source order.
func FunctionsOf(pkg *load.Package) (all []*ssa.Function) {
	pkg.SSA.Build()
	var add func(*ssa.Function)
	add = func(fn *ssa.Function) {
		all = append(all, fn)
		for _, inner := range fn.AnonFuncs {
			add(inner)
		}
	}
	add(pkg.SSA.Func("init"))
	for _, fn := range query.Declared(pkg.SSA, pkg.Files, pkg.Info) {
		add(fn)
	}
	return all
}

// IsChecked reports whether a function is of a checked package, or is a wrapper for a method of one of its types.
func (a *Analysis) IsChecked(fn *ssa.Function) bool {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	if pkg := query.Origin(fn).Pkg; pkg != nil {
		return a.checked[pkg.Pkg]
	} else if receiver := fn.Signature.Recv(); receiver != nil && a.Declares(receiver.Type()) {
		return true
	}
	return fn.Object() != nil && a.checked[fn.Object().Pkg()]
}

// Declares reports whether a type is one that a checked package names, or a pointer to one.
func (a *Analysis) Declares(t types.Type) bool {
	named := query.NamedBehind(t)
	return named != nil && a.checked[named.Obj().Pkg()]
}

// IsGeneric reports whether a function has type parameters that nothing is bound to.
func IsGeneric(fn *ssa.Function) bool {
	return fn != nil && (fn.TypeParams().Len() > 0 && len(fn.TypeArgs()) == 0 || IsGeneric(fn.Parent()))
}

func pointee(v ssa.Value) types.Type {
	if pointer, ok := v.Type().Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return types.Typ[types.Invalid] // behind a type parameter
}
