package exec

import (
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// pairingWindow is how many of the newest states are searched for the two that forked last.
const pairingWindow = 8

// How many states a smart merge keeps apart, for their heaps' shapes and for their pivots.
const maxShapes, maxPivots = 512, 48

// joinAt joins the states that wait at a block.
func (r *run) joinAt(f *frame, index int) (joined []*State) {
	states, live := f.take(index), f.body.Blocks[index].Live
	if len(f.body.Regs) > manyRegisters {
		defer func(states []*State) { f.recycle(states, joined) }(slices.Clone(states))
	}
	if len(states) < 2 || r.Merging != MergeSmart {
		return r.mergeAll(states, live)
	} else if f.body.Blocks[index].IsHead() {
		r.align(f, states, live)
	}
	return r.join(states, live, f.pivots(live)...)
}

func (f *frame) pivots(among []ir.Reg) (pivots []ir.Reg) {
	for _, reg := range among {
		if f.body.Regs[reg].Pivot {
			pivots = append(pivots, reg)
		}
	}
	return pivots
}

// resultPivots numbers the results of the frame's call that are its pivots.
func (f *frame) resultPivots(callee *ir.Func) (pivots []ir.Reg) {
	if f == nil || !f.instr.Kind.Calls() || len(f.instr.Dst) != len(callee.Results) {
		return nil
	}
	for i, reg := range f.instr.Dst {
		if f.body.Regs[reg].Pivot {
			pivots = append(pivots, ir.Reg(i))
		}
	}
	return pivots
}

// join merges states, as the policy allows. Only the live words matter; nil means all.
func (r *run) join(states []*State, live []ir.Reg, pivots ...ir.Reg) []*State {
	if len(states) < 2 || r.Merging != MergeSmart {
		return r.mergeAll(states, live)
	}
	if r.unbounded {
		pivots = nil // each count of the loop would stay apart, and make the loops after it look short
	}
	var kinds []uint64
	alike := map[uint64][]*State{}
	for _, s := range states {
		kind := s.Heap.Shape
		for _, reg := range pivots {
			if word := s.Words[reg]; word.Valid() && word.IsConst() {
				kind = term.SpareAddress(kind ^ term.SpareAddress(word.Uint()<<16^uint64(reg)))
			}
		}
		if alike[kind] == nil {
			kinds = append(kinds, kind)
		}
		alike[kind] = append(alike[kind], s)
	}
	if len(kinds) > maxPivots && len(pivots) > 0 {
		return r.join(states, live)
	} else if len(kinds) > maxShapes {
		return r.mergeAll(states, live)
	}
	var joined []*State
	for _, kind := range kinds {
		joined = append(joined, r.mergeAll(alike[kind], live)...)
	}
	return joined
}

func (r *run) mergeAll(states []*State, live []ir.Reg) []*State {
	// Undoing forks in reverse order keeps guards short and lets conditions cancel.
	for len(states) > 1 {
		first, second, deepest := 0, 1, -1
		for i := max(0, len(states)-pairingWindow); i < len(states) && len(states) > 2; i++ {
			for j := i + 1; j < len(states); j++ {
				if depth := smt.SharedDepth(states[i].Path, states[j].Path); depth >= deepest {
					first, second, deepest = i, j, depth
				}
			}
		}
		states[first] = r.merge(states[first], states[second], live)
		states = slices.Delete(states, second, second+1)
	}
	return states
}

func (r *run) merge(a, b *State, live []ir.Reg) *State {
	path, guard := smt.Merge(a.Path, b.Path)
	pick := func(inA, inB term.Term) term.Term {
		if inA == inB || !inB.Valid() {
			return inA
		} else if !inA.Valid() {
			return inB
		}
		r.steps += 4 * stepsPerSymbolic
		merged := term.Ite(guard, inA, inB)
		if sort := merged.Sort(); sort != term.Bool && !merged.Finite() {
			path.Narrow(merged, a.Path.Range(inA).Join(b.Path.Range(inB)))
		}
		return merged
	}
	if live == nil {
		for i := range a.Words {
			a.Words[i] = pick(a.Words[i], b.Words[i])
		}
	}
	for _, reg := range live {
		a.Words[reg] = pick(a.Words[reg], b.Words[reg])
	}
	a.Heap = heap.Merge(guard, a.Heap, b.Heap, pick)
	a.Path = path
	r.spend(8*stepsPerSymbolic + len(live)/4)
	return a
}
