package object

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
)

// The reasons for which a writer's call is skipped.
const (
	// mayUse is a call out like any other.
	mayUse = "a large function"
	// leavesAlone needs no object to be valid, and changes none.
	leavesAlone = "a large function that uses no object of the class"
)

// What is small enough to be run, and to be searched for uses of the class, in instructions.
const maxInlined, maxSearched = 1200, 6000

// skips says why a writer need not run a callee, or is empty. Most facts follow from the writer's own checks.
func (in *inference) skips(fn *ir.Func) string {
	writer := slices.IndexFunc(in.Writers, func(w *Writer) bool { return w.Func == fn })
	if fn.Hidden && in.Bulky != nil && in.Bulky(fn) {
		return mayUse
	} else if isPlumbing(fn) || slices.Contains(in.Parts, fn) || writer >= 0 && in.inContext[in.Writers[writer]] {
		return ""
	}
	why, known := in.skipped[fn]
	if known {
		return why
	}
	repeats := func(block *ir.Block, instr *ir.Instr) bool { return block.IsHead() && writer < 0 || instr.Func == fn }
	if in.search(fn, maxInlined, isPlumbing, repeats) {
		if why = leavesAlone; in.search(fn, maxSearched, func(*ir.Func) bool { return false }, in.usesClass) {
			why = mayUse
		}
	}
	in.skipped[fn] = why
	return why
}

// isPlumbing reports whether the front end has made a function cheap to run.
func isPlumbing(fn *ir.Func) bool { return fn.Hidden || fn.Contract != nil || fn.Unroll }

// search reports whether a function and its callees have a wanted instruction, or too many to tell.
func (in *inference) search(fn *ir.Func, limit int, omit func(*ir.Func) bool, wanted func(*ir.Block, *ir.Instr) bool) bool {
	for work, seen := []*ir.Func{fn}, map[*ir.Func]bool{fn: true}; len(work) > 0; work = work[1:] {
		in.Uses.Note(exec.Use{Kind: exec.Entered, Func: work[0]})
		for _, block := range work[0].Body().Blocks {
			in.budget.Spend(smt.Effort(len(block.Instrs) / 4))
			for i := range block.Instrs {
				instr := &block.Instrs[i]
				if limit--; limit < 0 || wanted(block, instr) {
					return true
				} else if instr.Kind == ir.Call && !seen[instr.Func] && !omit(instr.Func) {
					seen[instr.Func], work = true, append(work, instr.Func)
				}
			}
		}
	}
	return false
}

// usesClass errs towards true.
func (in *inference) usesClass(_ *ir.Block, instr *ir.Instr) bool {
	switch instr.Kind {
	case ir.CallValue, ir.Invoke, ir.Dispatch, ir.Hole, ir.Clobber, ir.Opaque:
		return true
	case ir.Object:
		return instr.Text == in.Name
	case ir.Field:
		return slices.ContainsFunc(in.Words, func(w Word) bool { return w.Field == instr.Field })
	case ir.Store, ir.Copy, ir.Clear: // a constant address has lost its field
		return instr.Args[0].IsConst()
	}
	return false
}
