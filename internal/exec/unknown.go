package exec

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// addresses are the operands through which mutable memory may be reached.
func addresses(f *frame, in *ir.Instr, operands []term.Term) []term.Term {
	var found []term.Term
	for i, arg := range in.Args {
		if t := operands[i]; t.Sort() == term.Addr && (arg.IsConst() || f.body.Regs[arg.Reg].Leads()) {
			found = append(found, t)
		}
	}
	return found
}

func (r *run) invent(f *frame, s *State, in *ir.Instr, name string, origin heap.Origin, fresh bool) []term.Term {
	results := make([]term.Term, len(in.Dst))
	for i, reg := range in.Dst {
		results[i] = r.Space.Var(fmt.Sprint(name, ".", i), f.body.Regs[reg].Region, origin, fresh)
	}
	s.set(in.Dst, results)
	return results
}

// opaque lets an instruction return anything and write all that it can reach, so that
// the sites after it can still be judged. It reports whether the state goes on.
func (r *run) opaque(f *frame, s *State, in *ir.Instr, operands []term.Term, kind GapKind, what string) bool {
	if r.isolating && in.Kind == ir.Opaque {
		r.leave(f, s, in, operands)
		return true
	}
	if r.Mode != Initialise || kind != Unmodelled {
		r.gap(f, s, kind, what)
	}
	if r.Mode == Concrete || r.tree != nil {
		return false
	}
	havoc := r.callOut(f, s, in, operands, heap.Invented)
	if havoc == nil {
		return false
	}
	r.invent(f, s, in, "unknown", heap.Invented, havoc.Fresh())
	if r.coversChoices() && !s.Path.Assume(s.Path.Decide(r.Outside())) {
		return false
	} else if r.TracksFailures && r.coversChoices() {
		r.mayThrow(f, s)
	}
	return true
}

// hole calls code that the entry point's caller supplied.
func (r *run) hole(f *frame, s *State, in *ir.Instr) bool {
	operands := s.values(in.Args)
	if isLibrary(s.simple(in.Args[0])) {
		return r.callLibrary(f, s, in, operands)
	}
	handed := addresses(f, in, operands)
	callsBack := s.Heap.LeadsToCode(handed)
	for _, arg := range in.Args[1:] {
		if !arg.IsConst() && f.body.Regs[arg.Reg].Role == ir.Code {
			callsBack = callsBack || r.Space.OwnCode(s.value(arg))
		}
	}
	if callsBack || !r.coversChoices() {
		return r.opaque(f, s, in, operands, Unmodelled, "a function handed to a callback")
	}
	// A search needs inputs that it can write down, and those write nothing.
	fresh := false
	if r.Mode == Prove {
		havoc := r.callOut(f, s, in, operands, heap.Supplied)
		if havoc == nil {
			return false
		}
		fresh = havoc.Fresh()
	}
	results := r.invent(f, s, in, r.callName(operands[0], in.Text), heap.Supplied, fresh)
	if slices.ContainsFunc(in.Args[1:], func(v ir.Value) bool {
		return !v.IsConst() && f.body.Regs[v.Reg].Role == ir.Scalar && f.body.Sort(v) == term.I64
	}) {
		r.Ordered = append(r.Ordered, results...)
	}
	r.Holes = append(r.Holes, Hole{s.simple(in.Args[0]), in.Text, results, s.Path})
	if len(results) == 1 && results[0].Sort() == term.I64 && namesSize.MatchString(in.Text) {
		r.Sizes = append(r.Sizes, r.Holes[len(r.Holes)-1])
	}
	return true
}

var namesSize = regexp.MustCompile(`(Size|Len|Length|Overhead)$`)

// callName writes the next call of supplied code as the source might, with a number if it is not the first of its callee.
func (r *run) callName(callee term.Term, method string) string {
	name, count := cmp.Or(method, "callback"), 1
	if callee.Op() == term.OpApp && len(callee.Args()) == 0 {
		name = strings.TrimSuffix(strings.TrimSuffix(callee.Symbol().Name, ".0")+"."+method, ".")
	}
	for _, earlier := range r.Holes {
		if earlier.Callee == callee && earlier.Method == method {
			count++
		}
	}
	if count > 1 {
		return fmt.Sprint(name, "#", count, "()")
	}
	return name + "()"
}
