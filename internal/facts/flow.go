package facts

import (
	"slices"

	"cosym/internal/ir"
)

// frame runs one body: that of the function being analysed, or of a hidden one that it calls.
// Blocks run in order, so all the states that reach one without going round a loop wait there together.
type frame struct {
	*analysis
	fn     *ir.Func
	body   *ir.Body
	caller *frame
	depth  int
	// arguments are those of an inlined function.
	arguments []*value
	// newest is the id of the last value that was made before it.
	newest  int32
	entry   *state
	pending [][]*state
	returns []*state
	// handlers are the blocks to which something that has run may unwind.
	handlers map[*ir.Block]bool
	// forked says that the head of a loop has gone both ways.
	forked bool
	// trusting says that it stands in for code that an importer supplied.
	trusting bool
	layout
	defers
	loops map[*ir.Loop]*lessons
}

// layout numbers the registers that the running block uses, which are all that its states hold.
type layout struct {
	index   []int32 // one more than a register's number in the states, or 0
	held    []ir.Reg
	regions []*ir.Region
}

func (l *layout) hold(body *ir.Body, reg ir.Reg) {
	if l.index[reg] == 0 {
		l.held, l.regions = append(l.held, reg), append(l.regions, body.Regs[reg].Region)
		l.index[reg] = int32(len(l.held))
	}
}

func (l *layout) enter(body *ir.Body, block *ir.Block) {
	for _, reg := range l.held {
		l.index[reg] = 0
	}
	l.held, l.regions = l.held[:0], l.regions[:0]
	for _, reg := range block.Live {
		l.hold(body, reg)
	}
	for i := range block.Instrs {
		for _, reg := range block.Instrs[i].Dst {
			l.hold(body, reg)
		}
	}
}

func (f *frame) liveRegions(block *ir.Block) []*ir.Region {
	regions := make([]*ir.Region, len(block.Live))
	for i, reg := range block.Live {
		regions[i] = f.body.Regs[reg].Region
	}
	return regions
}

// run takes a state whose registers are the arguments to those whose registers are the results.
func (f *frame) run(s *state) []*state {
	f.index, f.pending = make([]int32, len(f.body.Regs)), make([][]*state, len(f.body.Blocks))
	first, args := f.body.Blocks[0], s.regs
	s.regs = make([]*value, len(first.Live))
	for i, reg := range first.Live {
		if int(reg) < len(args) {
			s.regs[i] = args[reg]
		}
	}
	for _, block := range f.body.Blocks {
		if block.Handler != nil && f.entry == nil {
			f.entry, f.handlers = s.clone(), map[*ir.Block]bool{}
		}
		if block.Handler != nil && block.Handler.IsHead() { // it runs before some of what unwinds to it
			f.handlers[block.Handler] = true
		}
	}
	f.pending[0] = []*state{s}
	f.runBlocks(nil)
	f.keepUnwinding()
	return f.returns
}

// runBlocks runs what waits in the blocks of a loop after its head, or with nil in the whole body.
func (f *frame) runBlocks(within *ir.Loop) {
	index, end := 0, len(f.pending)
	if within != nil {
		index, end = within.Head+1, within.End
	}
	for index < end && !f.exhausted {
		block := f.body.Blocks[index]
		if loop := block.Loop; loop != within {
			for loop.Parent != within {
				loop = loop.Parent
			}
			f.runLoop(loop)
			index = loop.End
			continue
		}
		f.runBlock(block, f.take(block, f.stateLimit()))
		index++
	}
}

func (f *frame) stateLimit() int {
	if f.checked {
		return maxStates
	}
	return maxStatesInLibrary + f.depth
}

