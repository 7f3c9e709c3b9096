package exec

import (
	"fmt"
	"strings"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Prover finds the invariants of a loop. Its last call of Cut.Pass must assume
// only conditions that hold on entry and that that very pass keeps.
type Prover interface {
	Prove(c *Cut)
}

// Cut is a loop whose head stands for any number of passes.
type Cut struct {
	// Context names the loop and the calls that lead to it.
	Context string
	Entry   smt.Path
	// Variables are the words that a pass may change, where each is at one place.
	Variables []Variable
	// Conditions are those that the body tested, in terms of the Variables.
	Conditions []term.Term
	// Lengths are the lengths in hand that the loop does not change.
	Lengths []term.Term
	// Mark tells the terms that no pass can change.
	Mark heap.Mark

	run     *run
	frame   *frame
	loop    *ir.Loop
	before  *snapshot
	changes *changes
	head    *State
}

// Variable is a word that a loop changes.
type Variable struct {
	Key    string // the same whenever the same loop is cut
	Region *ir.Region
	// Entry is its value before the loop, Head the symbol for it at the start of
	// a pass, and Next its value after a pass about which nothing is assumed.
	Entry, Head, Next term.Term

	read func(*State) term.Term
}

// Pass runs the body once under assumptions, in place of any earlier pass. It returns
// the path back to the head, and the Variables' values there; nil if there is no such path.
func (c *Cut) Pass(assumptions []term.Term) (back smt.Path, values []term.Term) {
	s := c.pass(assumptions)
	if s == nil {
		return back, nil
	}
	values = make([]term.Term, len(c.Variables))
	for i, v := range c.Variables {
		values[i] = v.read(s)
	}
	return s.Path, values
}

func (c *Cut) pass(assumptions []term.Term) *State {
	c.run.undo(c.frame, c.before)
	s := c.head.clone()
	for _, a := range assumptions {
		if !s.Path.Assume(s.Path.Decide(a)) {
			return nil
		}
	}
	if back := c.run.pass(c.frame, c.loop, []*State{s}); len(back) > 0 {
		return back[0]
	}
	return nil
}

// cut replaces the passes since a snapshot, and all later ones, by one pass from a general state.
func (r *run) cut(f *frame, loop *ir.Loop, before *snapshot, afterOne *State) {
	if len(r.left) > 0 {
		panic(stopped{}) // what the loop forgets could not name the allocations of an open call
	}
	c := &Cut{Context: loopContext(f, loop), Entry: before.entry.Path, Mark: r.Space.Mark(), run: r, frame: f, loop: loop, before: before}
	c.changes = &changes{regs: r.cuts[c.Context]}
	if c.changes.regs == nil {
		c.changes.regs = map[ir.Reg]bool{}
		r.cuts[c.Context] = c.changes.regs
	}
	live := f.body.Blocks[loop.Head].Live
	c.changes.noteRegisters(live, before.entry, afterOne)

	r.cutting++
	tested := len(r.compared)
	for {
		r.compared = r.compared[:tested]
		c.generalise()
		bookmark := c.head.Heap.Watch()
		back := c.pass(nil)
		if back == nil {
			break
		}
		grew := c.changes.noteRegisters(live, c.head, back)
		if grew = c.changes.noteMemory(c, back, bookmark) || grew; grew {
			continue
		}
		for i, v := range c.Variables {
			c.Variables[i].Next = v.read(back)
		}
		c.Conditions = append(c.Conditions, r.compared[tested:]...)
		for _, reg := range live {
			if _, changed := c.changes.regs[reg]; !changed && f.body.Regs[reg].Role == ir.Length && before.entry.Words[reg].Valid() {
				c.Lengths = append(c.Lengths, before.entry.Words[reg])
			}
		}
		r.Prover.Prove(c)
		break
	}
	if r.cutting--; r.cutting == 0 {
		r.compared = r.compared[:0]
	}
	r.Cut = append(r.Cut, loop.Position)
}

func loopContext(f *frame, loop *ir.Loop) string {
	var key strings.Builder
	for fmt.Fprintf(&key, "%p", loop); f.caller != nil; f = f.caller {
		fmt.Fprintf(&key, "%p", f.caller.instr)
	}
	return key.String()
}
