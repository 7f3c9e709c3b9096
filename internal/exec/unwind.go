package exec

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// firstOrigin is the first word of a run's first exception. It is unlike other
// constants, so that a summary can tell if one would reach another run.
const firstOrigin = 0x0e5c_a9ed << 24

func (r *run) isOrigin(word term.Term) bool {
	return word.Sort() == term.I64 && word.Uint()-firstOrigin < uint64(len(r.raised))
}

// check reports whether the state goes on; the part of it that fails unwinds.
func (r *run) check(f *frame, s *State, in *ir.Instr) bool {
	cond := s.value(in.Args[0])
	if r.symbolic() {
		r.Visited[in.Site] = f.fn
	}
	if cond == term.True && f.work == nil && (r.Observer == nil || in.Site.Failure != ir.Oversize) {
		return true
	}
	unchecked := f.work != nil && s.route.unchecked
	passes, fails := r.choose(f, s, cond)
	if fails == nil {
		if passes != nil && r.Observer != nil && in.Site.Failure == ir.Oversize {
			r.refuseHuge(s, in.Args[1])
		}
		return passes != nil
	}
	if f.work != nil && !r.possible(fails) {
		if passes != nil {
			passes.route.unchecked = unchecked
		}
		return passes != nil
	}
	failure := &Failure{Site: in.Site, Operands: fails.values(in.Args[1:]), Stack: f.stack()}
	if in.Site.Raise == nil || r.symbolic() && !f.catches() {
		r.fail(failure, fails, nil)
		return passes != nil
	}
	regs := fails.Words
	fails.Words = failure.Operands
	made, _ := r.call(f, in.Site.Raise, fails, term.Nil)
	for i, raising := range made {
		value := raising.Words
		raising.Words = restore(regs, i, len(made))
		r.raise(f, raising, failure, value)
	}
	return passes != nil
}

func (r *run) throw(f *frame, s *State, in *ir.Instr) {
	r.Visited[in.Site] = f.fn
	r.raise(f, s, &Failure{Site: in.Site, Stack: f.stack()}, s.values(in.Args))
}

func (r *run) raise(f *frame, s *State, failure *Failure, value []term.Term) {
	if failure.Site.Failure == ir.Fatal || !f.catches() {
		r.fail(failure, s, value)
		return
	}
	r.raised = append(r.raised, failure)
	r.unwind(f, s, append([]term.Term{Origin(len(r.raised) - 1)}, value...))
}

func (r *run) fail(where *Failure, s *State, value []term.Term) {
	if r.TracksFailures {
		r.expose(s, ShownBy(s.Heap, slices.DeleteFunc(slices.Clone(value), func(word term.Term) bool { return word.Sort() != term.Addr })...))
	}
	failure := *where
	if failure.Path = s.Path; !r.symbolic() {
		failure.Value, failure.Heap = value, s.Heap
	}
	if s.route == nil || r.possible(s) {
		r.addLeaf(s, Fails, &Ending{Site: failure.Site, Operands: failure.Operands, Stack: failure.Stack})
		r.report(&failure)
	}
}

func (r *run) report(f *Failure) {
	if r.Failures = append(r.Failures, f); r.Enough != nil && r.Enough(f) {
		panic(stopped{})
	}
}

// unwind takes an exception to the block's handler, to the caller, or out of the program.
func (r *run) unwind(f *frame, s *State, exception []term.Term) {
	switch {
	case f.block.Handler != nil:
		s.set(f.body.Caught, exception)
		f.send(f.block.Handler, s)
	case f.guarded:
		s.Words = exception
		f.throws = append(f.throws, s)
	default:
		r.eachCase(f, s, r.narrow(s, exception[0]), func(s *State, origin term.Term) {
			if !origin.IsConst() {
				r.gap(f, s, Unmodelled, "an exception that a loop has kept")
			} else if r.isOrigin(origin) { // any other is only in states that cannot happen
				r.fail(r.raised[origin.Int()-firstOrigin], s, exception[1:])
			}
		})
	}
}

// eachCase splits a state by the leaves of a union.
func (r *run) eachCase(f *frame, s *State, union term.Term, visit func(s *State, leaf term.Term)) {
	leaves := term.Leaves(union)
	for i, leaf := range leaves {
		chosen := s
		if i < len(leaves)-1 {
			chosen, s = r.fork(f, s, term.Selects(union, leaf))
		}
		if chosen != nil {
			visit(chosen, leaf)
		}
		if s == nil {
			return
		}
	}
}
