package ir

import (
	"cmp"
	"slices"

	"cosym/internal/term"
)

// Weakened is f for a proof that forgets, after each of its assertions, all but that it holds. Paths end
// at an assertion, and others start behind it from any state that it allows, so one on each cycle leaves no loop.
func Weakened(f *Func) *Func {
	var start *Block
	return f.variant(func(b *Builder, block *Block, i int, in Instr) {
		if b.Block.Instrs = append(b.Block.Instrs, in); in.Kind != Check || in.Site.Failure != Assertion || i == 0 {
			return
		}
		if call := block.Instrs[i-1]; call.Kind == Call && slices.Equal(call.Dst, Regs(in.Args)) {
			b.End(Instr{Kind: Halt})
			start = b.restart(cmp.Or(start, b.Body.Blocks[0]), f.Body().LiveAt(block, i-1), call)
		}
	}, func(b *Builder) *Block { return cmp.Or(start, b.Body.Blocks[0]) })
}

// variant is a function with the blocks of f, after an empty one. It has copy write each instruction, and start tell where paths enter f.
func (f *Func) variant(copy func(b *Builder, block *Block, i int, in Instr), start func(*Builder) *Block) *Func {
	variant := &Func{Name: f.Name, Unit: f.Unit, Position: f.Position, Params: f.Params, Results: f.Results, Unroll: f.Unroll}
	variant.Lower = func() *Body {
		old := f.Body()
		b := &Builder{Body: &Body{Regs: slices.Clone(old.Regs), Caught: old.Caught}}
		first, copies := b.NewBlock(), map[*Block]*Block{}
		for _, block := range old.Blocks {
			copies[block] = b.NewBlock()
		}
		for _, block := range old.Blocks {
			b.Block, b.Handler = copies[block], copies[block.Handler]
			b.Block.Handler = b.Handler
			for i, in := range block.Instrs {
				copy(b, block, i, in)
			}
			for _, next := range block.Next {
				b.Block.Next = append(b.Block.Next, copies[next])
			}
		}
		if b.Block = first; start != nil {
			b.Block = start(b)
		}
		b.Jump(copies[old.Blocks[0]])
		return b.Finish()
	}
	return variant
}

// restart lets paths go from start to a new block, in a state of which only a predicate is known. The others go to the block returned.
func (b *Builder) restart(start *Block, live []Reg, predicate Instr) (others *Block) {
	behind, others := b.NewBlock(), &Block{}
	b.Block = start
	b.Branch(b.Choose(Plain(term.Bool), Constant(term.False)), behind, others)
	b.Block = behind
	for _, reg := range live {
		b.Emit(Instr{Kind: Choose, Dst: []Reg{reg}, Args: []Value{Constant(b.Body.Regs[reg].Zero())}})
	}
	b.Emit(Instr{Kind: Clobber})
	b.Suppose(Clause{Func: predicate.Func, Args: predicate.Args})
	return others
}
