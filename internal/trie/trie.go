// Package trie is a persistent map from integers, made for states that fork and
// merge: a copy is free, a run of writes by one owner mutates in place, and
// merging two descendants of one map costs only what they changed.
package trie

import (
	"math/bits"
	"slices"
)

const (
	stride = 4
	fanout = 1 << stride
)

// Owner marks the nodes that one writer may change in place. A writer takes a
// new Owner whenever its map is shared. The nil Owner always copies.
type Owner struct{ _ byte }

// Map is a value: assigning it makes a snapshot. The zero Map is empty, and no key may be bound to the zero value.
type Map[V comparable] struct{ root *node[V] }

// A node splits its keys by the digit at shift; their higher digits are those of base. So neighbouring keys, such as the rows of an array, share a node.
type node[V comparable] struct {
	owner   *Owner
	used    uint16
	shift   uint8
	base    uint64
	entries []entry[V]
	page    *page[V] // if not nil, there are no entries
}

// An entry is a subtree or, when child is nil, one binding.
type entry[V comparable] struct {
	child *node[V]
	key   uint64
	value V
}

func bitOf(key uint64, shift uint8) uint16 { return 1 << (key >> (shift % 64) % fanout) }

// parting is the shift of the highest digit in which two keys differ.
func parting(a, b uint64) uint8 { return uint8(bits.Len64(a^b|1)-1) &^ (stride - 1) }

func (n *node[V]) slot(key uint64) (index int, bit uint16) {
	bit = bitOf(key, n.shift)
	return bits.OnesCount16(n.used & (bit - 1)), bit
}

// Empty reports whether the map has no binding.
func (m Map[V]) Empty() bool { return m.root == nil || m.root.used == 0 }

// Get returns the value bound to key.
func (m Map[V]) Get(key uint64) (value V, ok bool) {
	for n := m.root; n != nil; {
		if n.page != nil {
			if n.base^key < pageSize {
				found := n.page[key%pageSize]
				return found, found != value
			}
			break
		}
		i, bit := n.slot(key)
		if n.used&bit == 0 {
			break
		}
		e := &n.entries[i]
		if e.child == nil && e.key == key {
			return e.value, true
		}
		n = e.child
	}
	return value, false
}

// Set binds key to value.
func (m *Map[V]) Set(owner *Owner, key uint64, value V) {
	if m.Empty() {
		m.root = &node[V]{owner: owner, base: key}
	}
	for link := &m.root; ; {
		if n := *link; (n.base^key)>>(n.shift%64) >= fanout {
			*link = above(owner, entry[V]{child: n}, key)
		} else if n.owner != owner || owner == nil {
			*link = n.copyFor(owner)
		}
		n := *link
		if n.page != nil {
			n.page[key%pageSize] = value
			return
		}
		i, bit := n.slot(key)
		if n.used&bit == 0 {
			n.used, n.entries = n.used|bit, slices.Insert(n.entries, i, entry[V]{key: key, value: value})
			if owner != nil && n.fillsPage() {
				n.makePage()
			}
			return
		}
		e := &n.entries[i]
		if e.child == nil {
			if e.key == key {
				e.value = value
				return
			}
			*e = entry[V]{child: above(owner, *e, key)}
		}
		link = &e.child
	}
}

// above makes a node that holds an entry, and has a free slot for a key.
func above[V comparable](owner *Owner, e entry[V], key uint64) *node[V] {
	shift := parting(e.someKey(), key)
	return &node[V]{owner, bitOf(e.someKey(), shift), shift, key, append(make([]entry[V], 0, 2), e), nil}
}

func (n *node[V]) copyFor(owner *Owner) *node[V] {
	if n.page != nil && owner != nil {
		return &node[V]{owner, n.used, n.shift, n.base, nil, new(*n.page)}
	}
	return &node[V]{owner, n.used, n.shift, n.base, slices.Clone(n.unpaged().entries), nil}
}

// Delete removes the binding of key.
func (m *Map[V]) Delete(owner *Owner, key uint64) {
	if m.root != nil {
		m.root = m.root.without(owner, key)
	}
}

func (n *node[V]) without(owner *Owner, key uint64) *node[V] {
	n = n.unpaged()
	i, bit := n.slot(key)
	if n.used&bit == 0 || n.entries[i].child == nil && n.entries[i].key != key {
		return n
	} else if n.owner != owner || owner == nil {
		n = n.copyFor(owner)
	}
	e := &n.entries[i]
	if e.child != nil {
		e.child = e.child.without(owner, key)
	}
	if e.child == nil || e.child.used == 0 {
		n.used, n.entries = n.used&^bit, slices.Delete(n.entries, i, i+1)
	}
	return n
}

// All yields every binding, in the order of the keys.
func (m Map[V]) All(yield func(uint64, V) bool) { m.root.all(yield) }

func (n *node[V]) all(yield func(uint64, V) bool) bool {
	if n == nil {
		return true
	}
	var missing V
	for i := 0; n.page != nil && i < pageSize; i++ {
		if n.page[i] != missing && !yield(n.keyAt(i), n.page[i]) {
			return false
		}
	}
	for i := range n.entries {
		if e := &n.entries[i]; e.child == nil && !yield(e.key, e.value) || !e.child.all(yield) {
			return false
		}
	}
	return true
}

// Diff visits each key that a and b bind differently, skipping what they
// share. The zero value stands for a missing binding.
func Diff[V comparable](a, b Map[V], visit func(key uint64, inA, inB V)) {
	if a.root != b.root {
		diff(a.asEntries(), b.asEntries(), visit)
	}
}

func (m Map[V]) asEntries() []entry[V] {
	if m.Empty() {
		return nil
	}
	return []entry[V]{{child: m.root}}
}

// diff takes lists of at most one entry.
func diff[V comparable](a, b []entry[V], visit func(uint64, V, V)) {
	var missing V
	switch {
	case len(b) == 0:
		(&node[V]{entries: a}).all(func(k uint64, v V) bool { visit(k, v, missing); return true })
		return
	case len(a) == 0:
		(&node[V]{entries: b}).all(func(k uint64, v V) bool { visit(k, missing, v); return true })
		return
	case a[0].child == b[0].child && (a[0].child != nil || a[0].key == b[0].key):
		if a[0].value != b[0].value {
			visit(a[0].key, a[0].value, b[0].value)
		}
		return
	}
	if x, y := a[0].child, b[0].child; x != nil && y != nil && x.page != nil && y.page != nil && x.base^y.base < pageSize {
		for i, value := range x.page {
			if value != y.page[i] {
				visit(x.keyAt(i), value, y.page[i])
			}
		}
		return
	}
	shift := parting(a[0].someKey(), b[0].someKey())
	for _, n := range [2]*node[V]{a[0].child, b[0].child} {
		if n != nil {
			shift = max(shift, n.shift)
		}
	}
	inA, a := splitAt(a, shift)
	inB, b := splitAt(b, shift)
	for rest := inA | inB; rest != 0; rest &= rest - 1 {
		i, j := bits.OnesCount16(inA&rest&-rest), bits.OnesCount16(inB&rest&-rest)
		diff(a[:i], b[:j], visit)
		a, b = a[i:], b[j:]
	}
}

func (e *entry[V]) someKey() uint64 {
	if e.child != nil {
		return e.child.base
	}
	return e.key
}

// splitAt gives what a node at some shift would have in place of one entry.
func splitAt[V comparable](one []entry[V], shift uint8) (used uint16, entries []entry[V]) {
	if n := one[0].child; n != nil && n.shift == shift {
		return n.used, n.unpaged().entries
	}
	return bitOf(one[0].someKey(), shift), one
}
