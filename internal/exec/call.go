package exec

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

const (
	// maxCallDepth is far above what programs use, and below what overflows the engine's own stack.
	maxCallDepth = 200_000
	// hiddenNesting lets the plumbing of defer nest as ordinary programs make it.
	hiddenNesting = 3
)

// call runs fn on the arguments in s.Words, and returns the states in which it returns and throws.
func (r *run) call(caller *frame, fn *ir.Func, s *State, context term.Term) (returns, throws []*State) {
	fn = r.standIn(caller, fn)
	f := r.newFrame(caller, fn, context)
	if f.depth > maxCallDepth {
		r.gap(caller, s, RecursionDepth, fn.Name)
		return nil, nil
	}
	doubt := r.doubtEnd(fn, s)
	r.enterPure(f, s)
	if s.Words = r.registersOf(f, s.Words); r.symbolic() {
		body, outer := f.body, r.active[fn]
		f.entry, f.dependentNesting, r.active[fn] = s.Path, nesting(outer, s), f
		f.pending, f.waiting = make([][]*State, len(body.Blocks)), make([]uint64, len(body.Blocks)/64+1)
		f.send(body.Blocks[0], s)
		r.runBlocks(f, nil)
		if r.active[fn] = outer; outer == nil {
			delete(r.active, fn)
		}
	} else {
		r.interpret(f, s)
	}
	if doubt != nil {
		f.returns = doubt(f.returns)
	}
	if returns, throws = f.returns, f.throws; len(returns) > 1 || len(throws) > 1 {
		r.align(f, returns, nil)
		returns, throws = r.join(returns, nil, caller.resultPivots(fn)...), r.join(throws, nil)
	}
	for _, ended := range [2][]*State{returns, throws} {
		for _, s := range ended {
			for _, local := range f.locals {
				s.Heap.Free(local)
			}
		}
	}
	if !r.symbolic() && caller != nil {
		r.scratch.frames = append(r.scratch.frames, f)
	}
	return returns, throws
}

// outer is the innermost call of fn that is in progress at a frame, or nil.
func (r *run) outer(f *frame, fn *ir.Func) *frame {
	if f.work == nil {
		return r.active[fn]
	}
	for f != nil && f.fn != fn {
		f = f.caller
	}
	return f
}

// nesting counts the calls of one function, up to a new one inside outer, between which the path has narrowed.
func nesting(outer *frame, s *State) int {
	switch {
	case outer == nil:
		return 0
	case outer.entry.Same(s.Path):
		return outer.dependentNesting
	default:
		return outer.dependentNesting + 1
	}
}

// callFrom runs a call instruction, and returns the states that go on after it.
func (r *run) callFrom(f *frame, s *State, in *ir.Instr, operands []term.Term) (after []*State) {
	if in.Kind == ir.Call {
		return r.enter(f, s, in, operands, in.Func, 0)
	}
	selector := r.narrow(s, operands[0])
	if selector.IsConst() {
		return r.callKnown(f, s, in, operands, selector.Uint())
	}
	if r.isolating {
		r.leave(f, s, in, operands)
		return []*State{s}
	} else if r.tree != nil {
		r.gap(f, s, Unmodelled, "a call whose target depends on the caller")
		return nil
	}
	r.eachCase(f, s, selector, func(s *State, leaf term.Term) {
		after = append(after, r.callCase(f, s, in, operands, s.Path.Simplify(leaf))...)
	})
	if f.work != nil {
		return after
	}
	return r.join(after, nil)
}

func (r *run) callKnown(f *frame, s *State, in *ir.Instr, operands []term.Term, id uint64) []*State {
	if fn, first := r.Callee(in, id); fn != nil {
		return r.enter(f, s, in, operands, fn, first)
	}
	return nil // nil was checked for, and types rule out the rest, so the path cannot happen
}

// Callee is the function that an indirect call selects with an ID, or nil, and the first operand that it gets.
func (m *Machine) Callee(in *ir.Instr, id uint64) (fn *ir.Func, first int) {
	if in.Kind == ir.CallValue {
		if fn = m.funcByID(id); fn != nil && !fn.Closure {
			return fn, 2
		}
	} else if t := m.typeByID(id); t != nil {
		fn = m.method(t, in.Text)
	}
	return fn, 1
}

func (r *run) callCase(f *frame, s *State, in *ir.Instr, operands []term.Term, selector term.Term) (after []*State) {
	switch {
	case selector.IsConst():
		return r.callKnown(f, s, in, operands, selector.Uint())
	case in.Kind == ir.Dispatch && r.coversChoices():
		for _, t := range r.namedTypes {
			var same *State
			if same, s = r.fork(f, s, term.Eq(selector, term.Int(int64(t.ID)))); same != nil {
				after = append(after, r.callKnown(f, same, in, operands, t.ID)...)
			}
			if s == nil {
				return after
			}
		}
		return append(after, r.enter(f, s, in, operands, in.Func, 0)...)
	case in.Kind != ir.Dispatch && (r.Space.Foreign(selector) || isLibrary(selector) || r.Mode == Prove && in.Func.AnyTarget):
		return r.enter(f, s, in, slices.Concat([]term.Term{selector}, operands[1:]), in.Func, 0)
	case r.opaque(f, s, in, operands, Unmodelled, ir.UnknownTarget):
		return []*State{s}
	}
	return nil
}

