package ir

import (
	"maps"
	"slices"
)

// LiveAt is Live for the place before an instruction.
func (b *Body) LiveAt(block *Block, index int) []Reg {
	live := map[Reg]bool{}
	for _, next := range block.Next {
		for _, reg := range next.Live {
			live[reg] = true
		}
	}
	for _, in := range slices.Backward(block.Instrs[index:]) {
		for _, reg := range in.Dst {
			delete(live, reg)
		}
		for _, arg := range in.Args {
			if !arg.IsConst() {
				live[arg.Reg] = true
			}
		}
	}
	if block.Handler != nil {
		for _, reg := range block.Handler.Live {
			if !slices.Contains(b.Caught, reg) {
				live[reg] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(live))
}

// findLive fills Block.Live by walking back from each use to the definitions that reach it.
func (b *Body) findLive() {
	type edge struct {
		from    *Block
		unwinds bool // taken from the middle of the block, so its definitions may not have run
	}
	predecessors := make([][]edge, len(b.Blocks))
	usedIn, definedIn := make([][]*Block, len(b.Regs)), make([][]*Block, len(b.Regs))
	last := func(blocks []*Block, block *Block) bool { return len(blocks) > 0 && blocks[len(blocks)-1] == block }
	for _, block := range b.Blocks {
		for _, next := range block.Next {
			predecessors[next.Index] = append(predecessors[next.Index], edge{block, false})
		}
		if h := block.Handler; h != nil {
			predecessors[h.Index] = append(predecessors[h.Index], edge{block, true})
		}
		for i := range block.Instrs {
			for _, arg := range block.Instrs[i].Args {
				if !arg.IsConst() && !last(definedIn[arg.Reg], block) && !last(usedIn[arg.Reg], block) {
					usedIn[arg.Reg] = append(usedIn[arg.Reg], block)
				}
			}
			for _, dst := range block.Instrs[i].Dst {
				if !last(definedIn[dst], block) {
					definedIn[dst] = append(definedIn[dst], block)
				}
			}
		}
	}
	caught := map[Reg]bool{}
	for _, r := range b.Caught {
		caught[r] = true
	}
	defines := make([]int, len(b.Blocks)) // one more than the register in hand, where the block defines it
	for r, work := range usedIn {
		for _, block := range definedIn[r] {
			defines[block.Index] = r + 1
		}
		for len(work) > 0 {
			block := work[len(work)-1]
			if work = work[:len(work)-1]; len(block.Live) > 0 && block.Live[len(block.Live)-1] == Reg(r) {
				continue
			}
			block.Live = append(block.Live, Reg(r))
			for _, e := range predecessors[block.Index] {
				if e.unwinds && !caught[Reg(r)] || !e.unwinds && defines[e.from.Index] != r+1 {
					work = append(work, e.from)
				}
			}
		}
	}
}
