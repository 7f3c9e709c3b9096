package summary

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Pair is one shape of the inputs that take a path, and what the path then asks of their numbers.
type Pair struct {
	Heap, Path []term.Term
}

// maxPairs stops an enumeration that grows as the Bell numbers do.
const maxPairs = 64

// Pairs splits the condition of a leaf by lazy initialisation: each pointer that its path
// took from the inputs is nil, is an earlier one of its type, or is new. The engine
// itself needs no such split, since aliasing is a guard in the condition.
// The leaf's terms must be those of the machine.
func Pairs(m *exec.Machine, fn *ir.Func, leaf *exec.Leaf) (pairs []Pair, all bool) {
	paths := smt.Graft{Links: leaf.Origin.Links, Refine: func(t term.Term) term.Term { return t }}
	path, _ := paths.Path(leaf.When)
	pointers := inputPointers(m.Space, fn, leaf)
	var extend func(shape []term.Term, objects []exec.Pointer, rest []exec.Pointer)
	extend = func(shape []term.Term, objects []exec.Pointer, rest []exec.Pointer) {
		if len(pairs) > maxPairs || m.Solver.Check(path, shape...).Answer == smt.Unsat {
			return
		} else if len(rest) == 0 {
			pairs = append(pairs, pairOf(path, shape))
			return
		}
		p, shape := rest[0], slices.Clip(shape)
		isNew := term.Not(term.Eq(p.Column, term.Nil))
		extend(append(shape, term.Not(isNew)), objects, rest[1:])
		for _, o := range objects {
			if o.Region == p.Region {
				extend(append(shape, term.And(term.Eq(p.Column, o.Column), term.Eq(p.Row, o.Row))), objects, rest[1:])
				isNew = term.And(isNew, term.Not(term.Eq(p.Column, o.Column)))
			}
		}
		extend(append(shape, isNew), append(slices.Clip(objects), p), rest[1:])
	}
	extend(nil, nil, pointers)
	return pairs[:min(len(pairs), maxPairs)], len(pairs) <= maxPairs
}

func inputPointers(space *heap.Space, fn *ir.Func, leaf *exec.Leaf) (pointers []exec.Pointer) {
	for p := leaf.Followed; p != nil; p = p.Before {
		if space.Foreign(p.Column) {
			pointers = append(pointers, *p)
		}
	}
	for i, region := range slices.Backward(fn.Params) {
		if p := (exec.Pointer{Region: region, Column: leaf.Origin.Params[i], Row: term.Int(0)}); region.Role == ir.Reference {
			if i+1 < len(fn.Params) && fn.Params[i+1].Role == ir.Row {
				p.Row = leaf.Origin.Params[i+1]
			}
			pointers = append(pointers, p)
		}
	}
	slices.Reverse(pointers)
	seen := map[term.Term]bool{}
	return slices.DeleteFunc(pointers, func(p exec.Pointer) bool {
		repeated := seen[p.Column]
		seen[p.Column] = true
		return repeated
	})
}

func pairOf(path smt.Path, shape []term.Term) (pair Pair) {
	var known smt.Path
	for _, c := range shape {
		known.Assume(c)
		for c.Op() == term.OpAnd && c.Arg(0).Op() == term.OpEq { // the rows go without saying
			c = slices.MaxFunc(c.Args(), func(a, b term.Term) int { return int(a.Arg(0).Sort()) - int(b.Arg(0).Sort()) })
		}
		pair.Heap = append(pair.Heap, c)
	}
	for _, c := range path.Conjuncts() {
		if c = known.Decide(c); c != term.True {
			pair.Path = append(pair.Path, c)
		}
	}
	return pair
}