// enter calls fn with the instruction's arguments from the given one on.
func (r *run) enter(f *frame, s *State, in *ir.Instr, operands []term.Term, fn *ir.Func, first int) []*State {
	words, context, regs := operands[first:], term.Nil, s.Words
	if in.WithContext {
		words, context = words[:len(words)-1], words[len(words)-1]
	}
	if len(words) != len(fn.Params) || len(in.Dst) != len(fn.Results) {
		return nil // a function of another type, in a state that cannot happen
	}
	if r.Skips != nil {
		if why := r.Skips(fn); why != "" {
			return r.skip(f, s, in, operands, why)
		}
	}
	summary, leave := r.summaryFor(f, in, fn, words)
	if leave {
		r.leave(f, s, in, operands)
		return []*State{s}
	}
	fn = r.standIn(f, fn) // before recursion is looked for, since a contract ends it
	var returns, throws []*State
	cut := false
	if r.Mode == Prove && summary == nil && !in.WithContext {
		returns, throws, cut = r.callRecursive(f, fn, s, words)
	}
	if outer := r.outer(f, fn); outer != nil && !cut && (s.route == nil || len(s.route.guide) == 0) {
		nesting, limit := nesting(outer, s), r.Depth
		if in.Kind == ir.Dispatch {
			limit /= 2 // each level splits over every named type
		} else if fn.Hidden {
			limit += hiddenNesting
		}
		switch {
		case nesting > outer.dependentNesting && !r.feasible(s, nesting > limit):
			return nil
		case nesting > limit && r.Mode != Prove:
			r.gap(f, s, RecursionDepth, fn.Name)
			return nil
		case nesting > limit && !fn.Hidden && r.Recursive != nil && !r.Recursive[fn]:
			r.Recursive[fn] = true
			panic(restart{})
		case nesting > limit && r.opaque(f, s, in, operands, RecursionDepth, fn.Name):
			return []*State{s}
		case nesting > limit:
			return nil
		}
	}
	if r.StopSwelling {
		r.noteSwelling(f, fn, words)
	}
	switch {
	case cut:
	case summary != nil:
		s.Words = words
		returns, throws = r.compose(f, summary, s)
	case f.work != nil:
		var tree *Tree
		if r.Trees != nil && len(s.route.guide) == 0 && !in.WithContext && r.outer(f, fn) == nil {
			tree = r.Trees.Tree(fn, words)
		}
		r.descend(f, s, fn, words, context, tree)
	default:
		s.Words, f.suspended = words, regs
		returns, throws = r.call(f, fn, s, context)
		f.suspended = nil
	}
	count := len(returns) + len(throws)
	for i, s := range throws {
		exception := s.Words
		s.Words = restore(regs, i, count)
		r.unwind(f, s, exception)
	}
	for i, s := range returns {
		results := s.Words
		s.Words = restore(regs, len(throws)+i, count)
		s.set(in.Dst, results)
	}
	return returns
}

// restore gives the caller's registers to one of count states. The last may have the original.
func restore(regs []term.Term, index, count int) []term.Term {
	if index == count-1 {
		return regs
	}
	return slices.Clone(regs)
}

// is tests a tag against a type or a class of types.
func (r *run) is(tag term.Term, t *ir.Type) term.Term {
	if t.Overlaps != nil {
		return term.MapLeaves(tag, func(leaf term.Term) term.Term { return r.isInHierarchy(leaf, t) })
	} else if t.Includes == nil {
		if !tag.IsConst() {
			r.name(t)
		}
		return term.Eq(tag, term.Int(int64(t.ID)))
	}
	return term.MapLeaves(tag, func(leaf term.Term) term.Term {
		if leaf.IsConst() {
			known := r.typeByID(leaf.Uint())
			return term.Truth(known != nil && r.includes(t, known))
		}
		member := term.And(term.Not(term.Eq(leaf, term.Int(0))), r.Class(t).Of(leaf))
		for _, named := range r.namedTypes {
			member = term.Ite(term.Eq(leaf, term.Int(int64(named.ID))), term.Truth(r.includes(t, named)), member)
		}
		return member
	})
}

func (r *run) name(t *ir.Type) {
	if !slices.Contains(r.namedTypes, t) {
		r.namedTypes = append(r.namedTypes, t)
	}
}

// Class is the unknown predicate that says which types, among those never named, belong to a class.
func (m *Machine) Class(t *ir.Type) *term.Symbol {
	if m.classes[t] == nil {
		if m.classes == nil {
			m.classes = map[*ir.Type]*term.Symbol{}
		}
		m.Classes = append(m.Classes, t)
		m.classes[t] = m.Space.Table.Symbol("is "+t.Name, term.Full(term.Bool))
	}
	return m.classes[t]
}
