// Package ring is a queue of bounded size.
package ring

// Ring holds N items, which start at Items[Head] and wrap around.
type Ring struct {
	Items   []byte
	Head, N int
}

// Valid reports whether the fields describe a ring.
func (r *Ring) Valid() bool {
	return 0 <= r.Head && r.Head < len(r.Items) && 0 <= r.N && r.N <= len(r.Items)
}

// slot is where the item with k others before it is kept.
func slot(head, k, size int) int {
	if head+k >= size {
		return head + k - size
	}
	return head + k
}

func (r *Ring) at(k int) byte { return r.Items[slot(r.Head, k, len(r.Items))] }

// New makes an empty ring.
//
//cosym:requires 0 < size && size <= 1<<20
//cosym:ensures result.Valid() && result.N == 0 && len(result.Items) == size
func New(size int) *Ring { return &Ring{Items: make([]byte, size)} }

// Push adds an item behind the others.
//
//cosym:requires r.Valid() && r.N < len(r.Items)
//cosym:ensures r.Valid() && r.N == old(r.N)+1 && r.at(r.N-1) == item
//cosym:ensures forall(k, 0, r.N-1, r.at(k) == old(r.Items)[slot(old(r.Head), k, len(r.Items))])
func (r *Ring) Push(item byte) {
	r.Items[slot(r.Head, r.N, len(r.Items))] = item
	r.N++
}

// Pop removes the oldest item.
//
//cosym:requires r.Valid() && r.N > 0
//cosym:ensures r.Valid() && r.N == old(r.N)-1 && result == old(r.at(0))
//cosym:ensures forall(k, 0, r.N, r.at(k) == old(r.Items)[slot(old(r.Head), k+1, len(r.Items))])
func (r *Ring) Pop() byte {
	item := r.at(0)
	r.Head = slot(r.Head, 1, len(r.Items))
	r.N--
	return item
}
