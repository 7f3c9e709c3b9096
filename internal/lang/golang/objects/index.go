package objects

import (
	"go/types"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/load"
)

// Index knows the classes of a program. It is not safe for concurrent use.
type Index struct {
	source         *load.Program
	tame           func(path string) bool
	timeline       *timeline
	names          map[*types.Package]map[*types.Struct]string
	held           map[*types.Struct][]string
	scans          map[*load.Package]*scan
	handled        map[*load.Package]map[string]handling // see byTypes
	disguising     map[*load.Package]bool                // see disguisesArguments
	decodesBlindly func() bool                           // see findsBlindDecoder
}

// NewIndex does no work until it is asked. Tame tells the packages whose use of unsafe can do no harm.
func NewIndex(source *load.Program, tame func(path string) bool, schedule Schedule) *Index {
	x := &Index{
		source: source, tame: tame, names: map[*types.Package]map[*types.Struct]string{}, held: map[*types.Struct][]string{},
		scans: map[*load.Package]*scan{}, handled: map[*load.Package]map[string]handling{}, disguising: map[*load.Package]bool{},
		timeline: &timeline{schedule, map[*ssa.Function]map[ssa.Instruction]place{}},
	}
	x.decodesBlindly = sync.OnceValue(x.findsBlindDecoder)
	return x
}

// Tracks reports whether an invariant may speak of a field.
func Tracks(field *types.Var) bool {
	switch field.Type().Underlying().(type) {
	case *types.Struct, *types.Array:
		return false
	}
	// The promoted methods of an embedded field write it from any package, with no code of the class's own.
	promotes := field.Embedded() && types.NewMethodSet(types.NewPointer(field.Type())).Len() > 0
	return !field.Exported() && field.Name() != "_" && !promotes
}

// FieldOf is the field whose address an instruction takes.
func FieldOf(in *ssa.FieldAddr) *types.Var {
	if pointer, ok := in.X.Type().Underlying().(*types.Pointer); ok {
		if structure, ok := pointer.Elem().Underlying().(*types.Struct); ok {
			return structure.Field(in.Field)
		}
	}
	return types.NewField(in.Pos(), nil, "_", in.Type(), false) // of a type parameter
}

// ClassOf names the class of a struct type, or is empty. A class is one declaration of
// fields at the top of a package, not generic, with all the types that are defined from it.
func (x *Index) ClassOf(t types.Type) string {
	structure, ok := t.Underlying().(*types.Struct)
	if !ok || structure.NumFields() == 0 {
		return ""
	}
	return x.classesOf(structure.Field(0).Pkg())[structure]
}

func (x *Index) classesOf(home *types.Package) map[*types.Struct]string {
	if x.names[home] == nil {
		x.names[home] = x.declaredIn(home)
	}
	return x.names[home]
}

func (x *Index) declaredIn(home *types.Package) map[*types.Struct]string {
	names := map[*types.Struct]string{}
	if pkg := x.source.PackageOf(home); pkg == nil || pkg.Stripped || pkg.Snippet != "" || pkg == x.source.Models {
		return names
	}
	for _, name := range home.Scope().Names() {
		object := home.Scope().Lookup(name)
		named, ok := object.Type().(*types.Named)
		if !ok || named.Obj() != object {
			continue
		}
		structure, ok := named.Underlying().(*types.Struct)
		if !ok {
			continue
		}
		fields := slices.Collect(structure.Fields())
		_, known := names[structure]
		if named.TypeParams().Len() > 0 || slices.ContainsFunc(fields, func(f *types.Var) bool { return f.Origin() != f }) {
			names[structure] = ""
		} else if !known && slices.ContainsFunc(fields, Tracks) {
			names[structure] = home.Path() + "." + name
		}
	}
	return names
}

// Held lists the classes of the objects that are a value of the type, or parts of it.
func (x *Index) Held(t types.Type) []string {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return x.Held(t.Elem())
	case *types.Struct:
		if _, ok := x.held[t]; !ok {
			classes := []string{x.ClassOf(t)}
			for field := range t.Fields() {
				classes = append(classes, x.Held(field.Type())...)
			}
			slices.Sort(classes)
			classes = slices.DeleteFunc(slices.Compact(classes), func(class string) bool { return class == "" })
			x.held[t] = slices.Clip(classes)
		}
		return x.held[t]
	}
	return nil
}

// contained lists the classes whose objects a value of the type has as parts or elements. Those start as zeros.
func (x *Index) contained(t types.Type) (classes []string) {
	switch t := t.Underlying().(type) {
	case *types.Pointer:
	case *types.Struct:
		for field := range t.Fields() {
			classes = append(classes, x.Held(field.Type())...)
		}
	case *types.Map:
		return slices.Concat(x.Held(t.Key()), x.Held(t.Elem()))
	case interface{ Elem() types.Type }:
		return x.Held(t.Elem())
	}
	return classes
}

func (x *Index) lookup(class string) (*load.Package, *types.Named) {
	dot := strings.LastIndex(class, ".")
	if pkg := x.source.Lookup(class[:dot]); pkg != nil {
		if object, ok := pkg.Types.Scope().Lookup(class[dot+1:]).(*types.TypeName); ok && x.ClassOf(object.Type()) == class {
			return pkg, object.Type().(*types.Named)
		}
	}
	return nil, nil
}

// StartsAsZero reports whether a variable can be used before a whole value is assigned to it.
func StartsAsZero(made *ssa.Alloc) bool {
	if slices.ContainsFunc(*made.Referrers(), func(user ssa.Instruction) bool { return user.Block() == made.Parent().Recover }) {
		return true // a result, which a recovered panic returns as it is
	}
	instrs := made.Block().Instrs
	for _, in := range instrs[slices.Index(instrs, ssa.Instruction(made))+1:] {
		if slices.Contains(*made.Referrers(), in) {
			store, ok := in.(*ssa.Store)
			return !ok || store.Addr != made
		}
	}
	return true
}
