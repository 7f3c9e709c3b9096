package exec

import (
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// Pieces runs the acyclic parts of functions, each on an unknown heap and with the choices of a concrete run.
type Pieces struct {
	*Machine
	// Stops tells the instructions that end a piece. They must include every call that could loop, and every Rethrow.
	Stops func(*ir.Instr) bool
	// Raised has the exceptions of all the pieces so far. See Origin.
	Raised []*Failure
}

// Origin is the first word of the exception at an index of Raised.
func Origin(index int) term.Term { return term.Int(firstOrigin + int64(index)) }

// Point is the place before an instruction.
type Point struct {
	Block *ir.Block
	Index int
}

// Start is where a piece begins.
type Start struct {
	Func *ir.Func
	Point
	Guarded bool // some caller has a handler
}

// Exit is the executions of a Piece that end at one place.
type Exit struct {
	At Point
	*State
}

// Instr is the instruction that comes next.
func (e Exit) Instr() *ir.Instr { return &e.At.Block.Instrs[e.At.Index] }

// Operands are the values of those of Instr.
func (e Exit) Operands() []term.Term { return e.values(e.Instr().Args) }

// Piece is the ways from a Start to the next heads of loops, and out of the function. Their paths exclude each other.
type Piece struct {
	Heads, Stopped  []Exit
	Returns, Throws []*State
	Failures        []*Failure
}

// Run returns nil if the budget runs out.
func (p *Pieces) Run(from Start, registers []term.Term, context term.Term) *Piece {
	r, piece := p.newRun(Policy{Mode: Initialise}), &Piece{}
	r.raised = p.Raised
	r.guarded(func() {
		f := r.newFrame(nil, from.Func, context)
		blocks := f.body.Blocks
		aside := &ir.Block{Index: len(blocks)} // where a state waits that has come to a stop
		f.pending, f.waiting = make([][]*State, len(blocks)+1), make([]uint64, len(blocks)/64+1)
		f.guarded, f.steady = from.Guarded, map[*ir.Loop]bool{}
		run := func(block *ir.Block, first int, s *State) {
			for i := first; i < len(block.Instrs); i++ {
				if p.Stops(&block.Instrs[i]) {
					before := append(slices.Clip(block.Instrs[:i]), ir.Instr{Kind: ir.Jump})
					r.runBlock(f, &ir.Block{Instrs: before, Next: []*ir.Block{aside}, Handler: block.Handler}, first, s)
					for _, s := range f.take(aside.Index) {
						piece.Stopped = append(piece.Stopped, Exit{Point{block, i}, s})
					}
					return
				}
			}
			r.runBlock(f, block, first, s)
		}
		run(from.Block, from.Index, &State{Heap: heap.New(p.Space), Words: registers})
		for index := f.nextWaiting(0); index < len(blocks); index = f.nextWaiting(index + 1) {
			if !blocks[index].IsHead() {
				run(blocks[index], 0, r.joinAt(f, index)[0])
			}
		}
		for index := f.nextWaiting(0); index < len(blocks); index = f.nextWaiting(index) {
			piece.Heads = append(piece.Heads, Exit{Point{Block: blocks[index]}, r.joinAt(f, index)[0]})
		}
		piece.Returns, piece.Throws = r.join(f.returns, nil), r.join(f.throws, nil)
	})
	if p.Raised, piece.Failures = r.raised, r.Failures; r.Unfinished {
		return nil
	}
	return piece
}
