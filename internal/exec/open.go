package exec

import (
	"fmt"
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Open is an instruction that a summary leaves to its caller: a call whose target only
// the caller knows or that is too large to copy, or something that is not modelled.
// The summary hands over its Effect so far, and afterwards knows nothing of memory.
type Open struct {
	When    int
	Func    *ir.Func // the function that has the instruction
	Instr   *ir.Instr
	Args    []term.Term
	Effect  *heap.Effect
	Yield   *heap.Havoc
	Results []term.Term
	Stack   []Frame
}

func (o Open) addTo(scope *heap.Scope) {
	scope.Add(o.Args...)
	scope.AddEffect(o.Effect)
}

// left is an Open of a run in progress.
type left struct {
	Open
	path smt.Path
}

// maxOpen keeps a summary smaller than the work that it saves.
const maxOpen = 64

// canLeave reports whether the instruction in hand may be left open: no handler
// of the summary's own must see what it throws, and no loop may repeat it.
func (r *run) canLeave(f *frame) bool {
	return r.isolating && !f.catches() && r.cutting == 0 && len(r.Cut) == 0 && len(r.left) < maxOpen
}

// leave makes the instruction an Open, or gives the summary up.
func (r *run) leave(f *frame, s *State, in *ir.Instr, operands []term.Term) {
	if !r.canLeave(f) {
		panic(stopped{})
	}
	open := Open{Func: f.fn, Instr: in, Args: operands, Effect: s.Heap.Effect(), Stack: f.stack()}
	open.Yield = s.Heap.Yield()
	open.Results = r.invent(f, s, in, fmt.Sprint("open", len(r.left)+1), heap.Input, true)
	r.left = append(r.left, left{open, s.Path})
}

// fuse groups the open calls. One joins an earlier group if it calls the
// same function, and neither meets nor depends on any call from that group on.
func (m *Machine) fuse(all []left, links *smt.Links) [][]Open {
	var groups [][]left
	for _, next := range all {
		scope := heap.NewScope()
		next.addTo(scope)
		scope.Add(next.path.Conjuncts()...)
		follows := func(earlier left) bool {
			return !smt.Exclusive(earlier.path, next.path) || slices.ContainsFunc(scope.Symbols, func(symbol *term.Symbol) bool {
				return m.Space.Meaning(symbol).After == earlier.Yield ||
					slices.ContainsFunc(earlier.Results, func(t term.Term) bool { return t.Symbol() == symbol })
			})
		}
		home := len(groups)
		for i := home - 1; i >= 0 && next.Instr.Kind == ir.Call && !slices.ContainsFunc(groups[i], follows); i-- {
			if first := groups[i][0].Instr; first.Kind == ir.Call && first.Func == next.Instr.Func && first.WithContext == next.Instr.WithContext {
				home = i
			}
		}
		if home == len(groups) {
			groups = append(groups, nil)
		}
		groups[home] = append(groups[home], next)
	}
	fused := make([][]Open, len(groups))
	for i, group := range groups {
		for _, l := range group {
			l.When = links.Add(l.path)
			fused[i] = append(fused[i], l.Open)
		}
	}
	return fused
}

// fill runs a group of open instructions in the caller. It returns the state that goes on, if any.
func (r *run) fill(at *frame, s *State, group []Open, in *instance) *State {
	var entering []*State
	before, conditions := s.Heap.Clone(), in.onto(s.Path)
	for _, open := range group {
		var chosen *State
		if s != nil {
			chosen, s = r.fork(at, s, conditions.Condition(open.When))
		}
		if chosen != nil {
			in.Compose(chosen.Heap, open.Effect)
			chosen.Words, entering = in.Terms(open.Args), append(entering, chosen)
		}
	}
	after := r.mergeAll(r.runOpen(at, group[0], r.mergeAll(entering, nil)), nil)
	for _, open := range group {
		for i, result := range open.Results {
			if in.bound[result] = term.Const(result.Sort(), 0); len(after) > 0 {
				in.bound[result] = after[0].Words[i]
			}
		}
		if len(after) > 0 {
			before = after[0].Heap
		}
		in.Resume(open.Yield, before)
	}
	if s != nil {
		after = append(after, s)
	}
	for _, s := range after {
		s.Words = nil
	}
	if after = r.mergeAll(after, nil); len(after) == 0 {
		return nil
	}
	return after[0]
}

// runOpen takes states whose Words are an instruction's operands to states whose Words are its results.
func (r *run) runOpen(at *frame, open Open, states []*State) (after []*State) {
	in, body := open.Instr, r.body(open.Func)
	at.fn, at.body, at.instr, at.composed = open.Func, body, in, open.Stack
	for _, s := range states {
		operands := s.Words
		if s.Words = at.registers(nil); in.Kind.Calls() {
			after = append(after, r.callFrom(at, s, in, operands)...)
			continue
		}
		for i, arg := range in.Args {
			if !arg.IsConst() {
				s.Words[arg.Reg] = operands[i]
			}
		}
		if r.stepRare(at, s, in) {
			after = append(after, s)
		}
	}
	for _, s := range after {
		results := make([]term.Term, len(in.Dst))
		for i, reg := range in.Dst {
			results[i] = s.Words[reg]
		}
		s.Words = results
	}
	return after
}
