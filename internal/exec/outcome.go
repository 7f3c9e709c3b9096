package exec

import (
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Outcome is all the ways in which a run ended.
type Outcome struct {
	Returns  []*State
	Failures []*Failure
	Gaps     []Gap
	// Unfinished says that the budget ran out, so that any path may be missing.
	Unfinished bool
	// Cut lists the loops that were replaced by invariants: paths after them may be spurious.
	Cut []ir.Position
	// Between has, for a recursion that was cut, the functions through which it calls itself. The stacks of its failures lack them.
	Between map[*ir.Func][]Frame
	// Approximate says that contracts or weak summaries stood in for some calls, with the same consequence.
	Approximate bool
	// Promised says that Policy.Literal would make a difference.
	Promised bool
	// Coarsened says that Policy.Coarse has made a difference.
	Coarsened bool
	// Swollen says that the run is Unfinished because of Policy.StopSwelling.
	Swollen bool
	// Checks counts the questions whether a single path is feasible.
	Checks int
	// Visited has the sites that the run came to, and their functions.
	Visited map[*ir.Site]*ir.Func
	// TookOneOrder says that a concrete run iterated over something in one of several possible orders.
	TookOneOrder bool
	// Status is what the program exited with, in a concrete run that did so.
	Status term.Term

	// Invariants are what a proof has shown. Tested and Accesses are what it met in and after its cuts, in any pass.
	Invariants []Invariant
	Tested     []term.Term
	Accesses   []Access

	// Premises are those of the contracts that stood in for calls. The run covers all paths only if none of them can fail.
	Premises     []*ir.Func
	Restrictions []Restriction
	Stated       []Stated

	// Touches and Exposures are those of Machine.Tracked.
	Touches   []Touch
	Exposures []Exposure

	// What is needed to turn a model into an input.
	Holes   []Hole
	Choices []Choice
	Havocs  []Havoc
	Keys    []Key

	left []left
}

// Frame is one level of a call stack.
type Frame struct {
	Func     *ir.Func
	Position ir.Position
}

// Failure is a set of executions that fail at one site.
type Failure struct {
	Site     *ir.Site
	Path     smt.Path
	Operands []term.Term
	Stack    []Frame // innermost first, without hidden functions
	// In a concrete run, the exception that escaped and the memory that it lives in.
	Value []term.Term
	Heap  *heap.Heap
}

// GapKind says why a run does not cover some executions.
type GapKind uint8

// The kinds of gap.
const (
	// Unmodelled is a construct or a call whose meaning the engine lacks.
	Unmodelled GapKind = iota
	// LoopDepth is a loop that may go on beyond the depth of the search.
	LoopDepth
	// RecursionDepth is the same for a recursive call.
	RecursionDepth
	// Pruned is the paths that TargetsOnly has dropped.
	Pruned
	// Blocked is a concrete run that would wait for ever.
	Blocked
)

// Gap is a set of executions that the run does not describe.
type Gap struct {
	Kind  GapKind
	What  string
	Stack []Frame
	Path  smt.Path
}

// Describe says what the gap is, and where.
func (g Gap) Describe() string {
	if len(g.Stack) == 0 {
		return g.What
	}
	return g.What + " at " + g.Stack[0].Position.Short()
}

// Hole is a call of a function or method that the entry point's caller supplied.
type Hole struct {
	Callee  term.Term // the code or the tag
	Method  string
	Results []term.Term
	Path    smt.Path
}

// Choice is a value that the language leaves open, and the one that a real run is likely to take.
type Choice struct{ Value, Usual term.Term }

// Key is a value that a Key instruction numbered: a list of words, or a run in Region.
type Key struct {
	Number term.Term
	Region *ir.Region
	Words  []term.Term
	Heap   *heap.Heap // in which to read the run
}

// checkpoint remembers how much of an Outcome there was.
type checkpoint struct {
	failures, gaps, cut, holes, choices, left, invariants, restrictions, stated, havocs, touches, exposures int
}

func (o *Outcome) checkpoint() checkpoint {
	return checkpoint{
		len(o.Failures), len(o.Gaps), len(o.Cut), len(o.Holes), len(o.Choices), len(o.left), len(o.Invariants),
		len(o.Restrictions), len(o.Stated), len(o.Havocs), len(o.Touches), len(o.Exposures),
	}
}

func (o *Outcome) rollBack(c checkpoint) {
	o.Failures, o.Gaps, o.Cut = o.Failures[:c.failures], o.Gaps[:c.gaps], o.Cut[:c.cut]
	o.Invariants, o.Restrictions = o.Invariants[:c.invariants], o.Restrictions[:c.restrictions]
	o.Stated, o.Havocs = o.Stated[:c.stated], o.Havocs[:c.havocs]
	o.Touches, o.Exposures = o.Touches[:c.touches], o.Exposures[:c.exposures]
	o.Holes, o.Choices, o.left = o.Holes[:c.holes], o.Choices[:c.choices], o.left[:c.left]
}

func (r *run) gap(f *frame, s *State, kind GapKind, what string) {
	if r.StopAtGap || r.isolating && (kind == Unmodelled || r.Mode == Prove || r.Depth == 0) {
		panic(stopped{})
	}
	if s.route != nil && !r.possible(s) {
		return
	}
	stack := f.stack()
	r.Gaps = append(r.Gaps, Gap{kind, what, stack, s.Path})
	end := Bounded
	if kind == Unmodelled {
		end = Depends
	}
	r.addLeaf(s, end, &Ending{Kind: kind, What: what, Stack: stack})
}
