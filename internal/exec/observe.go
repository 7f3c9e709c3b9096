package exec

import (
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Observer is told what a concrete run does. Only a run with a Guide calls more than Branched.
type Observer interface {
	Branched(at Place, taken bool)
	// Decided is a branch or a check that other inputs might take the other way.
	Decided(d Decision)
	// Pinned is a term whose value alone the run went on with, since it chose a place in memory.
	Pinned(t term.Term)
	// Compared is a run of words, known by its first, that was compared with a constant text or, if that is empty, used as a key.
	Compared(at Place, first term.Term, count int, with string)
}

// Tracer is told where the states of a run go. It must not change or keep them.
type Tracer interface {
	// Passed is a state that leaves a block by one side of its branch.
	Passed(fn *ir.Func, block *ir.Block, taken bool, s *State)
	// Returned is a state whose Words are the results of a call.
	Returned(fn *ir.Func, s *State)
}

func (r *run) trace(f *frame, block *ir.Block, yes, no *State) {
	if yes != nil {
		r.Tracer.Passed(f.fn, block, true, yes)
	}
	if no != nil {
		r.Tracer.Passed(f.fn, block, false, no)
	}
}

// Place is a block, and a hash of the calls that led to it.
type Place struct {
	Func  *ir.Func
	Block int
	Calls uint64
}

// Decision is one condition of the path that a Guide has chosen.
type Decision struct {
	Place
	Site   *ir.Site // of a check
	Taken  bool
	Holds  term.Term
	Before smt.Path
}

func (f *frame) place() Place { return Place{f.fn, f.block.Index, f.calls} }

// callHash is for a callee of the frame. A call that repeats cancels out, so that recursion makes few places.
func (f *frame) callHash() uint64 {
	return f.calls ^ term.SpareAddress(f.fn.ID+uint64(f.block.Index)<<16+uint64(f.index))>>16
}

// follow takes the side of a condition that the Guide does.
func (r *run) follow(f *frame, s *State, cond term.Term) (yes, no *State) {
	d := Decision{Place: f.place(), Taken: r.Guide.Holds(cond), Holds: cond, Before: s.Path}
	if yes = s; !d.Taken {
		d.Holds, yes, no = term.Not(cond), nil, s
	}
	if f.instr.Kind == ir.Check {
		d.Site = f.instr.Site
	}
	r.spend(4 * stepsPerSymbolic)
	s.Path.Assume(d.Holds)
	r.Observer.Decided(d)
	return yes, no
}

// pin is the value of a term in a guided run.
func (r *run) pin(t term.Term) term.Term {
	if !t.IsConst() {
		r.Observer.Pinned(t)
	}
	return r.Guide.Value(t)
}

// operand is one that selects a place in memory, with what the run knows about it applied.
func (r *run) operand(s *State, v ir.Value) term.Term {
	if t := s.value(v); t.IsConst() {
		return t
	}
	return r.narrow(s, s.Words[v.Reg])
}

func (r *run) narrow(s *State, t term.Term) term.Term {
	if t = s.Path.Simplify(t); r.Guide != nil {
		return r.pin(t)
	}
	return t
}

// rowOf is that of a load. A guided run leaves it open in a table that classifies or translates a byte, and pins it in one that hashes.
func (r *run) rowOf(s *State, in *ir.Instr, column term.Term) term.Term {
	row := s.value(in.Args[1])
	if row.IsConst() {
		return row
	} else if r.Guide == nil || heap.MayBeFresh(column) || in.Region.Role != ir.Scalar || s.Path.Range(row).Span > 255 {
		return r.narrow(s, row)
	}
	if index := term.Base(row); row.Range().Span <= 255 && (in.Region.Sort.Width() <= 8 || index.Op() == term.OpZExt && index.Arg(0).Op() == term.OpApp) {
		return s.Path.Simplify(row)
	}
	return r.narrow(s, row)
}

// noteComparison tells the Observer of a comparison that has one constant side.
func (r *run) noteComparison(f *frame, s *State, region *ir.Region, at [5]term.Term) {
	for side := 0; side <= 2; side += 2 {
		if text, ok := constantRun(s.Heap, region, at[side], at[side+1], at[4], nil); ok && len(text) > 1 {
			r.Observer.Compared(f.place(), s.Heap.Read(region, at[2-side], at[3-side]), len(text), string(text))
		}
	}
}

// maxObservedSize is the most elements that an observed run may make. A real one might run out of memory on more.
const maxObservedSize = 1 << 24

func (r *run) refuseHuge(s *State, size ir.Value) {
	n := s.value(size)
	if r.Guide != nil {
		n = r.Guide.Value(n)
	}
	if n.IsConst() && n.Uint() > maxObservedSize {
		panic(stopped{})
	}
}
