package objects

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Schedule lists, for each block of a function, the instructions that the compiled program runs there, in its order.
// That is not the order of go/ssa, which also computes operands that Go does not.
type Schedule func(*ssa.Function) [][]ssa.Instruction

// timeline tells which instructions run before which.
type timeline struct {
	schedule Schedule
	places   map[*ssa.Function]map[ssa.Instruction]place
}

// place is where an instruction runs. It is zero for one that never does.
type place struct {
	block  *ssa.BasicBlock
	instrs []ssa.Instruction
	index  int
}

func (t *timeline) placeOf(in ssa.Instruction) place {
	fn := in.Parent()
	if t.places[fn] == nil {
		t.places[fn] = map[ssa.Instruction]place{}
		for b, instrs := range t.schedule(fn) {
			for i, in := range instrs {
				t.places[fn][in] = place{fn.Blocks[b], instrs, i}
			}
		}
	}
	return t.places[fn][in]
}

// precedes reports whether a has run whenever b does.
func (t *timeline) precedes(a, b ssa.Instruction) bool {
	first, second := t.placeOf(a), t.placeOf(b)
	if first.block == second.block {
		return first.index < second.index
	}
	return first.block != nil && second.block != nil && first.block.Dominates(second.block)
}

// isQuiet reports whether two instructions run in one block, with no store or call between them.
func (t *timeline) isQuiet(a, b ssa.Instruction) bool {
	first, second := t.placeOf(a), t.placeOf(b)
	if first.block == nil || first.block != second.block {
		return false
	}
	return !slices.ContainsFunc(first.instrs[min(first.index, second.index):max(first.index, second.index)], func(in ssa.Instruction) bool {
		_, stores := in.(*ssa.Store)
		_, calls := in.(ssa.CallInstruction)
		return stores || calls && builtinName(in) != "len"
	})
}
