package equations

import (
	"slices"

	"cosym/internal/heap"
	"cosym/internal/term"
)

// Shared lists, arguments first, the subterms that have several uses and more than a number of
// operations. Once those have names, the text of the terms is linear in their size.
func Shared(terms []term.Term, operations int) (shared []term.Term) {
	uses, size := map[term.Term]int{}, map[term.Term]int{}
	for _, t := range terms {
		uses[t]++
	}
	term.Walk(func(t term.Term) {
		for _, arg := range t.Args() {
			uses[arg]++
		}
	}, terms...)
	term.Walk(func(t term.Term) {
		size[t] = 1
		for _, arg := range t.Args() {
			size[t] += size[arg]
		}
		if uses[t] > 1 && size[t] > operations {
			shared, size[t] = append(shared, t), 1
		}
	}, terms...)
	return shared
}

// Allocation tells which of the objects in names a constant address is in, or gives -1, and the column in that object.
func Allocation(names heap.Names, address term.Term) (index int, offset uint64) {
	id := heap.ObjectOf(address)
	return slices.IndexFunc(names.Objects, func(n heap.Name) bool { return n.ID == id }), address.Uint() - id.Address().Uint()
}
