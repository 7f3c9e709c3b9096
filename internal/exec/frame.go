package exec

import (
	"math/bits"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// frame is one call in progress. It runs its blocks in order, so that all the
// states that can reach a block, without going round a loop, wait there together.
type frame struct {
	fn      *ir.Func
	body    *ir.Body
	caller  *frame
	context term.Term
	depth   int
	guarded bool   // some caller has a handler
	calls   uint64 // see Place

	block  *ir.Block
	instr  *ir.Instr
	index  int       // of instr, if that is a call
	resume *ir.Block // where the one state of a concrete run goes next
	// spare is words that no state has, and branching says that the fork in progress is that of a Branch.
	spare     [][]term.Term
	branching bool
	// suspended are the registers while a callee's body runs.
	suspended []term.Term

	pending          [][]*State
	waiting          []uint64 // a bit for each block with pending states
	returns, throws  []*State
	locals           []term.Term
	steady           map[*ir.Loop]bool // loops whose own test did not depend on the input in this pass
	entry            smt.Path
	dependentNesting int // outer calls of fn since which the path has narrowed

	watch    *writeWatch // of a Pure function
	inClause bool        // fn, or some caller, is Pure

	// work is set if the frame's paths run one at a time. They return to back.
	work *[]task
	back returnAddress
	// composed is set in the frame of a summary: the calls inside it that led to an open instruction.
	composed []Frame
}

func (r *run) newFrame(caller *frame, fn *ir.Func, context term.Term) *frame {
	f := r.scratch.frame()
	f.fn, f.body, f.caller, f.context, f.guarded = fn, r.body(fn), caller, context, caller.catches()
	if f.inClause = fn.Pure || caller != nil && caller.inClause; r.Stepper != nil {
		r.markBody(f)
	}
	if r.spend(len(f.body.Regs) / 8); caller != nil {
		if f.depth = caller.depth + 1; r.Observer != nil {
			f.calls = caller.callHash()
		}
	}
	return f
}

func (f *frame) registers(args []term.Term) []term.Term {
	regs := make([]term.Term, len(f.body.Regs))
	copy(regs, args)
	return regs
}

// MaxStack bounds the frames in a trace; deep recursion keeps its innermost ones.
const MaxStack = 64

func (f *frame) stack() []Frame { return f.stackUnder(nil) }

// stackUnder continues the stack of a callee.
func (f *frame) stackUnder(inner []Frame) []Frame {
	frames := slices.Clip(inner)
	for ; f != nil && len(frames) < MaxStack; f = f.caller {
		if f.block != nil && f.block.Instrs == nil {
			frames = append(frames, f.composed...)
		} else if !f.fn.Hidden {
			frames = append(frames, Frame{f.fn, f.fn.PositionOf(f.instr)})
		}
	}
	return frames
}

func (f *frame) catches() bool { return f != nil && (f.guarded || f.block.Handler != nil) }

func (f *frame) send(to *ir.Block, s *State) {
	if f.work != nil {
		*f.work = append(*f.work, task{frame: f, from: f.block, block: to, state: s})
		return
	} else if f.pending == nil {
		f.resume = to
		return
	}
	f.pending[to.Index] = append(f.pending[to.Index], s)
	f.waiting[to.Index/64] |= 1 << (to.Index % 64)
}

func (f *frame) take(index int) []*State {
	states := f.pending[index]
	f.pending[index] = nil
	f.waiting[index/64] &^= 1 << (index % 64)
	return states
}

// nextWaiting is the first block from index on that has states, or the number of blocks.
func (f *frame) nextWaiting(index int) int {
	for word := index / 64; word < len(f.waiting); word, index = word+1, 0 {
		if rest := f.waiting[word] >> (index % 64) << (index % 64); rest != 0 {
			return word*64 + bits.TrailingZeros64(rest)
		}
	}
	return len(f.pending)
}

// runBlocks runs what waits in the blocks of a loop after its head, or with nil in the whole body.
func (r *run) runBlocks(f *frame, within *ir.Loop) {
	index, end := 0, len(f.pending)
	if within != nil {
		index, end = within.Head+1, within.End
	}
	for index = f.nextWaiting(index); index < end; index = f.nextWaiting(index) {
		block := f.body.Blocks[index]
		if loop := block.Loop; loop != within {
			for loop.Parent != within {
				loop = loop.Parent
			}
			r.runLoop(f, loop)
			index = loop.End
			continue
		}
		for _, s := range r.joinAt(f, index) {
			r.runBlock(f, block, 0, s)
		}
		index++
	}
}

// interpret runs a frame that has only ever one state, which needs no schedule.
func (r *run) interpret(f *frame, s *State) {
	for f.resume = f.body.Blocks[0]; f.resume != nil; {
		block := f.resume
		f.resume = nil
		r.runBlock(f, block, 0, s)
	}
}
