package effects

import (
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/query"
)

// places are made with all their claims, which the scans then take away.
type places struct {
	fields   map[*types.Var]*ir.Place
	globals  map[*ssa.Global]*ir.Place
	captured map[*ssa.Alloc]*ir.Place
	// These are by the type of an element, by the type of a map, and by the pointer type that is in an interface or a method value.
	elements, entries, boxed typeutil.Map
	// arguments has, by signature, a place or nil for each parameter. None is filled whose type is among the instantiated.
	arguments    typeutil.Map
	instantiated map[*types.TypeName]bool
	// keys has, by the type of their values, the constant keys that all maps have.
	keys typeutil.Map
	// initial are the stores that fill a new object before other code can get at it.
	initial map[*ssa.Store]bool
	// unordered are the variables that may be read before they are initialised, and rewritten those that are stored to outside their declarations.
	unordered, rewritten map[*ssa.Global]bool
	indices              map[ssa.Instruction]int // see indexOf
}

func newPlaces() places {
	return places{
		fields: map[*types.Var]*ir.Place{}, globals: map[*ssa.Global]*ir.Place{}, captured: map[*ssa.Alloc]*ir.Place{},
		unordered: map[*ssa.Global]bool{}, rewritten: map[*ssa.Global]bool{},
		initial: map[*ssa.Store]bool{}, indices: map[ssa.Instruction]int{},
	}
}

// filledByLibrary are the fields that the standard library documents to be set in all the values that it hands out.
var filledByLibrary = map[string]map[string][]string{
	"net/http": {"Request": {"URL", "Header"}, "Response": {"Header", "Body", "Request"}},
}

// declareFields makes a place for each field of a named struct type that has no type parameters.
func (a *Analysis) declareFields() {
	for _, pkg := range a.source.Targets {
		if !a.checked[pkg.Types] || pkg.Cgo || len(pkg.AsmFiles) > 0 {
			continue
		}
		for _, object := range pkg.Info.Defs {
			if name, ok := object.(*types.TypeName); ok && !name.IsAlias() {
				a.declareFieldsOf(name)
			}
		}
	}
	for path, fieldsByType := range filledByLibrary {
		pkg := a.source.Lookup(path)
		if pkg == nil || a.checked[pkg.Types] {
			continue
		}
		for name, fields := range fieldsByType {
			for field := range pkg.Types.Scope().Lookup(name).Type().Underlying().(*types.Struct).Fields() {
				if slices.Contains(fields, field.Name()) {
					a.fields[field] = &ir.Place{Name: pkg.Name + "." + name + "." + field.Name(), Filled: true, Settable: a.hasImporters()}
				}
			}
		}
	}
}

func (a *Analysis) declareFieldsOf(name *types.TypeName) {
	structure, ok := name.Type().Underlying().(*types.Struct)
	if _, isNamed := name.Type().(*types.Named); !ok || !isNamed || query.IsOpen(name.Type()) || name.Type().(*types.Named).TypeParams().Len() > 0 {
		return
	}
	for field := range structure.Fields() {
		if field.Origin() != field || !a.checked[field.Pkg()] || isAggregate(field.Type()) {
			continue
		}
		label := name.Pkg().Name() + "." + name.Name() + "." + field.Name()
		place := a.fields[field]
		if place == nil {
			place = &ir.Place{Name: label, Private: true, Final: true, Stays: true, Filled: isNullable(field.Type())}
			a.fields[field] = place
		}
		place.Name = min(place.Name, label) // types that are defined from each other share their fields
		if a.public[name] {
			a.letSet(field)
		}
	}
}

func isAggregate(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return true
	}
	return false
}

func isNullable(t types.Type) bool {
	_, isMap := t.Underlying().(*types.Map)
	return (isMap || query.IsNullable(t)) && !query.IsTypeParam(t)
}

// Field is the place of a field, or nil.
func (a *Analysis) Field(field *types.Var) *ir.Place { return a.fields[field] }

// At is the place that an address is in, or nil. That of a struct or an array is in none, though its parts may be.
func (a *Analysis) At(address ssa.Value) *ir.Place {
	if isAggregate(pointee(address)) {
		return nil
	}
	switch address := address.(type) {
	case *ssa.FieldAddr:
		if structure, ok := pointee(address.X).Underlying().(*types.Struct); ok {
			return a.fields[structure.Field(address.Field)]
		}
	case *ssa.IndexAddr:
		return a.Element(pointee(address))
	case *ssa.Global:
		return a.global(address)
	case *ssa.Alloc:
		return a.variable(address)
	case *ssa.FreeVar:
		if variable := capturedBy(address); variable != nil {
			return a.variable(variable)
		}
	}
	return nil
}

