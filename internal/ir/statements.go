package ir

import (
	"slices"

	"cosym/internal/term"
)

// ByStatements is f with marks, at which a tree records the state: where a block or a line starts, and before a jump or a return.
// A mark has a Position only if a statement follows it.
func ByStatements(f *Func) *Func {
	var line int // of the block's last mark
	return f.variant(func(b *Builder, _ *Block, i int, in Instr) {
		at, now := in.Position, 0
		if at == &f.Position || in.Kind == Jump {
			at = nil
		} else if at != nil {
			now = at.Line
		}
		if i == 0 {
			line = -1
		}
		if in.Kind != Claim && (now != line || in.Kind == Return) {
			line, b.Position = now, at
			b.Emit(Instr{Kind: Assume, Func: f, Args: []Value{Constant(term.True)}})
		}
		b.Block.Instrs = append(b.Block.Instrs, in)
	}, nil)
}

// TestsClaim reports whether a branch only spares a proof the check of an invariant.
func (b *Body) TestsClaim(branch *Instr) bool {
	return slices.ContainsFunc(b.Blocks, func(block *Block) bool {
		return slices.ContainsFunc(block.Instrs, func(in Instr) bool { return in.Kind == Claim && branch.Args[0] == Value{Reg: in.Dst[0]} })
	})
}

// IsMark reports whether the instruction is one that ByStatements adds.
func (in *Instr) IsMark() bool { return in.Kind == Assume && in.Func != nil }
