package heap

import "cosym/internal/term"

// Protection is what is known of the writers of a column, beyond what its address shows.
type Protection uint8

// The protections.
const (
	// Sealed is a field whose address is never taken, so that no plain pointer leads to it.
	Sealed Protection = iota + 1
	// Final is a Sealed field that is written only where its object is made.
	Final
)

// Protect vouches for a column of an object that the run has not made.
func (sp *Space) Protect(column term.Term, p Protection) {
	if column.Op() == term.OpField && sp.protected[column] < p {
		if sp.protected == nil {
			sp.protected = map[term.Term]Protection{}
		}
		sp.protected[column] = p
		clear(sp.reads)
	}
}

// sealedFrom reports whether a column is sealed, and another is what some pointer holds.
func (sp *Space) sealedFrom(column, other term.Term) bool {
	return other.Op() == term.OpApp && sp.protected[column] >= Sealed
}

// Exposed tells the columns that code outside the run could reach, if it were handed the addresses.
func (h *Heap) Exposed(addresses ...term.Term) func(column term.Term) bool {
	h = h.Clone()
	for _, address := range addresses {
		h.leak(address)
	}
	reach := h.reachFromLeaks()
	return func(column term.Term) bool {
		return !column.IsConst() || ObjectOf(column) < firstFresh || reach.everything || reach.objects[ObjectOf(column)]
	}
}
