package cache

import "sync"

// memo computes each value once, whichever goroutine asks first.
type memo[K comparable, V any] struct{ values sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	once, ok := m.values.Load(key)
	if !ok {
		once, _ = m.values.LoadOrStore(key, sync.OnceValue(compute))
	}
	return once.(func() V)()
}

// numbering numbers things in the order in which it meets them.
type numbering[T comparable] struct {
	list    []T
	numbers map[T]int
}

func (n *numbering[T]) number(item T) int {
	number, ok := n.numbers[item]
	if !ok {
		if n.numbers == nil {
			n.numbers = map[T]int{}
		}
		number = len(n.list)
		n.numbers[item], n.list = number, append(n.list, item)
	}
	return number
}
