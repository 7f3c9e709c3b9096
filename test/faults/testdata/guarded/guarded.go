// Package guarded has a method that is safe only by its type's invariant.
package guarded

type Window struct {
	items       []int
	first, size int
}

func New(items []int) *Window { return &Window{items: items, size: len(items)} }

func (w *Window) Shrink(n int) {
	if 0 <= n && n <= w.size/3 {
		w.first, w.size = w.first+2*n, w.size-3*n
	}
}

func (w *Window) Last() int {
	if w.size == 0 {
		return 0
	}
	return w.items[w.first+w.size-1]
}
