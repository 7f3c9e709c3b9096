package exec

import (
	"fmt"
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// restart unwinds a proof that has found a function to be recursive, so that it can be cut at its outermost call.
type restart struct{}

// callRecursive is call for a function that a proof must cut, or else ok is false. Its body is run
// once, from a state that stands for every nested call, and each call is replaced by what the Prover
// shows of them all. For f(n) = n <= 0 ? 0 : f(n-1)+1 that is "result >= 0", by induction on the calls.
func (r *run) callRecursive(caller *frame, fn *ir.Func, s *State, args []term.Term) (returns, throws []*State, ok bool) {
	if c := r.inducting[fn]; c != nil {
		for f := caller; f != c.frame; f = f.caller {
			if f.block.Handler != nil { // it would have to know what the call may throw
				return nil, nil, false
			}
		}
		if slices.ContainsFunc(args, heap.MayBeLocal) {
			return nil, nil, false
		}
		r.noteBetween(fn, caller, c.frame)
		s.Words = args
		c.calls = append(c.calls, s.clone())
		returns, _ = c.assumeCall(s)
		return returns, nil, true
	}
	if !r.Recursive[fn] || Known(args) || slices.ContainsFunc(args, heap.MayBeLocal) {
		return nil, nil, false
	}
	s.Words = args
	returns, throws = r.induct(caller, fn, s)
	return returns, throws, true
}

func (r *run) noteBetween(fn *ir.Func, inner, outer *frame) {
	if r.Between == nil {
		r.Between = map[*ir.Func][]Frame{}
	}
	for f := inner; f != outer; f = f.caller {
		if !slices.Contains(r.Between[fn], Frame{Func: f.fn}) {
			r.Between[fn] = append(r.Between[fn], Frame{Func: f.fn})
		}
	}
}

func (r *run) induct(caller *frame, fn *ir.Func, s *State) (returns, throws []*State) {
	// The state that stands for the nested calls has no successor, so it must exclude the one that goes on.
	general, nested := s.clone(), r.Space.Table.Var("nested", term.Full(term.Bool))
	general.Path.Assume(nested)
	s.Path.Assume(term.Not(nested))
	params := make([]ir.Reg, len(fn.Params))
	for i := range params {
		params[i] = ir.Reg(i)
	}
	c := r.newCut(fmt.Sprintf("%p%p", fn, caller.instr)+callContext(caller), fn.Position, general, r.body(fn).Regs, params)
	before, outer := r.checkpoint(), r.active[fn]
	c.frame, c.undo = caller, func() { r.rollBack(before); throws = nil }
	c.body = func(head *State) ([]*State, []*State) {
		c.calls = nil
		returns, throws = r.call(caller, fn, head, term.Nil)
		return c.calls, returns
	}
	for i, region := range fn.Results {
		c.Results = append(c.Results, Variable{Key: fmt.Sprint("result", i), Region: region, read: func(s *State) term.Term { return s.Words[i] }})
	}
	r.inducting[fn] = c
	delete(r.active, fn)
	recurses := c.solve()
	if delete(r.inducting, fn); outer != nil {
		r.active[fn] = outer
	}
	if recurses { // otherwise the one pass has been the call
		returns, c.Outer = c.assumeCall(s)
	}
	return returns, throws
}

// assumeCall takes a state whose Words are the arguments to one whose Words are the results.
func (c *Cut) assumeCall(s *State) (returns []*State, values []term.Term) {
	args := c.view(s).Values
	c.forget(s.Heap)
	s.Words = nil
	for _, v := range c.Results {
		if !v.cell {
			s.Words = append(s.Words, c.run.Space.Var("result", v.Region, heap.Invented, true))
		}
	}
	view := c.viewOfReturn(args, s)
	if c.promise != nil {
		for _, promised := range c.promise(view) {
			if !s.Path.Assume(s.Path.Decide(promised)) {
				return nil, view.Values
			}
		}
	}
	return []*State{s}, view.Values
}

func (c *Cut) viewOfReturn(args []term.Term, s *State) View {
	v := View{Path: s.Path, Heap: s.Heap.Clone(), Values: slices.Clone(args)}
	for _, result := range c.Results {
		v.Values = append(v.Values, result.read(s))
	}
	return v
}
