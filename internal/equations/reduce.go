package equations

import (
	"maps"
	"slices"

	"cosym/internal/heap"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// State is a definite heap under a guard: the left end of a composition, into which reduction folds the rest.
type State struct {
	Path      smt.Path
	Variables map[*Variable]term.Term
	Memory    *heap.Heap
	// Stuck is what could not be folded in: a *Failure, an *Unmodelled, a *Symbol when the
	// unfoldings ran out, or a *Merge none of whose guards hold. It is nil if there is nothing left.
	Stuck Heap
}

// restore is the second half of a Write, with its values refined.
type restore []Assignment

func (restore) generalised() {}

// Reduce rewrites start ∘ h to a merge of states. Where start is concrete, there is one.
// Each case may replace a symbol by its body a number of times.
func (s *System) Reduce(start State, h Heap, unfoldings int) []State {
	return s.reduce(start.clone(), []Heap{h}, unfoldings)
}

func (at State) clone() State {
	at.Variables, at.Memory = maps.Clone(at.Variables), at.Memory.Clone()
	return at
}

// reduce has the heaps that are still to be composed on a stack.
func (s *System) reduce(at State, rest []Heap, unfoldings int) (ends []State) {
	for len(rest) > 0 && at.Stuck == nil {
		next := rest[len(rest)-1]
		rest = rest[:len(rest)-1]
		switch h := next.(type) {
		case *Definite: // σ ∘ σ' is definite
			refinement := s.refine(at, h.Names)
			values := make(restore, len(h.Assignments))
			for i, a := range h.Assignments {
				values[i] = Assignment{a.Variable, refinement.Term(a.Value)}
			}
			refinement.Compose(at.Memory, h.Effect)
			rest = append(rest, values)
		case restore:
			for _, a := range h {
				at.Variables[a.Variable] = a.Value
			}
		case Composition: // σ ∘ (H ∘ H') → (σ ∘ H) ∘ H', and σ ∘ ε → σ
			for _, part := range slices.Backward(h) {
				rest = append(rest, part)
			}
		case *Write: // σ ∘ write(H, x, v) → write(σ ∘ H, x, σ • v)
			values := make(restore, len(h.Kept))
			for i, v := range h.Kept {
				values[i] = Assignment{v, at.Variables[v]}
			}
			rest = append(rest, values, h.Heap)
		case *Symbol: // Rec(id) → Body(id)
			if unfoldings--; unfoldings < 0 {
				at.Stuck = h
			}
			rest = append(rest, h.Body)
		case *Merge: // σ ∘ merge⟨g, H⟩ ∘ H' → merge⟨σ • g, σ ∘ H ∘ H'⟩, without the cases that cannot hold
			cases := s.possible(at, h)
			if len(cases) == 0 {
				at.Stuck = h
				break
			}
			for _, c := range cases[1:] {
				other := at.clone()
				other.Path = c.path
				ends = append(ends, s.reduce(other, append(slices.Clone(rest), c.heap), unfoldings)...)
			}
			at.Path, rest = cases[0].path, append(rest, cases[0].heap)
		default:
			at.Stuck = h
		}
	}
	return append(ends, at)
}

func (s *System) refine(at State, names heap.Names) *heap.Refinement {
	return heap.Refine(at.Memory, names, func(cell term.Term, _ []term.Term) term.Term { return at.Variables[s.variables[cell]] })
}

type refinedCase struct {
	path smt.Path
	heap Heap
}

func (s *System) possible(at State, m *Merge) (cases []refinedCase) {
	refinement := s.refine(at, m.Names)
	for _, c := range m.Cases {
		if path := at.Path; path.Assume(path.Decide(refinement.Term(c.Guard))) {
			cases = append(cases, refinedCase{path, c.Heap})
		}
	}
	return cases
}
