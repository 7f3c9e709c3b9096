// Package memory holds loops over slices, lists and trees.
package memory

type Node struct {
	Key  int
	Next *Node
}

type Tree struct {
	Key         int
	Left, Right *Tree
}

func assert(holds bool) {
	if !holds {
		panic("assertion")
	}
}

func Fill(s []int) {
	for i := range s {
		s[i] = 7
	}
	for _, v := range s {
		assert(v == 7)
	}
}

func Identity(s []int) {
	for i := range s {
		s[i] = i
	}
	for _, v := range s {
		s[v] = v
	}
}

func Largest(s []int) {
	best := 0
	for _, v := range s {
		if v > best {
			best = v
		}
	}
	for _, v := range s {
		assert(v <= best)
	}
}

func Validated(s []int) (sum int) {
	for _, v := range s {
		if v == 0 {
			return 0
		}
	}
	for _, v := range s {
		sum += 100 / v
	}
	return sum
}

func Filter(s []int) (sum int) {
	var kept []int
	for _, v := range s {
		if v > 0 {
			kept = append(kept, v)
		}
	}
	for _, v := range kept {
		sum += 100 / v
	}
	return sum
}

func Allocate(s []*Node) (sum int) {
	for i := range s {
		s[i] = &Node{}
	}
	for _, p := range s {
		sum += p.Key
	}
	return sum
}

func Mark(head *Node) {
	for p := head; p != nil; p = p.Next {
		p.Key = 1
	}
	for p := head; p != nil; p = p.Next {
		assert(p.Key == 1)
	}
}

func Append(n int) {
	head := &Node{Key: 1}
	tail := head
	for i := 0; i < n; i++ {
		tail.Next = &Node{Key: 1}
		tail = tail.Next
	}
	for p := head; p != nil; p = p.Next {
		assert(p.Key == 1)
	}
}

func Spine(root *Tree) {
	for t := root; t != nil; t = t.Left {
		t.Key = 0
	}
	for t := root; t != nil; t = t.Left {
		assert(t.Key == 0)
	}
}

func find(t *Tree, key int) *Tree {
	for t != nil && t.Key != key {
		if key < t.Key {
			t = t.Left
		} else {
			t = t.Right
		}
	}
	return t
}

func Twice(root *Tree, key int) int {
	if find(root, key) == nil {
		return 0
	}
	return find(root, key).Key
}

func Hops(p *Node) (sum int) {
	if p == nil || p.Next == nil {
		return 0
	}
	for {
		sum += p.Next.Key
		if p = p.Next; p.Next == nil {
			return sum
		}
	}
}
