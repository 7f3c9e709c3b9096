package exec

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// How long a loop is followed when its own test does not depend on the input.
const (
	steadyPassesInProof = 40   // though something in its body does
	steadyPassesByDepth = 64   // the same in a search, for each unit of depth
	plainPassesInProof  = 4096 // when nothing does
	hintedPassesInProof = 20   // for one that is known to be short, whatever its test
)

// testsLoop reports whether a block decides, at the top or the bottom of its loop, whether to go on.
func testsLoop(b *ir.Block) bool {
	loop := b.Loop
	if loop == nil || loop.Contains(b.Next[0]) == loop.Contains(b.Next[1]) {
		return false
	}
	stays := b.Next[0]
	if !loop.Contains(stays) {
		stays = b.Next[1]
	}
	// The edge back to the head may have a block of its own, for its moves.
	backEdge := len(stays.Instrs) <= 2 && len(stays.Next) == 1 && stays.Next[0].Index == loop.Head
	return b.Index == loop.Head || stays.Index == loop.Head || backEdge
}

// runLoop runs a loop until no state comes back to its head.
func (r *run) runLoop(f *frame, loop *ir.Loop) {
	if f.steady == nil {
		f.steady = map[*ir.Loop]bool{}
	}
	r.runBlocks(f, loop) // states that enter in the middle
	var plain, steady, dependent int
	var entry []term.Term
	start, holes := r.Budget.Left, len(r.Holes)
	for states := r.joinAt(f, loop.Head); len(states) > 0; {
		if entry == nil && r.Merging == MergeSmart {
			entry = slices.Clone(states[0].Words)
		}
		if r.StopSwelling {
			clear(r.entries)
		}
		var before *snapshot
		if r.Mode == Prove {
			if before = r.snapshot(f, states[0]); isStated(claimsOf(f.body.Blocks[loop.Head])) || r.cutBefore(f, loop) || r.plainlyDependent(f, loop, before) {
				r.cut(f, loop, before, before.entry)
				return
			}
		}
		path := states[0].Path
		if f.steady[loop] && len(states) > 1 {
			states = f.holdBack(loop, states, entry)
		}
		f.steady[loop] = false
		if states = r.pass(f, loop, states); len(states) == 0 {
			return
		}
		var tooLong, worthPruning bool
		switch {
		case len(states) == 1 && states[0].Path.Same(path):
			plain++
			// A search limits them too, or a loop that never ends would hide the paths that have left it.
			tooLong = r.Mode == Prove && plain > plainPassesInProof || r.Mode == Search && r.Depth > 0 && plain > plainPassesInProof*r.Depth*r.Depth
		case f.steady[loop]:
			steady++
			tooLong = r.Mode == Prove && steady > steadyPassesInProof || r.Mode != Prove && steady > steadyPassesByDepth*r.Depth
			if r.Coarse && !tooLong && (start-r.Budget.Left > dearLoop || len(r.Holes)-holes > dearHoles) {
				tooLong, r.Coarsened = true, true
			}
			worthPruning = steady%16 == 0
		default:
			dependent, r.unbounded = dependent+1, true
			tooLong = r.Mode != Prove && dependent > r.Depth || r.Mode == Prove && (!r.short(f, loop) || dependent > hintedPassesInProof)
			worthPruning = dependent < 8 || dependent%4 == 0
		}
		if (tooLong || r.CutAtOnce) && r.Mode == Prove {
			r.cut(f, loop, before, states[0])
			return
		}
		if tooLong || worthPruning {
			states = slices.DeleteFunc(states, func(s *State) bool { return !r.feasible(s, tooLong) })
		}
		if tooLong {
			for _, s := range states {
				r.gap(f, s, LoopDepth, "a loop")
			}
			return
		}
	}
}

// short reports whether a loop is known to end soon: its function says so, or each pass divides a number that it keeps.
func (r *run) short(f *frame, loop *ir.Loop) bool {
	if f.fn.Unroll || !r.UnrollDigits {
		return f.fn.Unroll
	}
	divided := map[ir.Value]ir.Value{}
	for _, block := range f.body.Blocks[loop.Head:loop.End] {
		for _, in := range block.Instrs {
			if in.Kind == ir.Compute && dropsDigit(in) {
				divided[ir.Value{Reg: in.Dst[0]}] = in.Args[0]
			}
			for i, arg := range in.Args {
				if from, ok := divided[arg]; ok && in.Kind == ir.Move && from == (ir.Value{Reg: in.Dst[i]}) {
					return true
				}
			}
		}
	}
	return false
}

func dropsDigit(in ir.Instr) bool {
	by := in.Args[len(in.Args)-1]
	return by.IsConst() && by.Const.Sort() <= term.I64 &&
		((in.Op == term.OpUDiv || in.Op == term.OpSDiv) && by.Const.Uint() >= 10 || in.Op == term.OpLShr && by.Const.Uint() >= 4)
}

// dearLoop is the effort after which a coarse proof stops unrolling a loop of constant count.
const dearLoop = 15_000

// dearHoles is the same in calls of supplied code, whose answers cost the solver more than the engine.
const dearHoles = 2

// plainlyDependent tries the head of a loop alone. If its test can go either way, a whole
// pass, with the proofs of the loops inside it, would be made only to be taken back.
func (r *run) plainlyDependent(f *frame, loop *ir.Loop, before *snapshot) bool {
	head := f.body.Blocks[loop.Head]
	if r.short(f, loop) || len(head.Next) != 2 || !testsLoop(head) || loop.End-loop.Head < 3 ||
		slices.ContainsFunc(head.Instrs, func(in ir.Instr) bool { return in.Kind.Calls() }) {
		return false
	}
	f.steady[loop] = false
	r.runBlock(f, head, 0, before.entry.clone())
	dependent := len(f.pending[head.Next[0].Index]) > before.pending[head.Next[0].Index] &&
		len(f.pending[head.Next[1].Index]) > before.pending[head.Next[1].Index]
	r.undo(f, before)
	return dependent
}

// pass runs the body once, and returns the states that come back to the head.
func (r *run) pass(f *frame, loop *ir.Loop, states []*State) []*State {
	head := f.body.Blocks[loop.Head]
	for _, s := range states {
		r.runBlock(f, head, 0, s)
	}
	if r.runBlocks(f, loop); r.Merging == MergeSmart && !r.unbounded && f.steady[loop] {
		r.spread(f, head)
	}
	return r.joinAt(f, loop.Head)
}

// snapshot is what is needed to undo passes of a loop.
type snapshot struct {
	entry           *State
	outcome         checkpoint
	pending         []int
	returns, throws int
}

func (r *run) snapshot(f *frame, entry *State) *snapshot {
	r.spend(len(f.pending)/4 + len(entry.Words)/8)
	s := &snapshot{entry.clone(), r.checkpoint(), make([]int, len(f.pending)), len(f.returns), len(f.throws)}
	for i, states := range f.pending {
		s.pending[i] = len(states)
	}
	return s
}

func (r *run) undo(f *frame, s *snapshot) {
	r.rollBack(s.outcome)
	r.dropEnds(f, s)
}

// dropEnds takes back the failures, gaps and exits of the passes since a snapshot.
func (r *run) dropEnds(f *frame, s *snapshot) {
	r.Failures, r.Gaps = r.Failures[:s.outcome.failures], r.Gaps[:s.outcome.gaps]
	f.returns, f.throws = f.returns[:s.returns], f.throws[:s.throws]
	for i, count := range s.pending {
		if f.pending[i] = f.pending[i][:count]; count == 0 {
			f.take(i)
		}
	}
}
