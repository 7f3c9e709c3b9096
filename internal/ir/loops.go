package ir

import (
	"math"
	"slices"
)

func (b *Block) successors() []*Block {
	if b.Handler == nil {
		return b.Next
	}
	return append([]*Block{b.Handler}, b.Next...)
}

func reversePostorder(entry *Block) []*Block {
	var order []*Block
	seen := map[*Block]bool{}
	var visit func(*Block)
	visit = func(b *Block) {
		if seen[b] {
			return
		}
		seen[b] = true
		if b.Handler != nil {
			visit(b.Handler)
		}
		for _, next := range slices.Backward(b.Next) {
			visit(next)
		}
		order = append(order, b)
	}
	visit(entry)
	slices.Reverse(order)
	return order
}

func (b *Body) analyse() {
	b.Blocks = nest(nil, b.Blocks, nil)
	for i, block := range b.Blocks {
		block.Index = i
	}
	for _, block := range b.Blocks {
		block.Instrs = slices.Clone(block.Instrs) // bodies stay, so their spare room would too
		block.Live, block.Steps = []Reg{}, b.steps(block)
	}
	b.findLive()
	b.markRegisters()
}

// nest appends the blocks so that every edge points forward, except edges to the head of an
// enclosing loop. Each strongly connected component is a loop, and is nested again without its head.
func nest(order, blocks []*Block, parent *Loop) []*Block {
	for _, component := range components(blocks) {
		head := component[0]
		if len(component) == 1 && !slices.Contains(head.successors(), head) {
			head.Loop, order = parent, append(order, head)
			continue
		}
		loop := &Loop{Head: len(order), Parent: parent, Position: firstPosition(component)}
		head.Loop = loop
		order = nest(append(order, head), component[1:], loop)
		loop.End = len(order)
	}
	return order
}

func firstPosition(blocks []*Block) (first Position) {
	for _, b := range blocks {
		for _, in := range b.Instrs {
			if p := in.Position; p != nil && (first.Line == 0 || p.Line < first.Line) {
				first = *p
			}
		}
	}
	return first
}

// components is Tarjan's algorithm. They come in topological order, each sorted by Index.
func components(blocks []*Block) [][]*Block {
	const unvisited, finished = 0, 1 << 30
	number := make(map[*Block]int, len(blocks))
	for _, b := range blocks {
		number[b] = unvisited
	}
	var all [][]*Block
	var stack []*Block
	var visit func(*Block) int
	visit = func(b *Block) int {
		if n, inside := number[b]; !inside {
			return finished
		} else if n != unvisited {
			return n
		}
		stack = append(stack, b)
		own := len(stack)
		number[b] = own
		low := own
		for _, next := range slices.Backward(b.successors()) {
			low = min(low, visit(next))
		}
		if low < own {
			return low
		}
		component := slices.Clone(stack[own-1:])
		stack = stack[:own-1]
		for _, member := range component {
			number[member] = finished
		}
		slices.SortFunc(component, func(x, y *Block) int { return x.Index - y.Index })
		all = append(all, component)
		return finished
	}
	for _, b := range blocks {
		visit(b)
	}
	slices.Reverse(all)
	return all
}

// FirstLoop is the first line on which a loop starts, or math.MaxInt.
func (b *Body) FirstLoop() int {
	line := math.MaxInt
	for _, block := range b.Blocks {
		if block.IsHead() {
			line = min(line, block.Loop.Position.Line)
		}
	}
	return line
}
