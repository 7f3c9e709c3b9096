package exec

import (
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// align renames allocations so that states whose links differ only by which object is where get one shape, and merge.
// Only the live words matter; nil means all.
func (r *run) align(f *frame, states []*State, live []ir.Reg) {
	if r.Merging != MergeSmart || r.isolating || r.reading != nil || r.Tracked != "" ||
		!slices.ContainsFunc(states, func(s *State) bool { return s.Heap.Shape != states[0].Heap.Shape }) {
		return
	}
	held, ok := f.held()
	if r.spend(4*f.depth + len(held)); !ok {
		return
	}
	type model struct {
		heap.Layout
		shape uint64
	}
	models := map[uint64]model{}
	for _, s := range states {
		words := s.Words
		if live != nil {
			words = nil
			for _, reg := range live {
				words = append(words, s.Words[reg])
			}
		}
		layout, ok := s.Heap.Layout(words, held)
		if !ok {
			return
		} else if first, met := models[layout.Hash]; !met {
			models[layout.Hash] = model{layout, s.Heap.Shape}
		} else if s.Heap.Rename(layout, first.Layout, s.Words) {
			s.Heap.Shape = first.shape
		}
	}
}

// held lists the words that all the states of a frame have in common, and may yet use. Only plain calls tell theirs.
func (f *frame) held() (words []term.Term, ok bool) {
	for words = append(words, f.context); f.caller != nil; words = append(words, f.context) {
		if f = f.caller; f.suspended == nil || f.block.Instrs == nil {
			return nil, false // a summary's frame has no instructions, and its addresses are in no register
		}
		for _, reg := range f.body.LiveAt(f.block, f.index+1) {
			words = append(words, f.suspended[reg])
		}
	}
	return words, true
}
