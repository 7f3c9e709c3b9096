package exec

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// scratch is the memory that a concrete run uses again and again. With one state, nothing outlives its call.
type scratch struct {
	words  []term.Term
	frames []*frame
}

const scratchWords = 1024

// take gives zero words, which are good until words is cut back.
func (s *scratch) take(count int) []term.Term {
	used := len(s.words)
	if used+count > cap(s.words) {
		s.words = make([]term.Term, used, max(2*(used+count), scratchWords)) // what is in use stays where it is
	}
	s.words = s.words[:used+count]
	clear(s.words[used:])
	return s.words[used : used+count : used+count]
}

// lendScratch gives a concrete run the memory of the last, and returns what takes it back.
func (r *run) lendScratch() (done func()) {
	r.scratch, r.idle = r.idle, scratch{}
	return func() {
		for _, s := range r.Returns {
			s.Words = slices.Clone(s.Words)
		}
		for _, f := range r.Failures {
			f.Value = slices.Clone(f.Value)
		}
		r.idle = scratch{words: r.scratch.words[:0]}
	}
}

// operands are the values of those of a call.
func (r *run) operands(s *State, args []ir.Value) []term.Term {
	if r.symbolic() {
		return s.values(args)
	}
	words := r.scratch.take(len(args))
	for i, v := range args {
		words[i] = s.value(v)
	}
	return words
}

func (r *run) registersOf(f *frame, args []term.Term) []term.Term {
	if r.symbolic() {
		return f.registers(args)
	}
	regs := r.scratch.take(len(f.body.Regs))
	copy(regs, args)
	return regs
}

func (s *scratch) frame() *frame {
	last := len(s.frames) - 1
	if last < 0 {
		return new(frame)
	}
	f := s.frames[last]
	s.frames, *f = s.frames[:last], frame{returns: f.returns[:0], locals: f.locals[:0]}
	return f
}

// manyRegisters is where copying them all at each branch starts to take longer than the rest of a run.
const manyRegisters, maxSpare = 2048, 8

// cloneAt copies a state for the false side of a fork. At a branch in a giant
// function it takes words that a merge has freed, and sets only the live ones.
func (r *run) cloneAt(f *frame, s *State) *State {
	last := len(f.spare) - 1
	if last < 0 || !f.branching || r.Tracer != nil {
		r.spend(len(s.Words) / 8)
		return s.clone()
	}
	clone := &State{Path: s.Path, Heap: s.Heap.Clone(), Words: f.spare[last]}
	f.spare = f.spare[:last]
	for _, reg := range f.block.Next[1].Live {
		clone.Words[reg] = s.Words[reg]
	}
	return clone
}

// recycle keeps the words of the states that have been merged into others.
func (f *frame) recycle(states, merged []*State) {
	for _, s := range states {
		if len(f.spare) < maxSpare && !slices.Contains(merged, s) {
			f.spare = append(f.spare, s.Words)
		}
	}
}