// take gives the states that wait at a block.
func (f *frame) take(block *ir.Block, limit int) []*state {
	states := f.pending[block.Index]
	f.pending[block.Index] = nil
	if f.handlers[block] {
		states = append(states, f.unwinding(block))
	}
	// Each way into a panic has a reason of its own.
	if len(states) < 2 || block.Instrs[len(block.Instrs)-1].Kind == ir.Throw && len(states) <= maxStates && !block.IsHead() {
		return states
	}
	if f.depth == 0 {
		for _, s := range states {
			s.forgetDead(s.reachable(s.roots()))
		}
	}
	return f.merge(states, grouping{regions: f.liveRegions(block), limit: limit, byLengths: f.depth > 0})
}

// roots are the words that a state holds outside memory.
func (s *state) roots() []*value {
	roots := slices.Clip(s.regs)
	for d := s.deferred; d != nil; d = d.earlier {
		roots = append(roots, d.environment)
	}
	return roots
}

// unwinding is the state at a handler, which knows only what was known when the function was entered.
func (f *frame) unwinding(handler *ir.Block) *state {
	s := f.entry.clone()
	s.regs = make([]*value, len(handler.Live))
	s.dropCells(func(cell) bool { return true })
	s.undergo(writes{Reach: evenLocks})
	return s
}

func (f *frame) runBlock(block *ir.Block, states []*state) {
	if len(states) == 0 {
		return
	}
	if block.Handler != nil {
		f.handlers[block.Handler] = true
	}
	f.enter(f.body, block)
	for _, s := range states {
		s.regs = append(s.regs, make([]*value, len(f.held)-len(s.regs))...)
	}
	last := len(block.Instrs) - 1
	for i := 0; i < last && len(states) > 0 && f.spend(len(states)); i++ {
		states = f.step(&block.Instrs[i], block, states)
	}
	if f.handlers[block] && len(states) > 0 {
		f.node.resumes = true
		f.escapeAll() // its registers are unknown, and may be any of them
	}
	for _, s := range states {
		f.leave(&block.Instrs[last], block, s)
	}
}

// leave runs the terminator of a block.
func (f *frame) leave(in *ir.Instr, block *ir.Block, s *state) {
	f.locate(in)
	switch in.Kind {
	case ir.Jump:
		f.send(s, block.Next[0])
	case ir.Branch:
		f.branch(s, f.operand(s, in.Args[0]), block)
	case ir.Return:
		s.regs = f.operands(s, in.Args)
		f.returns = append(f.returns, s)
	case ir.Throw:
		f.fail(s, in, s.reason)
	case ir.Rethrow, ir.Halt: // what is thrown again has been recorded where it came from
	default:
		f.exhausted = true
	}
}

func (f *frame) branch(s *state, cond *value, block *ir.Block) {
	switch {
	case s.isTrue(cond):
		f.send(s, block.Next[0])
	case s.isFalse(cond):
		f.send(s, block.Next[1])
	default:
		f.forked = f.forked || block.IsHead()
		if other := s.clone(); other.branch(f.table.not(cond)) {
			f.send(other, block.Next[1])
		}
		if s.branch(cond) {
			f.send(s, block.Next[0])
		}
	}
}

func (f *frame) send(s *state, to *ir.Block) {
	f.spend(len(to.Live) / 16)
	regs := make([]*value, len(to.Live))
	for i, reg := range to.Live {
		if at := f.index[reg]; at > 0 {
			regs[i] = s.regs[at-1]
		}
	}
	s.regs = regs
	f.pending[to.Index] = append(f.pending[to.Index], s)
}

func (f *frame) operand(s *state, v ir.Value) *value {
	if v.IsConst() {
		return f.table.literal(v.Const)
	}
	word := &s.regs[f.index[v.Reg]-1]
	if *word == nil {
		*word = f.table.anyIn(f.body.Regs[v.Reg].Region)
	}
	return *word
}

func (f *frame) operands(s *state, args []ir.Value) []*value {
	words := make([]*value, len(args))
	for i, arg := range args {
		words[i] = f.operand(s, arg)
	}
	return words
}

func (f *frame) set(s *state, regs []ir.Reg, words ...*value) {
	for i, reg := range regs {
		s.regs[f.index[reg]-1] = words[i]
	}
}
