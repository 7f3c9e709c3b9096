package objects

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// noteGeneric gives up on the structs that generic code fills or converts by way of a type parameter.
// Such code does not name the type, and its instances are not scanned.
func (s *scan) noteGeneric(in ssa.Instruction) {
	var handled []types.Type
	switch in := in.(type) {
	case *ssa.FieldAddr:
		handled = []types.Type{in.X.Type()}
	case *ssa.ChangeType:
		handled = []types.Type{in.X.Type(), in.Type()}
	case *ssa.MultiConvert:
		handled = []types.Type{in.X.Type(), in.Type()}
	}
	if slices.ContainsFunc(handled, func(t types.Type) bool { return types.IsInterface(t) && !query.IsTypeParam(t) }) {
		return // a value in an interface keeps its type
	}
	for _, t := range handled {
		if !query.IsTypeParam(behind(t)) {
			continue
		}
		for _, structure := range structsIn(t, map[types.Type]bool{}) {
			s.converts = s.converts || query.AnyField(structure, Tracks)
			for declared, class := range s.classesOf(in.Parent().Pkg.Pkg) {
				if class != "" && types.IdenticalIgnoreTags(declared, structure) {
					s.handling[class] |= disguises
				}
			}
		}
	}
}

// structsIn lists the structs that a type may be or point to, as far as its constraints spell them out.
func structsIn(t types.Type, seen map[types.Type]bool) (found []*types.Struct) {
	if seen[t] {
		return nil
	}
	seen[t] = true
	for _, term := range query.TermsOf(t) {
		switch term := term.Underlying().(type) {
		case *types.Struct:
			found = append(found, term)
		case *types.Pointer:
			found = append(found, structsIn(term.Elem(), seen)...)
		}
	}
	return found
}
