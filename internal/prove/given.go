package prove

import (
	"cosym/internal/ir"
	"cosym/internal/term"
)

// guessGiven adds the candidates of Prover.Given.
func (s *session) guessGiven() {
	if s.prover.Given == nil {
		return
	}
	read := func(r *ir.Region, column, row term.Term) term.Term { return s.read(memory{region: r}, column, row) }
	for _, holds := range s.prover.Given(s.Cut, read) {
		s.add(holds, "given", holds.String())
	}
}
