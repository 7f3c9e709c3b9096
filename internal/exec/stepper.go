package exec

import "cosym/internal/ir"

// Stepper follows a concrete run statement by statement.
type Stepper interface {
	// Marked gives what ir.ByStatements makes of a function, the same every time, or nil to step over it.
	Marked(fn *ir.Func) *ir.Func
	// Reached is a state at a mark, so many calls deep. It must not be changed or kept.
	Reached(mark *ir.Instr, depth int, s *State)
}

func (r *run) markBody(f *frame) {
	if marked := r.Stepper.Marked(f.fn); marked != nil {
		f.body = marked.Body()
	}
}
