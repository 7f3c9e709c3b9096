// Package paper has the examples of the paper on memoization trees.
package paper

func P(x, y int) int {
	if x > y {
		x--
	} else {
		y++
	}
	if x == y {
		return x
	}
	return y
}

func Q(a, b int) int {
	if a > b {
		return P(a+1, b-10)
	}
	return P(b+1, a-10)
}

type Node struct {
	Elem int
	Next *Node
}

func (n *Node) SwapNode() *Node {
	if n.Next != nil {
		if n.Elem > n.Next.Elem {
			t := n.Next
			n.Next = t.Next
			t.Next = n
			return t
		}
	}
	return nil
}

func CallSwapNode(n *Node) *Node { return (&Node{Next: n}).SwapNode() }
