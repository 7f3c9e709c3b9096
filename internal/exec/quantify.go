package exec

import (
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/smt/axiom"
	"cosym/internal/term"
)

// Quantifier is an All instruction that a predicate has come to.
type Quantifier struct {
	Key string // the same in every Reading of the predicate
	axiom.Range
}

// Reading is what a predicate says of one state.
type Reading struct {
	// Holds is the condition that it returns true, and does not fail.
	Holds term.Term
	// Doubtful says that it may fail even so: to a quantifier's symbol, a body that fails is merely false.
	Doubtful    bool
	Quantifiers []Quantifier

	mayFail bool
	// fragile are the quantifiers that may be false because their bodies fail.
	fragile []term.Term
}

// readingEffort is not taken from the step's share, since a Reading that was cut short would be remembered.
const readingEffort = 100_000

type noInvariants struct{}

func (noInvariants) Prove(*Cut) {}

// read runs a predicate aside, without the solver. If that takes a loop or a choice, it may say anything.
func (m *Machine) read(predicate *ir.Func, path smt.Path, memory *heap.Heap, args []term.Term) (reading Reading) {
	defer func(busy func(), tracks bool) { m.Space.Table.Busy, m.Space.TracksShape = busy, tracks }(m.Space.Table.Busy, m.Space.TracksShape)
	r := m.newRun(Policy{Mode: Prove, Depth: 2, Prover: noInvariants{}})
	r.reading, reading.Holds = &reading, term.False
	m.Budget.Borrow(readingEffort, func() {
		r.guarded(func() {
			r.Returns, _ = r.call(nil, predicate, &State{Path: path, Heap: memory.Clone(), Words: args}, term.Nil)
		})
	})
	if r.Unfinished || len(r.Cut)+len(r.Gaps)+len(r.Choices)+len(r.Holes) > 0 {
		return Reading{Holds: m.Space.Table.Var("predicate", term.Full(term.Bool)), Doubtful: true}
	}
	for _, s := range r.Returns {
		reading.Holds = term.Or(reading.Holds, term.And(term.And(s.Path.Since(path)...), s.Words[0]))
	}
	reading.mayFail = len(r.Failures) > 0 || len(reading.fragile) > 0
	reading.Doubtful = reading.Doubtful || slices.ContainsFunc(reading.fragile, func(all term.Term) bool {
		otherwise := term.Substitution{Known: map[term.Term]term.Term{all: term.False}}
		return otherwise.Apply(reading.Holds) != term.False
	})
	return reading
}

// quantify gives the symbol for an All or a Count.
func (r *run) quantify(f *frame, s *State, in *ir.Instr) term.Term {
	if r.isolating {
		panic(stopped{}) // a summary cannot hold the symbol's definition
	}
	args, memory, m := s.values(in.Args), s.Heap.Clone(), r.Machine
	var mayFail, doubtful bool
	over := axiom.Range{From: args[0], To: args[1], Body: func(index, within term.Term) term.Term {
		// Not the state's path: the definition must hold on those that it is merged with, too.
		var path smt.Path
		if !path.Assume(within) {
			return term.True
		}
		body := m.read(in.Func, path, memory, append([]term.Term{index}, args[2:]...))
		mayFail, doubtful = mayFail || body.mayFail, doubtful || body.Doubtful
		return body.Holds
	}}
	if r.reading == nil {
		r.tryAnyIndex(f, s, in.Func, args)
	} else if in.Kind == ir.All {
		r.reading.Quantifiers = append(r.reading.Quantifiers, Quantifier{callContext(f), over})
	}
	define := r.Solver.Axioms.All
	if in.Kind == ir.Count {
		define = r.Solver.Axioms.Count
	}
	symbol := define(r.Space.Table, over)
	switch {
	case r.reading == nil:
	case doubtful || mayFail && in.Kind == ir.Count:
		r.reading.Doubtful = true
	case mayFail:
		r.reading.fragile = append(r.reading.fragile, symbol)
	}
	return symbol
}

// tryAnyIndex runs the predicate of a quantifier for the sake of its failures.
func (r *run) tryAnyIndex(f *frame, s *State, predicate *ir.Func, args []term.Term) {
	index, aside := r.Space.Table.Var("index", term.Full(args[0].Sort())), r.Space.Table.Var("aside", term.Full(term.Bool))
	trial, before := s.clone(), r.checkpoint()
	if !trial.Path.Assume(aside) || !trial.Path.Assume(term.Le(args[0], index)) || !trial.Path.Assume(term.Lt(index, args[1])) {
		return
	}
	trial.Words = append([]term.Term{index}, args[2:]...)
	watch := r.watchWrites(trial)
	returns, throws := r.call(f, predicate, trial, term.Nil)
	for _, s := range throws {
		r.gap(f, s, Unmodelled, "an exception that leaves a quantifier")
	}
	for _, s := range returns {
		if watch.sawWrites(s) {
			r.gap(f, s, Unmodelled, "a write inside a quantifier")
		}
	}
	if len(r.Failures) > before.failures || len(r.Gaps) > before.gaps {
		s.Path.Assume(term.Not(aside)) // the paths of failures must exclude those that go on
	}
}
