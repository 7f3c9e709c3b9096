package effects

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/query"
)

// capturedBy is the variable that a free variable stands for in every closure of its function, or nil.
func capturedBy(free *ssa.FreeVar) *ssa.Alloc {
	fn := free.Parent()
	if fn.Parent() == nil || fn.Referrers() == nil || len(*fn.Referrers()) != 1 {
		return nil
	}
	closure, ok := (*fn.Referrers())[0].(*ssa.MakeClosure)
	if !ok {
		return nil
	}
	switch binding := closure.Bindings[slices.Index(fn.FreeVars, free)].(type) {
	case *ssa.Alloc:
		return binding
	case *ssa.FreeVar:
		return capturedBy(binding)
	}
	return nil
}

// variable is the place of a local variable that closures share, or nil. All its uses are in sight, so it needs no scan of the program.
func (a *Analysis) variable(alloc *ssa.Alloc) *ir.Place {
	place, known := a.captured[alloc]
	if known || !alloc.Heap || !a.IsChecked(alloc.Parent()) {
		return place
	}
	if a.captured[alloc] = nil; !slices.ContainsFunc(*alloc.Referrers(), isCapture) {
		return nil
	}
	stores, inSight := storesThrough(alloc, alloc)
	if !inSight {
		return nil
	}
	name := fmt.Sprintf("%s#%s of %s", alloc.Comment, alloc.Name(), alloc.Parent())
	place = &ir.Place{Name: name, Variable: true, Private: true, Final: true, Filled: isNullable(pointee(alloc))}
	a.fill(alloc, referrersOf, []ssa.Value{alloc}, pointee(alloc), place, uses{})
	place.Final = place.Final && query.All(stores, func(store *ssa.Store) bool { return store.Addr == alloc })
	a.captured[alloc] = place
	return place
}

func isCapture(in ssa.Instruction) bool {
	_, ok := in.(*ssa.MakeClosure)
	return ok
}

// storesThrough lists the stores to a variable by way of one of its names, and reports whether the address is used in no other way than to load.
func storesThrough(address ssa.Value, variable *ssa.Alloc) (stores []*ssa.Store, inSight bool) {
	for _, user := range *address.Referrers() {
		closure, captures := user.(*ssa.MakeClosure)
		if store, ok := user.(*ssa.Store); ok && isAccess(user, address) {
			stores = append(stores, store)
		} else if !captures && !isAccess(user, address) {
			return nil, false
		}
		for i := 0; captures && i < len(closure.Bindings); i++ {
			if free := closure.Fn.(*ssa.Function).FreeVars[i]; closure.Bindings[i] == address {
				inner, ok := storesThrough(free, variable)
				if !ok || capturedBy(free) != variable {
					return nil, false
				}
				stores = append(stores, inner...)
			}
		}
	}
	return stores, true
}
