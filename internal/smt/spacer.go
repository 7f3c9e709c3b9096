package smt

import (
	"cosym/internal/smt/horn"
	"cosym/internal/smt/z3"
	"cosym/internal/term"
)

// SolveHorn guesses lemmas for each predicate of a system. It returns nil if Spacer finds no solution within the limit.
func (s *Solver) SolveHorn(limit Effort, system horn.System) [][]term.Term {
	if limit = min(limit, s.Budget.Left); limit <= 0 || len(system.Predicates) == 0 {
		return nil
	}
	s.backend.calls++
	reply, err := s.backend.process.Solve(z3.Request{
		Script: system.Script(), Check: horn.Check, Model: true, WorkLimit: int64(limit) * integerWorkPerMs / 1000, Clock: s.Budget.Clock,
	})
	s.Budget.Spend(effortPerCall + Effort(reply.Work*1000/integerWorkPerMs))
	if err != nil || reply.Status != z3.Sat {
		return nil
	}
	return system.Solution(reply.Model)
}
