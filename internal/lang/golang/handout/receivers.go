package handout

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// IsUsedOnlyIfSet reports whether a function does nothing with a parameter but test it, until it has found it not to be nil.
func IsUsedOnlyIfSet(param *ssa.Parameter) bool {
	var guarded []*ssa.BasicBlock
	for _, block := range param.Parent().Blocks {
		if next := blockIfSet(block, param); next != nil && len(next.Preds) == 1 {
			guarded = append(guarded, next)
		}
	}
	return query.All(*param.Referrers(), func(user ssa.Instruction) bool {
		switch user.(type) {
		case *ssa.DebugRef, *ssa.BinOp:
			return true
		}
		return slices.ContainsFunc(guarded, func(block *ssa.BasicBlock) bool { return block.Dominates(user.Block()) })
	})
}

// isTestedBefore reports whether an instruction runs only if a value has been found not to be nil.
func isTestedBefore(v ssa.Value, in ssa.Instruction) bool {
	for block := in.Block(); block != nil; block = block.Idom() {
		if len(block.Preds) == 1 && blockIfSet(block.Preds[0], v) == block {
			return true
		}
	}
	return false
}

// blockIfSet is where a block goes if it ends with a test of v against nil, and v is not. Otherwise it is nil.
func blockIfSet(block *ssa.BasicBlock, v ssa.Value) *ssa.BasicBlock {
	branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If)
	if !ok {
		return nil
	}
	test, ok := branch.Cond.(*ssa.BinOp)
	if !ok || test.X != v {
		return nil
	}
	if other, ok := test.Y.(*ssa.Const); !ok || !other.IsNil() {
		return nil
	} else if test.Op == token.NEQ {
		return block.Succs[0]
	}
	return block.Succs[1]
}

// ErrorBeside is the error that is returned together with a box that is made for one return statement, or nil.
func ErrorBeside(box *ssa.MakeInterface) ssa.Value {
	instrs := box.Block().Instrs
	exit, ok := instrs[len(instrs)-1].(*ssa.Return)
	if !ok || len(exit.Results) < 2 || exit.Results[len(exit.Results)-1].Type().String() != "error" {
		return nil
	}
	failure := exit.Results[len(exit.Results)-1]
	if load, ok := failure.(*ssa.UnOp); ok { // a function that defers keeps its results in variables
		for _, in := range slices.Backward(instrs) {
			if store, ok := in.(*ssa.Store); ok && store.Addr == load.X {
				return store.Val
			}
		}
	}
	return failure
}
