package equations

import (
	"fmt"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// call is the Write around a callee, and the variables that its caller needs afterwards.
type call struct {
	caller *ir.Func
	write  *Write
	live   []*Variable
}

// stopped describes what follows from an instruction that has ended a definite heap.
func (b *builder) stopped(from exec.Start, exit exec.Exit) Heap {
	fn, block, in := from.Func, exit.At.Block, exit.Instr()
	at := fn.PositionOf(in)
	if what := b.obstacle(in); what != "" {
		b.Unmodelled = append(b.Unmodelled, &Unmodelled{What: what, Position: at})
		return b.Unmodelled[len(b.Unmodelled)-1]
	}
	operands, after := exit.Operands(), from
	after.Point = exec.Point{Block: block, Index: exit.At.Index + 1}
	kept := b.carry(fn, exit, slices.DeleteFunc(fn.Body().LiveAt(block, after.Index), func(reg ir.Reg) bool {
		return slices.Contains(in.Dst, reg) && (block.Handler == nil || !slices.Contains(block.Handler.Live, reg))
	}))
	if in.Kind == ir.Rethrow {
		return compose(b.definite(exit.Heap, append(kept, assign(b.passing(exception, operands), operands)...)), b.unwind(from, block))
	}
	guarded := from.Guarded || block.Handler != nil
	passed, callee, name := b.callee(fn, in, operands, guarded, at)
	c := call{caller: fn, write: &Write{Heap: callee}}
	for _, a := range kept {
		c.live = append(c.live, a.Variable)
	}
	if b.shapeOf(fn).readsContext {
		c.live = append(c.live, b.context(fn))
	}
	b.calls = append(b.calls, c)
	name = fmt.Sprint(fn.Short(), ":", at.Line, " after ", name)
	rest := b.symbol(after, name)
	if guarded {
		rest = b.unlessThrown(rest, b.unwind(from, block))
	}
	return compose(b.definite(exit.Heap, append(kept, passed...)), c.write, rest)
}

// callee is what an instruction runs, and the assignments that hand it the operands.
func (b *builder) callee(caller *ir.Func, in *ir.Instr, operands []term.Term, guarded bool, at ir.Position) (passed []Assignment, h Heap, name string) {
	var fn *ir.Func // nil unless the target is known
	var first int
	switch {
	case in.Kind == ir.Call:
		fn = in.Func
	case in.Kind == ir.Mismatch:
		fn = b.mismatch(in.Region)
	case in.Kind.Calls() && operands[0].IsConst():
		fn, first = b.pieces.Callee(in, operands[0].Uint())
	}
	if fn != nil && fn != caller {
		return b.pass(fn, in, operands[first:]), b.entry(fn, guarded), fn.Short()
	}
	// The operands wait apart, since the callee's parameters may still hold what the caller needs.
	staged := b.passing(argument, operands)
	if passed = assign(staged, operands); fn == nil {
		d := b.dispatch(in, cells(staged), guarded, at)
		return passed, d, d.Name
	}
	return passed, compose(b.definite(nil, b.pass(fn, in, cells(staged)[first:])), b.entry(fn, guarded)), fn.Short()
}

func (b *builder) pass(callee *ir.Func, in *ir.Instr, args []term.Term) []Assignment {
	context := term.Nil
	if in.WithContext {
		context = args[len(args)-1]
	}
	return append(assign(b.params(callee), args), b.passContext(callee, context)...)
}

func (b *builder) passContext(callee *ir.Func, context term.Term) []Assignment {
	if !b.shapeOf(callee).readsContext {
		return nil
	}
	return []Assignment{{b.context(callee), context}}
}

// findRecursion marks the functions that can call themselves, and has their variables kept where they do.
func (b *builder) findRecursion() {
	for _, c := range b.calls {
		if reaches(c.write.Heap, func(s *Symbol) bool { return s.Func == c.caller }) {
			c.write.Kept = c.live
		}
	}
	for at, symbol := range b.symbols {
		if at.Index == 0 && at.Block.Index == 0 && reaches(symbol.Body, func(s *Symbol) bool { return s == symbol }) {
			symbol.Recursive = true
		}
	}
}

// reaches reports whether reducing a heap may come to a wanted symbol.
func reaches(from Heap, wanted func(*Symbol) bool) bool {
	seen := map[*Symbol]bool{}
	for work := []Heap{from}; len(work) > 0; work = work[1:] {
		switch h := work[0].(type) {
		case Composition:
			work = append(work, h...)
		case *Write:
			work = append(work, h.Heap)
		case *Merge:
			for _, c := range h.Cases {
				work = append(work, c.Heap)
			}
		case *Symbol:
			if wanted(h) {
				return true
			} else if !seen[h] {
				seen[h], work = true, append(work, h.Body)
			}
		}
	}
	return false
}
