package main

type node struct {
	key         uint32
	left, right *node
}

func (n *node) insert(key uint32) *node {
	switch {
	case n == nil:
		return &node{key: key}
	case key < n.key:
		n.left = n.left.insert(key)
	default:
		n.right = n.right.insert(key)
	}
	return n
}

func (n *node) height() int {
	if n == nil {
		return 0
	}
	return 1 + max(n.left.height(), n.right.height())
}

func main() {
	var root *node
	for i, key := 0, uint32(1); i < 40_000; i++ {
		key = key*1664525 + 1013904223
		root = root.insert(key)
	}
	println(root.height())
}
