package exec

import (
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// Point is the place before an instruction.
type Point struct {
	Block *ir.Block
	Index int
}

// Exit is the executions of a Piece that end at one place.
type Exit struct {
	// At is the head of a loop, or with Stopped an instruction. It is zero for a return.
	At      Point
	Stopped bool
	// State has the function's registers, or after a return its results.
	*State
}

// Operands are the values of those of an instruction.
func (e Exit) Operands(in *ir.Instr) []term.Term { return e.values(in.Args) }

// Piece is the ways from a point of a function to the next heads of loops. Their paths exclude each other.
type Piece struct {
	Exits    []Exit
	Failures []*Failure
}

// RunPiece runs an acyclic part of a function that has no handlers, on an unknown heap and with the choices
// of a concrete run. It stops before the instructions that it is told to, which must include
// every call that could loop. It returns nil if the budget runs out.
func (m *Machine) RunPiece(fn *ir.Func, from Point, registers []term.Term, stops func(*ir.Instr) bool) *Piece {
	r, piece := m.newRun(Policy{Mode: Initialise}), &Piece{}
	r.guarded(func() {
		f := r.newFrame(nil, fn, term.Nil)
		blocks := f.body.Blocks
		aside := &ir.Block{Index: len(blocks)} // where a state waits that has come to a stop
		f.pending, f.waiting, f.steady = make([][]*State, len(blocks)+1), make([]uint64, len(blocks)/64+1), map[*ir.Loop]bool{}
		exit := func(states []*State, at Point, stopped bool) {
			for _, s := range states {
				piece.Exits = append(piece.Exits, Exit{at, stopped, s})
			}
		}
		run := func(block *ir.Block, first int, s *State) {
			for i := first; i < len(block.Instrs); i++ {
				if stops(&block.Instrs[i]) {
					before := append(slices.Clip(block.Instrs[:i]), ir.Instr{Kind: ir.Jump})
					r.runBlock(f, &ir.Block{Instrs: before, Next: []*ir.Block{aside}}, first, s)
					exit(f.take(aside.Index), Point{block, i}, true)
					return
				}
			}
			r.runBlock(f, block, first, s)
		}
		run(from.Block, from.Index, &State{Heap: heap.New(m.Space), Words: registers})
		for index := f.nextWaiting(0); index < len(blocks); index = f.nextWaiting(index + 1) {
			if !blocks[index].IsHead() {
				run(blocks[index], 0, r.joinAt(f, index)[0])
			}
		}
		exit(r.join(f.returns, nil), Point{}, false)
		for index := f.nextWaiting(0); index < len(blocks); index = f.nextWaiting(index) {
			exit(r.joinAt(f, index), Point{Block: blocks[index]}, false)
		}
	})
	if piece.Failures = r.Failures; r.Unfinished {
		return nil
	}
	return piece
}
