package explain

import (
	"slices"

	"cosym/internal/ir"
)

// Flow is a control-flow graph in terms of the source. The entry comes first, and an edge to an earlier block closes a loop.
type Flow []FlowBlock

// FlowBlock is some lines that run in a row.
type FlowBlock struct {
	Lines []ir.Position
	// Next has the block after it, or the two that its condition chooses between.
	Next []int
	// Handler is the block to which a failure in it unwinds, or 0.
	Handler int
	// End is how it leaves the function, if it does.
	End string
}

var flowEnds = map[ir.Kind]string{ir.Return: "return", ir.Throw: "fail", ir.Rethrow: "unwind", ir.Halt: "halt"}

// flowOf leaves out the blocks that only pass control on, and joins those that always run in a row.
func flowOf(fn *ir.Func) (flow Flow) {
	body := fn.Body()
	lines := func(b *ir.Block) (at []ir.Position) {
		for _, in := range b.Instrs {
			if in.Position != nil && in.Position != &fn.Position && in.Position.Line > 0 && in.Kind != ir.Jump && in.Kind != ir.Move {
				at = append(at, *in.Position)
			}
		}
		return at
	}
	skip := func(b *ir.Block) *ir.Block {
		for len(b.Next) == 1 && b.Next[0].Index > b.Index && lines(b) == nil {
			b = b.Next[0]
		}
		return b
	}
	entry := skip(body.Blocks[0])
	ways := map[*ir.Block]int{entry: 2} // into each block; two keep it apart from those before it
	for _, b := range body.Blocks {
		if skip(b) != b {
			continue
		}
		for _, next := range b.Next {
			ways[skip(next)] += len(b.Next)
		}
		if b.Handler != nil {
			ways[skip(b.Handler)] += 2
		}
	}
	heads := slices.DeleteFunc(slices.Clone(body.Blocks), func(b *ir.Block) bool { return ways[b] < 2 })
	for _, b := range heads {
		block := FlowBlock{Lines: lines(b)}
		for {
			if b.Handler != nil {
				block.Handler = slices.Index(heads, skip(b.Handler))
			}
			if len(b.Next) != 1 || ways[skip(b.Next[0])] > 1 {
				break
			}
			b = skip(b.Next[0])
			block.Lines = append(block.Lines, lines(b)...)
		}
		for _, next := range b.Next {
			block.Next = append(block.Next, slices.Index(heads, skip(next)))
		}
		block.Lines = slices.CompactFunc(block.Lines, func(p, q ir.Position) bool { return p.File == q.File && p.Line == q.Line })
		block.End = flowEnds[b.Instrs[len(b.Instrs)-1].Kind]
		flow = append(flow, block)
	}
	return flow
}
