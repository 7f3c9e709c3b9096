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

// Map is a value: assigning it makes a snapshot. The zero Map is empty.
type Map[V comparable] struct{ root *node[V] }

type node[V comparable] struct {
	owner   *Owner
	used    uint16
	entries []entry[V]
}

// An entry is a subtree or, when child is nil, one binding.
type entry[V comparable] struct {
	child *node[V]
	key   uint64
	value V
}

func (n *node[V]) slot(key uint64, shift uint) (index int, bit uint16) {
	bit = 1 << (key >> shift % fanout)
	return bits.OnesCount16(n.used & (bit - 1)), bit
}

// Empty reports whether the map has no binding.
func (m Map[V]) Empty() bool { return m.root == nil || m.root.used == 0 }

// Get returns the value bound to key.
func (m Map[V]) Get(key uint64) (value V, ok bool) {
	for n, shift := m.root, uint(0); n != nil; shift += stride {
		i, bit := n.slot(key, shift)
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
	link := &m.root
	for shift := uint(0); ; shift += stride {
		n := own(link, owner)
		i, bit := n.slot(key, shift)
		if n.used&bit == 0 {
			n.used |= bit
			n.entries = slices.Insert(n.entries, i, entry[V]{key: key, value: value})
			return
		}
		e := &n.entries[i]
		if e.child == nil {
			if e.key == key {
				e.value = value
				return
			}
			*e = entry[V]{child: e.asNode(owner, shift+stride)}
		}
		link = &e.child
	}
}

// Delete removes the binding of key.
func (m *Map[V]) Delete(owner *Owner, key uint64) {
	for link, shift := &m.root, uint(0); *link != nil; shift += stride {
		n := own(link, owner)
		i, bit := n.slot(key, shift)
		if n.used&bit == 0 {
			return
		}
		e := &n.entries[i]
		if e.child == nil && e.key == key {
			n.used &^= bit
			n.entries = slices.Delete(n.entries, i, i+1)
			return
		}
		link = &e.child
	}
}

func own[V comparable](link **node[V], owner *Owner) *node[V] {
	switch n := *link; {
	case n == nil:
		*link = &node[V]{owner: owner}
	case owner == nil || n.owner != owner:
		*link = &node[V]{owner: owner, used: n.used, entries: slices.Clone(n.entries)}
	}
	return *link
}

func (e entry[V]) asNode(owner *Owner, shift uint) *node[V] {
	if e.child != nil {
		return e.child
	}
	return &node[V]{owner: owner, used: 1 << (e.key >> shift % fanout), entries: []entry[V]{e}}
}

// All yields every binding, in an order that depends only on the keys.
func (m Map[V]) All(yield func(uint64, V) bool) { m.root.all(yield) }

func (n *node[V]) all(yield func(uint64, V) bool) bool {
	if n == nil {
		return true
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
	diff(a.root, b.root, 0, visit)
}

func diff[V comparable](a, b *node[V], shift uint, visit func(uint64, V, V)) {
	var missing V
	switch {
	case a == b:
		return
	case a == nil:
		b.all(func(k uint64, v V) bool { visit(k, missing, v); return true })
		return
	case b == nil:
		a.all(func(k uint64, v V) bool { visit(k, v, missing); return true })
		return
	}
	for rest, i, j := a.used|b.used, 0, 0; rest != 0; rest &= rest - 1 {
		bit, next := rest&-rest, shift+stride
		switch {
		case b.used&bit == 0:
			diff(a.entries[i].asNode(nil, next), nil, next, visit)
			i++
		case a.used&bit == 0:
			diff(nil, b.entries[j].asNode(nil, next), next, visit)
			j++
		default:
			x, y := &a.entries[i], &b.entries[j]
			if x.child != nil || y.child != nil || x.key != y.key {
				diff(x.asNode(nil, next), y.asNode(nil, next), next, visit)
			} else if x.value != y.value {
				visit(x.key, x.value, y.value)
			}
			i, j = i+1, j+1
		}
	}
}
