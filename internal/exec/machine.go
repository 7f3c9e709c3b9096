package exec

import (
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Machine runs functions in one address space.
type Machine struct {
	Program ir.Program
	Space   *heap.Space
	Budget  *smt.Budget
	Solver  *smt.Solver // not needed for concrete runs
	// Print, if not nil, receives what a concrete run prints.
	Print func(stream int, text []byte)
	// Classes lists the classes that unknown types have been tested for.
	Classes []*ir.Type
	// HiddenArgs are the words of the entry point's arguments that callers cannot set.
	HiddenArgs []term.Term
	// Ordered lists the results of the Holes that were given a number, as a call that asks for a buffer of some size is.
	Ordered []term.Term
	// Sizes are the Holes that gave a number, and whose names say that it is one of bytes or elements.
	Sizes []Hole
	// Audit, if not nil, is that of runs in isolation.
	Audit *smt.Audit
	// Uses, if not nil, records what the runs rely on. The Statics of Space must come from its Watch.
	Uses *Uses
	// Objects, if not nil, knows the invariants of classes. The runs record the Touches and Exposures of the Tracked one, if any.
	Objects Invariants
	Tracked string
	// TracksFailures makes each failure an Exposure too.
	TracksFailures bool

	idle       scratch
	outside    term.Term
	mismatches map[[5]term.Term]term.Term
	classes    map[*ir.Type]*term.Symbol
	tests      map[term.Term][]TypeTest
}

// Renew is that of the Space, for all that the machine remembers.
func (m *Machine) Renew(table *term.Table) {
	m.Space.Renew(table)
	m.Classes, m.Ordered, m.Sizes, m.outside, m.mismatches, m.classes, m.tests = nil, nil, nil, term.Term{}, nil, nil, nil
}

// Outside is true on the paths that pass something that is not modelled.
func (m *Machine) Outside() term.Term {
	if !m.outside.Valid() {
		m.outside = m.Space.Var("outside", ir.Plain(term.Bool), heap.Invented, false)
	}
	return m.outside
}

// State is a set of executions that are at the same place.
type State struct {
	Path smt.Path
	Heap *heap.Heap
	// Words are the registers; between functions, the arguments, the results or the exception.
	Words []term.Term

	route *route // set if it is a single path
}

func (s *State) clone() *State {
	clone := &State{Path: s.Path, Heap: s.Heap.Clone(), Words: append([]term.Term(nil), s.Words...)}
	if s.route != nil {
		clone.route = new(*s.route)
	}
	return clone
}

func (s *State) value(v ir.Value) term.Term {
	if v.IsConst() {
		return v.Const
	}
	return s.Words[v.Reg]
}

func (s *State) values(operands []ir.Value) []term.Term {
	words := make([]term.Term, len(operands))
	for i, v := range operands {
		words[i] = s.value(v)
	}
	return words
}

// simple is an operand with what the path knows about it applied.
func (s *State) simple(v ir.Value) term.Term {
	t := s.value(v)
	if t.IsConst() {
		return t
	}
	return s.Path.Simplify(t)
}

// run is one call of Machine.Run.
type run struct {
	*Machine
	Policy
	*Outcome

	raised      []*Failure // what the first word of an exception indexes
	namedTypes  []*ir.Type
	discovering int // how many of the cuts in progress only look for what changes
	inducting   map[*ir.Func]*Cut
	cutting     int
	trusted     int                 // how many calls the user's contracts have stood for
	cuts        map[string]*changes // what each loop was last found to change
	active      map[*ir.Func]*frame
	entries     map[*ir.Func]int
	unbounded   bool                 // some loop's count has depended on the input
	isolating   bool                 // it builds a summary
	granted     map[*ir.Instr]*frame // the Claims that the pass of a cut assumes
	reading     *Reading             // set if it only evaluates a predicate
	tree        *growing
	work        []task
	scratch     scratch
	outermost   heap.Mark // of the cuts in progress
	steps       int
	terms       int
}

// stopped unwinds a run that has used up its budget, or has no reason to go on.
type stopped struct{}

// Run executes f from a state whose Words are the arguments.
func (m *Machine) Run(f *ir.Func, start *State, policy Policy) *Outcome {
	return m.newRun(policy).start(f, start)
}

func (m *Machine) newRun(policy Policy) *run {
	m.Space.TracksShape, m.Space.Coarse, m.Space.Coarsened = policy.Merging == MergeSmart, policy.Coarse, 0
	m.Space.Fix() // whoever starts the run may hold any address
	return &run{
		Machine: m, Policy: policy, Outcome: &Outcome{Visited: map[*ir.Site]*ir.Func{}}, terms: m.Space.Table.Work(),
		cuts: map[string]*changes{}, active: map[*ir.Func]*frame{}, entries: map[*ir.Func]int{}, inducting: map[*ir.Func]*Cut{},
		granted: map[*ir.Instr]*frame{},
	}
}

func (r *run) start(f *ir.Func, s *State) *Outcome {
	if !r.symbolic() {
		defer r.lendScratch()()
	}
	for r.guarded(func() {
		if r.Merging == MergeNever {
			r.explore(f, s)
		} else {
			r.Returns, _ = r.call(nil, f, s.clone(), term.Nil)
		}
	}) {
		isolating := r.isolating
		*r = *r.newRun(r.Policy)
		r.isolating = isolating
	}
	r.Coarsened = r.Coarsened || r.Space.Coarsened > 0
	r.Approximate = r.Approximate || r.Coarsened
	return r.Outcome
}

// guarded does work that may be stopped at any point, and reports whether it must be done again.
func (r *run) guarded(work func()) (again bool) {
	r.Space.Table.Busy = r.stopIfSpent
	defer func() {
		r.Space.Table.Busy = nil
		if cause := recover(); cause == (stopped{}) {
			r.Unfinished = true
		} else if cause == (term.TooLarge{}) {
			r.Unfinished, r.Budget.Left = true, 0
		} else if again = cause == (restart{}); cause != nil && !again {
			panic(cause)
		}
	}()
	work()
	r.account()
	return false
}

// What the engine's work costs, in steps.
const (
	stepsPerEffort   = 20
	stepsPerSymbolic = 12
	stepsPerTerm     = 12
	stepsPerCheck    = 4096
)

// maxTerms keeps one function's analysis within a few hundred megabytes.
const maxTerms = 1_500_000

func (r *run) spend(steps int) {
	if r.steps += steps; r.steps >= stepsPerCheck {
		r.stopIfSpent()
	}
}

func (r *run) stopIfSpent() {
	if !r.account() {
		panic(stopped{})
	}
}

func (r *run) account() bool {
	steps := r.steps + r.Space.Work + (r.Space.Table.Work()-r.terms)*stepsPerTerm
	r.steps, r.Space.Work, r.terms = 0, 0, r.Space.Table.Work()
	if r.Space.Table.Entries() > maxTerms {
		r.Budget.Left = 0
	}
	return r.Budget.Spend(smt.Effort(steps / stepsPerEffort))
}

// pruningEffort bounds a query whose only use is to stop exploring sooner.
const pruningEffort = 60_000

// feasible reports whether a state may happen. It tries hard only before giving a path up.
func (r *run) feasible(s *State, thorough bool) bool {
	if r.Solver == nil || r.reading != nil {
		return true
	}
	check := r.Solver.Glance
	if thorough {
		check = r.Solver.CheckWithin
	}
	return r.keeps(s.Path, check(pruningEffort, s.Path).Answer)
}

// keeps reports whether a path goes on after the solver's answer about it.
func (r *run) keeps(path smt.Path, answer smt.Answer) bool {
	if r.stopIfSpent(); answer == smt.Unsat {
		r.Solver.Oblige("a path that was dropped cannot happen", path)
	}
	return answer != smt.Unsat
}
