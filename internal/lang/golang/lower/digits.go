package lower

import (
	"go/types"

	"cosym/internal/lang/golang/query"
)

// sharesDigits reports whether the program may change a number of math/big behind its back, through
// Bits, SetBits or a shallow copy. One may then be zero and have a sign, and the package promises nothing.
func (p *Program) sharesDigits() bool {
	made := p.values()
	if made == nil {
		return true
	}
	seen := map[types.Type]bool{}
	var holdsDigits func(t types.Type) bool
	holdsDigits = func(t types.Type) bool {
		if seen[t] {
			return false
		} else if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Name() == "Word" && named.String() == "math/big.Word" {
			return true
		}
		switch seen[t] = true; u := t.Underlying().(type) {
		case *types.Struct:
			return query.AnyField(u, func(field *types.Var) bool { return holdsDigits(field.Type()) })
		case *types.Pointer:
			return false
		case interface{ Elem() types.Type }:
			return holdsDigits(u.Elem())
		}
		return false
	}
	for t := range made.handled {
		if holdsDigits(t) {
			return true
		}
	}
	return false
}
