package exec

import (
	"fmt"
	"slices"
	"strings"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Prover finds invariants. Its last call of Cut.Pass must assume only conditions that hold
// on entry and that that very pass keeps, and promise only what that pass shows on return.
type Prover interface {
	Prove(c *Cut)
}

// Cut is a loop whose head stands for any number of passes, or a recursive
// function whose start stands for any of its nested calls.
type Cut struct {
	// Context names it, and the calls that lead to it.
	Context  string
	Position ir.Position
	Machine  *Machine
	// Variables are the words that may differ from pass to pass, where each is at one place.
	Variables []Variable
	// Results are what a recursive function leaves: its results, and then the Variables that are in memory.
	Results     []Variable
	Entry, Head View
	// Conditions and Accesses are what the body tested and touched, in terms of the Variables.
	Conditions []term.Term
	Accesses   []Access
	// Recursing is the condition under which the function calls itself.
	Recursing term.Term
	// Outer has the Variables and the Results of the function's outermost call, once the Prover is done.
	Outer []term.Term
	// Lengths are the lengths in hand that do not change.
	Lengths []term.Term
	// Claims are the invariants that the user wrote, and the front end's guesses.
	Claims []*ir.Instr
	// Nested says that the body has loops of its own.
	Nested bool
	// Mark tells the terms that no pass can change.
	Mark heap.Mark

	run       *run
	registers []ir.Register
	live      []ir.Reg
	entry     *State
	head      *State
	changes   *changes
	undo      func()
	// body runs one pass. It returns the states that start another, and those that return from a recursive function.
	body func(head *State) (again, returns []*State)

	owner   *frame            // of a loop
	twice   func(head *State) // for a loop
	promise func(View) []term.Term
	calls   []*State // the recursive ones of this pass
	frame   *frame   // the caller of a recursive function
}

// Variable is a word that a loop changes.
type Variable struct {
	Key    string // the same whenever the same loop is cut
	Name   string // in the source, if it has one
	Region *ir.Region
	// Entry is its value before the loop, Head the symbol for it at the start of
	// a pass, and Next its value after a pass about which nothing is assumed.
	Entry, Head, Next term.Term
	// Row is the other half of a pointer, at the start of a pass.
	Row term.Term

	read func(*State) term.Term
	cell bool
}

// View is a state as a Prover sees it.
type View struct {
	Path smt.Path
	Heap *heap.Heap
	// Values are those of the Variables and, where a function returns, of the Results after them.
	Values []term.Term

	words []term.Term
}

// Invariant is what a proof has shown of a loop or of a recursive function.
type Invariant struct {
	Position ir.Position
	Kind     string // "invariant", "requires" or "ensures"
	// Bound lists the variables for all of whose values it holds.
	Bound []term.Term
	Holds term.Term
	// Text, if not empty, says it better than Holds does.
	Text string
	// Names has words for the values that the variables had on entry.
	Names map[term.Term]string
	// Given is what was known on entry.
	Given smt.Path
}

// OnEntry names the symbols, in an Invariant, for memory as it was before the loop.
const OnEntry = "old"

func (c *Cut) view(s *State) View {
	v := View{Path: s.Path, Heap: s.Heap.Clone(), words: slices.Clone(s.Words)}
	for _, variable := range c.Variables {
		v.Values = append(v.Values, variable.read(s))
	}
	return v
}

// Pass runs the body once under assumptions, in place of any earlier pass. A recursive
// call is taken to leave what promise says of it. Pass returns the places where another
// pass starts, and those where a recursive function returns.
func (c *Cut) Pass(assumptions []term.Term, promise func(View) []term.Term) (again, returns []View) {
	c.promise = promise
	starting, returning := c.pass(assumptions)
	for _, s := range starting {
		again = append(again, c.view(s))
	}
	for _, s := range returning {
		returns = append(returns, c.viewOfReturn(c.Head.Values, s))
	}
	return again, returns
}

func (c *Cut) pass(assumptions []term.Term) (again, returns []*State) {
	c.undo()
	if s := c.assuming(assumptions); s != nil {
		touches, exposures := len(c.run.Touches), len(c.run.Exposures)
		again, returns = c.body(s)
		c.closePass(touches, exposures, slices.Concat(again, returns))
	}
	return again, returns
}

func (c *Cut) assuming(assumptions []term.Term) *State {
	s := c.head.clone()
	for _, a := range assumptions {
		if !s.Path.Assume(s.Path.Decide(a)) {
			return nil
		}
	}
	return s
}

// PassTwice replaces the last Pass of a loop by 2-induction: the body is run from the entry,
// and from the states that one pass under the invariants leads to without failing.
func (c *Cut) PassTwice(invariants []term.Term) {
	if s := c.assuming(invariants); c.twice != nil && s != nil {
		c.undo()
		c.twice(s)
	}
}

// Outcome is that of the run so far.
func (c *Cut) Outcome() *Outcome { return c.run.Outcome }

// Record adds to what the run has shown. The next Pass takes it back.
func (c *Cut) Record(found ...Invariant) { c.run.Invariants = append(c.run.Invariants, found...) }

func (r *run) newCut(context string, at ir.Position, entry *State, registers []ir.Register, live []ir.Reg) *Cut {
	if len(r.left) > 0 {
		panic(stopped{}) // what the cut forgets could not name the allocations of an open call
	}
	c := &Cut{Context: context, Position: at, Machine: r.Machine, Mark: r.Space.Mark(), run: r, entry: entry, registers: registers, live: live}
	if r.cutting == 0 {
		r.outermost = c.Mark
	}
	c.changes = &changes{regs: map[ir.Reg]bool{}}
	if earlier := r.cuts[context]; earlier != nil {
		if c.changes.regs = earlier.regs; r.cutting >= deepNest {
			c.changes.expect(earlier, r.outermost)
		}
	}
	r.cuts[context] = c.changes
	return c
}

// cut replaces the passes of a loop since a snapshot, and all later ones, by one pass from a general state.
func (r *run) cut(f *frame, loop *ir.Loop, before *snapshot, afterOne *State) {
	c := r.newCut(loopContext(f, loop), loop.Position, before.entry, f.body.Regs, f.body.Blocks[loop.Head].Live)
	c.owner, c.Claims = f, claimsOf(f.body.Blocks[loop.Head])
	defer c.Grant(nil)
	c.undo = func() { r.undo(f, before) }
	c.body = func(s *State) (again, returns []*State) { return r.pass(f, loop, []*State{s}), nil }
	c.twice = func(step *State) {
		base, first := c.entry.clone(), r.Space.Table.Var("first", term.Full(term.Bool))
		base.Path.Assume(first)
		step.Path.Assume(term.Not(first))
		c.body(base)
		seen := r.snapshot(f, step)
		again, _ := c.body(step)
		r.dropEnds(f, seen)
		r.pass(f, loop, again)
	}
	c.changes.noteRegisters(c.live, c.entry, afterOne)
	c.solve()
}

// solve finds what a pass may change, and has the Prover say what holds all the same.
// It reports whether one pass can lead to another.
func (c *Cut) solve() (repeats bool) {
	r := c.run
	r.cutting++
	defer func() { r.cutting-- }()
	if repeats = c.discover(); repeats && r.discovering == 0 {
		r.Prover.Prove(c)
	}
	r.Cut = append(r.Cut, c.Position)
	return repeats
}

// discover leaves the cut with a pass that assumes nothing, and reports whether another pass can follow that one.
func (c *Cut) discover() bool {
	r, cuts := c.run, len(c.run.Cut)
	r.discovering++
	defer func() { r.discovering-- }()
	for {
		tested, touched := len(r.Tested), len(r.Accesses)
		c.generalise()
		bookmark := c.head.Heap.Watch()
		again, returns := c.pass(nil)
		if len(again) == 0 {
			return false
		}
		grew := false
		for _, s := range again {
			grew = c.changes.noteRegisters(c.live, c.head, s) || grew
		}
		for _, s := range append(again, returns...) {
			grew = c.changes.noteMemory(c, s, bookmark) || grew
		}
		if !grew {
			c.Conditions, c.Accesses, c.Nested = r.Tested[tested:], r.Accesses[touched:], len(r.Cut) > cuts
			c.describe(again, returns)
			return true
		}
	}
}

func (c *Cut) describe(again, returns []*State) {
	c.Entry, c.Head, c.Recursing = View{Path: c.entry.Path, Heap: c.entry.Heap}, View{Path: c.head.Path, Heap: c.head.Heap.Clone()}, term.False
	c.Entry.words, c.Head.words = c.entry.Words, c.head.Words
	for i, v := range c.Variables {
		c.Entry.Values, c.Head.Values, c.Variables[i].Next = append(c.Entry.Values, v.Entry), append(c.Head.Values, v.Head), v.read(again[0])
	}
	for _, s := range returns {
		for i, v := range c.Results {
			c.Results[i].Next = v.read(s)
		}
		c.Recursing = term.And(again[0].Path.Since(c.head.Path)...)
	}
	for _, reg := range c.live {
		if _, changed := c.changes.regs[reg]; !changed && c.registers[reg].Role == ir.Length && c.entry.Words[reg].Valid() {
			c.Lengths = append(c.Lengths, c.entry.Words[reg])
		}
	}
}

func loopContext(f *frame, loop *ir.Loop) string { return fmt.Sprintf("%p", loop) + callContext(f) }

// deepNest is how many cuts are around a loop when it goes by what it did the last time. Finding
// that out anew would take some passes of each loop for each pass of the one around it.
const deepNest = 3

func (r *run) cutBefore(f *frame, loop *ir.Loop) bool {
	return r.cutting >= deepNest && r.cuts[loopContext(f, loop)] != nil
}

func callContext(f *frame) string {
	var key strings.Builder
	for ; f.caller != nil; f = f.caller {
		fmt.Fprintf(&key, "%p", f.caller.instr)
	}
	return key.String()
}
