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

// maxShapes is how many heaps of different shapes a search keeps apart.
const maxShapes = 512

// join merges states, as the policy allows. Only the live words matter; nil means all.
func (r *run) join(states []*State, live []ir.Reg) []*State {
	if r.KeepApart || len(states) < 2 {
		return states
	}
	var shapes []uint64
	alike := map[uint64][]*State{}
	for _, s := range states {
		if alike[s.Heap.Shape] == nil {
			shapes = append(shapes, s.Heap.Shape)
		}
		alike[s.Heap.Shape] = append(alike[s.Heap.Shape], s)
	}
	if len(shapes) == 1 || len(shapes) > maxShapes {
		return r.mergeAll(states, live)
	}
	var joined []*State
	for _, shape := range shapes {
		joined = append(joined, r.mergeAll(alike[shape], live)...)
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
