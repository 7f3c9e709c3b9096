package facts

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// Limits on the work for one loop.
const (
	maxUnrolled = 12
	maxPasses   = 10
)

// runLoop runs a loop until no state comes back to its head.
func (f *frame) runLoop(loop *ir.Loop) {
	head := f.body.Blocks[loop.Head]
	f.runBlocks(loop) // states that enter in the middle
	// A model mostly loops over the few operands of one call.
	for pass := 0; f.depth > 0 && pass < maxUnrolled && len(f.pending[loop.Head]) > 0 && !f.exhausted; pass++ {
		f.forked = false
		f.runBlock(head, f.take(head, f.stateLimit()))
		forked := f.forked
		if f.runBlocks(loop); forked {
			break
		}
	}
	if entering := f.take(head, 1); len(entering) > 0 {
		f.cut(loop, entering[0])
	}
}

// cut runs the body from a state that stands for every pass. It guesses what all passes have in common,
// and starts again without each guess that a pass breaks. What the last attempt has sent on and recorded stays.
func (f *frame) cut(loop *ir.Loop, entry *state) {
	head := f.body.Blocks[loop.Head]
	g := f.newGuess(loop, entry)
	before := f.checkpoint()
	for pass := 0; !f.exhausted; pass++ {
		if pass == maxPasses {
			g.giveUp()
		}
		escaped := f.countEscaped(before.objects)
		f.runBlock(head, []*state{g.head()})
		f.runBlocks(loop)
		back := f.pending[loop.Head]
		f.pending[loop.Head] = nil
		if !g.learn(back, pass) && f.countEscaped(before.objects) == escaped {
			return
		}
		f.rollBack(before)
	}
}

// checkpoint is how much a frame had sent and recorded.
type checkpoint struct {
	pending                           []int
	returns, events, onPanic, objects int
}

func (f *frame) checkpoint() checkpoint {
	f.spend(len(f.pending) / 16)
	c := checkpoint{make([]int, len(f.pending)), len(f.returns), len(f.events), len(f.onPanic), len(f.objects)}
	for i, states := range f.pending {
		c.pending[i] = len(states)
	}
	return c
}

func (f *frame) rollBack(c checkpoint) {
	for i, count := range c.pending {
		f.pending[i] = f.pending[i][:count]
	}
	f.returns, f.events, f.onPanic = f.returns[:c.returns], f.events[:c.events], f.onPanic[:c.onPanic]
}

func (a *analysis) countEscaped(first int) (count int) {
	for _, o := range a.objects[:first] {
		if o.escaped {
			count++
		}
	}
	return count
}

func (a *analysis) escapeAll() {
	for _, o := range a.objects {
		o.escaped = true
	}
}

// assigned tells the registers that a loop sets.
func assigned(body *ir.Body, loop *ir.Loop) func(ir.Reg) bool {
	var regs []ir.Reg
	for _, block := range body.Blocks[loop.Head:loop.End] {
		for i := range block.Instrs {
			regs = append(regs, block.Instrs[i].Dst...)
		}
	}
	regs = append(regs, body.Caught...)
	slices.Sort(regs)
	return func(reg ir.Reg) bool {
		_, found := slices.BinarySearch(regs, reg)
		return found
	}
}

// maxLimits bounds those of one loop.
const maxLimits = 2

// limitsOf lists the constants with which a loop compares a number before it ends. The first passes show nothing of them.
func limitsOf(body *ir.Body, loop *ir.Loop) (limits []int64) {
	isOutside := func(next *ir.Block) bool { return next.Index < loop.Head || next.Index >= loop.End }
	for _, block := range body.Blocks[loop.Head:loop.End] {
		if block.Loop != loop || !slices.ContainsFunc(block.Next, isOutside) {
			continue
		}
		for _, in := range block.Instrs {
			if in.Kind != ir.Compute || len(in.Args) != 2 || body.Regs[in.Dst[0]].Sort != term.Bool {
				continue
			}
			if limit := in.Args[1]; limit.IsConst() && limit.Const.Sort() == term.I64 && limit.Const.Int() > 1 && len(limits) < maxLimits {
				limits = append(limits, limit.Const.Int())
			}
		}
	}
	return limits
}
