package exec

import (
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

var skippedSite = &ir.Site{Failure: ir.Explicit}

// skip lets a call return anything, write all that it can reach, or throw.
func (r *run) skip(f *frame, s *State, in *ir.Instr, operands []term.Term, why string) []*State {
	opaque := *in
	if opaque.Kind, opaque.Text = ir.Opaque, why; !r.opaque(f, s, &opaque, operands, Unmodelled, why) {
		return nil
	} else if !r.TracksFailures { // else every Opaque may throw
		r.mayThrow(f, s)
	}
	return []*State{s}
}

// mayThrow splits off a state that throws anything.
func (r *run) mayThrow(f *frame, s *State) {
	var thrown []term.Term
	for catcher := f; catcher.catches(); catcher = catcher.caller {
		if catcher.block.Handler != nil {
			for _, reg := range catcher.body.Caught[1:] {
				thrown = append(thrown, r.Space.Var("thrown", catcher.body.Regs[reg].Region, heap.Invented, true))
			}
			break
		}
	}
	_, throws := r.fork(f, s, term.Not(r.Space.Var("throws", ir.Plain(term.Bool), heap.Invented, false)))
	r.raise(f, throws, &Failure{Site: skippedSite, Stack: f.stack()}, thrown)
}
