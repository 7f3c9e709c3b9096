package effects

import (
	"go/types"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// allowForImporters takes the claims that an importer may break without naming a field's own type.
func (a *Analysis) allowForImporters(packages []*load.Package) {
	if !a.hasImporters() {
		return
	}
	// A decoder sets the exported fields of whatever leaves in an interface.
	seen := map[types.Type]bool{}
	for _, boxed := range a.boxedTypes {
		a.visitSurface(boxed, seen, func(named *types.Named) {
			if structure, ok := named.Underlying().(*types.Struct); ok {
				for field := range structure.Fields() {
					a.letSet(field)
				}
			}
		})
	}
	a.giveUpOnTwins(packages)
}

func (a *Analysis) letSet(field *types.Var) {
	if place := a.fields[field]; place != nil && field.Exported() {
		place.Settable, place.Private, place.Final = true, false, false
	}
}

// giveUpOnTwins allows for a conversion between pointers to a public struct and to one that is spelled alike.
func (a *Analysis) giveUpOnTwins(packages []*load.Package) {
	byFirstField := map[string][]*types.Struct{}
	for name := range a.public {
		if structure, ok := name.Type().Underlying().(*types.Struct); ok && structure.NumFields() > 0 {
			byFirstField[structure.Field(0).Id()] = append(byFirstField[structure.Field(0).Id()], structure)
		}
	}
	for _, pkg := range packages {
		for _, expression := range pkg.Info.Types {
			twin, ok := expression.Type.(*types.Struct)
			if !ok || !expression.IsType() || twin.NumFields() == 0 {
				continue
			}
			for _, public := range byFirstField[twin.Field(0).Id()] {
				if public != twin && types.IdenticalIgnoreTags(public, twin) {
					giveUp(a.Within(public, nil)...)
					giveUp(a.Within(twin, nil)...)
				}
			}
		}
	}
}

// InvitesLiteral reports whether importers can name a struct type, and set some of its fields in a literal.
func (a *Analysis) InvitesLiteral(t *types.Named) bool {
	name := t.Origin().Obj()
	structure, ok := t.Underlying().(*types.Struct)
	isSettable := func(field *types.Var) bool { return field.Exported() && !field.Embedded() }
	return ok && name.Exported() && a.public[name] && !a.closed[name.Pkg()] && query.AnyField(structure, isSettable)
}

// importersMayOmit makes an importer to blame for a nil in a field that its literal leaves out.
func (a *Analysis) importersMayOmit(t types.Type) {
	for _, place := range a.Within(t, nil) {
		place.Omitted = true
	}
}
