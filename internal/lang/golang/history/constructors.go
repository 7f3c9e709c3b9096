package history

import (
	"go/types"
	"regexp"
)

// makesNew matches the names of functions that make an object, and do not look one up.
var makesNew = regexp.MustCompile(`^(New|Make|Create|Parse|Decode|Read|From|Unix)`)

// Constructors lists the plain functions that make an object from other things, and give at most an error beside it. The most usual come first.
func (p *Planner) Constructors(t *types.Named) (found []*types.Func) {
	for _, m := range p.makers(t) {
		fn, ok := m.callee.(*types.Func)
		results := m.signature.Results()
		if ok && m.rank() <= 2 && m.typeArgs == nil && m.result == 0 && !types.IsInterface(results.At(0).Type()) && makesNew.MatchString(fn.Name()) &&
			(results.Len() == 1 || results.Len() == 2 && results.At(1).Type().String() == "error") {
			found = append(found, fn)
		}
	}
	return found
}
