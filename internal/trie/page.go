package trie

// A page holds the values of the lowest two digits side by side, in place of a node that has
// filled up and its children. A large array then costs one miss of the processor's cache, not four.
type page[V comparable] [pageSize]V

const pageSize = fanout * fanout

func (n *node[V]) fillsPage() bool { return n.shift == stride && n.used == 1<<fanout-1 }

func (n *node[V]) makePage() {
	values := new(page[V])
	n.all(func(key uint64, value V) bool { values[key%pageSize] = value; return true })
	n.page, n.entries = values, nil
}

func (n *node[V]) keyAt(index int) uint64 { return n.base&^(pageSize-1) + uint64(index) }

// unpaged is a node with the same bindings as entries, which has no owner.
func (n *node[V]) unpaged() *node[V] {
	if n.page == nil {
		return n
	}
	plain := &node[V]{used: n.used, shift: stride, base: n.base, entries: make([]entry[V], fanout)}
	n.all(func(key uint64, value V) bool {
		e := &plain.entries[key/fanout%fanout]
		if e.child == nil {
			e.child = &node[V]{base: key}
		}
		e.child.used, e.child.entries = e.child.used|bitOf(key, 0), append(e.child.entries, entry[V]{key: key, value: value})
		return true
	})
	return plain
}