func (a *Analysis) global(g *ssa.Global) *ir.Place {
	if !a.checked[g.Pkg.Pkg] || g.Object() == nil {
		return nil
	} else if a.globals[g] == nil {
		a.globals[g] = &ir.Place{Name: g.String(), Variable: true}
		if settable := g.Object().Exported() && !a.closed[g.Pkg.Pkg]; !a.Pinned(g) {
			*a.globals[g] = ir.Place{Name: a.globals[g].Name, Variable: true, Private: !settable, Final: !settable, Filled: isNullable(pointee(g)), Settable: settable}
			a.globals[g].Stays = !settable
		}
	}
	return a.globals[g]
}

// byType is the place for a type that no dependency can name, or nil.
func (a *Analysis) byType(table *typeutil.Map, key, word types.Type, name string) *ir.Place {
	if place, ok := table.At(key).(*ir.Place); ok || !isNullable(word) || !a.Declares(word) || query.IsOpen(key) {
		return place
	}
	place := &ir.Place{Name: fmt.Sprintf(name, types.TypeString(key, (*types.Package).Name)), Filled: true, Settable: a.isPublic(word)}
	// The instances of generic code are not scanned, and only they have its types.
	place.Filled = query.NamedBehind(word).TypeArgs().Len() == 0
	table.Set(key, place)
	return place
}

// Element is the place of the elements of all slices and arrays of a type, or nil.
func (a *Analysis) Element(t types.Type) *ir.Place {
	return a.byType(&a.elements, t, t, "element of a []%s")
}

// Entry is the place of the values of all maps that have those of a type, or nil.
func (a *Analysis) Entry(t types.Type) *ir.Place { return a.byType(&a.entries, t, t, "%s in a map") }

// Boxed is the place of all pointers of a type that are in an interface or are the receiver of a method value, or nil.
func (a *Analysis) Boxed(t types.Type) *ir.Place {
	if !query.IsPointer(t) {
		return nil
	}
	return a.byType(&a.boxed, t, t, "%s in an interface")
}

// Within lists the places of the words of a value in memory, which is itself in a place that may be nil.
func (a *Analysis) Within(t types.Type, own *ir.Place) (found []*ir.Place) {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for field := range t.Fields() {
			found = append(found, a.Within(field.Type(), a.fields[field])...)
		}
	case *types.Array:
		found = a.InElements(t.Elem())
	default:
		if own != nil {
			found = append(found, own)
		}
	}
	return found
}

// InElements is Within for the elements of a slice or an array.
func (a *Analysis) InElements(elem types.Type) []*ir.Place { return a.Within(elem, a.Element(elem)) }

// mayBeZero takes from some places the claim that they are filled.
func mayBeZero(all ...*ir.Place) {
	for _, place := range all {
		if place != nil {
			place.Filled = false
		}
	}
}

// mayBeRenewed takes from them the claim that they are final.
func mayBeRenewed(all ...*ir.Place) {
	for _, place := range all {
		if place != nil {
			place.Final = false
		}
	}
}

// mayChange also takes the claim that they never go back to nil.
func mayChange(all ...*ir.Place) {
	for _, place := range all {
		if place != nil {
			place.Final, place.Stays = false, false
		}
	}
}

// giveUp takes all their claims.
func giveUp(all ...*ir.Place) {
	for _, place := range all {
		if place != nil {
			place.Filled, place.Final, place.Private = false, false, false
		}
	}
}

// giveUpOn takes the claims about all that code which is not scanned can get at, from a value of a type.
// Only unsafe code gets past unexported fields.
func (a *Analysis) giveUpOn(t types.Type, seen map[types.Type]bool, unsafely bool, atInterface func(holder *types.Var, t types.Type)) {
	top := t
	var visit func(t types.Type, holder *types.Var)
	visit = func(t types.Type, holder *types.Var) {
		if types.IsInterface(t) && atInterface != nil {
			atInterface(holder, t)
		}
		if seen[t] {
			return
		}
		seen[t] = true
		switch u := t.Underlying().(type) {
		case *types.Struct:
			giveUp(a.Within(t, nil)...)
			for field := range u.Fields() {
				if unsafely || field.Exported() || field.Embedded() {
					visit(field.Type(), field)
				}
			}
		case *types.Pointer:
			if t != top || unsafely { // the pointer that it was handed is the program's own
				giveUp(a.Boxed(t))
			}
			visit(u.Elem(), nil)
		case *types.Signature:
			giveUp(a.Arguments(u)...)
		case *types.Map:
			giveUp(a.Entry(u.Elem()))
			visit(u.Key(), nil)
			visit(u.Elem(), nil)
		case interface{ Elem() types.Type }:
			giveUp(a.Element(u.Elem()))
			visit(u.Elem(), nil)
		}
	}
	visit(t, nil)
}
