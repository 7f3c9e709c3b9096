package equations

import (
	"fmt"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// call is an edge of the call graph, and the variables that its caller needs afterwards.
type call struct {
	caller, callee *ir.Func
	write          *Write
	live           []*Variable
}

// stopped describes what follows from an instruction that has ended a definite heap.
func (b *builder) stopped(fn *ir.Func, exit exec.Exit) (cases []Case) {
	in, at := &exit.At.Block.Instrs[exit.At.Index], fn.Position
	if in.Position != nil {
		at = *in.Position
	}
	operands := exit.Operands(in)
	switch what := obstacle(in); {
	case what != "":
		return []Case{{term.True, b.unmodelled(what, at)}}
	case in.Kind == ir.Call:
		return []Case{{term.True, b.call(fn, exit, in.Func, operands, at)}}
	case in.Kind == ir.Mismatch:
		return []Case{{term.True, b.call(fn, exit, b.mismatch(in.Region), operands, at)}}
	}
	selector := exit.Path.Simplify(operands[0])
	for _, leaf := range term.Leaves(selector) {
		guard := term.Selects(selector, leaf)
		if !leaf.IsConst() {
			cases = append(cases, Case{guard, b.unmodelled("a call whose target is not fixed", at)})
		} else if callee, first := b.machine.Callee(in, leaf.Uint()); callee != nil && len(callee.Params) == len(operands)-first {
			cases = append(cases, Case{guard, b.call(fn, exit, callee, operands[first:], at)})
		}
	}
	return cases
}

// call passes the arguments, runs the callee, and goes on after the instruction.
func (b *builder) call(fn *ir.Func, exit exec.Exit, callee *ir.Func, args []term.Term, at ir.Position) Heap {
	after := start{exec.Point{Block: exit.At.Block, Index: exit.At.Index + 1}, fn}
	results := exit.At.Block.Instrs[exit.At.Index].Dst
	kept := b.carry(fn, exit, slices.DeleteFunc(after.Block.LiveAt(after.Index), func(reg ir.Reg) bool { return slices.Contains(results, reg) }))
	c := call{caller: fn, callee: callee, write: &Write{Heap: b.entry(callee)}}
	for _, a := range kept {
		c.live = append(c.live, a.Variable)
	}
	b.calls = append(b.calls, c)
	params := b.params(callee, register)
	if callee == fn { // the parameters still hold what the caller needs
		staged := b.params(fn, argument)
		cells := make([]term.Term, len(staged))
		for i, v := range staged {
			cells[i] = v.Cell
		}
		c.write.Heap, params = compose(b.newDefinite(assign(params, cells), &heap.Effect{}), c.write.Heap), staged
	}
	rest := b.symbol(after, fmt.Sprint(fn.Short(), ":", at.Line, " after ", callee.Short()))
	return compose(b.definite(exit, append(kept, assign(params, args)...)), c.write, rest)
}

// findRecursion marks the functions that can call themselves, and has their variables kept where they do.
func (b *builder) findRecursion() {
	callees := map[*ir.Func][]*ir.Func{}
	for _, c := range b.calls {
		callees[c.caller] = append(callees[c.caller], c.callee)
	}
	for _, c := range b.calls {
		reached := map[*ir.Func]bool{}
		for work := []*ir.Func{c.callee}; len(work) > 0; work = work[1:] {
			if !reached[work[0]] {
				reached[work[0]], work = true, append(work, callees[work[0]]...)
			}
		}
		if reached[c.caller] {
			c.write.Kept, b.entry(c.callee).Recursive = c.live, true
		}
	}
}
