package cover

import (
	"cmp"
	"slices"
	"sync"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// function is one of the unit's. The instances of a generic one share it.
type function struct {
	*ir.Func
	branches []*branch
	// results is the first of the features of its results.
	results feature
}

// branch is one that the source has.
type branch struct {
	in *function
	ir.Condition
	// first is the first of its features.
	first feature
}

// body is the code of a function, or of one instance.
type body struct {
	*function
	byBlock []test
}

// test is what ends a block. Its branch is nil if that is not the source's.
type test struct {
	*branch
	// less is the comparison that decides it, if it is one of order.
	less *ir.Instr
}

// index numbers the features of a unit.
type index struct {
	functions []*function
	byCode    map[*ir.Func]*function
	// at finds the function of another instance. It has nil where several share a position, as overloads may.
	at map[ir.Position]*function
	// owners has the function of each feature.
	owners []*function
	bodies sync.Map // an *ir.Func to its *body, which is nil for foreign code
}

func newIndex(code []*ir.Func, copies map[*ir.Func]*ir.Func) *index {
	x := &index{byCode: map[*ir.Func]*function{}, at: map[ir.Position]*function{}}
	for _, fn := range code {
		guarded(func() {
			if blocks := sourceBranches(fn); x.byCode[fn] == nil && !fn.Hidden {
				f := &function{Func: fn}
				f.results = x.reserve(f, perFunction)
				for _, block := range blocks {
					f.branches = append(f.branches, &branch{f, conditionOf(last(block)), x.reserve(f, perBranch)})
				}
				x.functions, x.byCode[fn] = append(x.functions, f), f
				if _, taken := x.at[fn.Position]; taken {
					f = nil
				}
				x.at[fn.Position] = f
			}
		})
	}
	for other, fn := range copies {
		x.byCode[other] = x.byCode[fn]
	}
	return x
}

func (x *index) reserve(f *function, count int) feature {
	x.owners = append(x.owners, slices.Repeat([]*function{f}, count)...)
	return feature(len(x.owners) - count)
}

func last(block *ir.Block) *ir.Instr { return &block.Instrs[len(block.Instrs)-1] }

func conditionOf(in *ir.Instr) ir.Condition {
	if in.Condition == nil {
		return ir.Condition{Position: *in.Position}
	}
	return *in.Condition
}

func sourceBranches(fn *ir.Func) (blocks []*ir.Block) {
	for _, block := range fn.Body().Blocks {
		if in := last(block); in.InSource && in.Position != nil && !in.Args[0].IsConst() {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func (x *index) lookUp(fn *ir.Func) *function { return cmp.Or(x.byCode[fn], x.at[fn.Position]) }

func (x *index) bodyOf(fn *ir.Func) *body {
	if known, ok := x.bodies.Load(fn); ok {
		return known.(*body)
	}
	var b *body
	if f := x.lookUp(fn); f != nil && !fn.Hidden {
		if blocks := sourceBranches(fn); len(blocks) == len(f.branches) {
			b = &body{f, make([]test, len(fn.Body().Blocks))}
			for i, block := range blocks {
				b.byBlock[block.Index] = test{f.branches[i], comparisonIn(block)}
			}
		}
	}
	x.bodies.Store(fn, b)
	return b
}

func comparisonIn(block *ir.Block) *ir.Instr {
	cond := last(block).Args[0].Reg
	for i := len(block.Instrs) - 2; i >= 0; i-- {
		switch in := &block.Instrs[i]; {
		case in.Kind != ir.Compute: // it may have changed an operand
			return nil
		case in.Dst[0] != cond:
		case in.Op == term.OpSLt || in.Op == term.OpULt:
			return in
		case in.Op == term.OpNot && !in.Args[0].IsConst():
			cond = in.Args[0].Reg
		default:
			return nil
		}
	}
	return nil
}
