package smt

import (
	"context"
	"time"
)

// Effort is work, in units of about a microsecond. It is counted, not timed,
// so that a run gives the same answers on a busy machine.
type Effort int64

// EffortOf converts a time limit.
func EffortOf(d time.Duration) Effort { return Effort(d.Microseconds()) }

// Budget is the effort left for one job, shared by the engine and the solver.
type Budget struct {
	Left Effort
	// Spent is all the work so far, which Left does not show once a job has given some of it up.
	Spent Effort
	// Clock, if not nil, is the backstop for work that the count misjudges, and for an interrupt.
	Clock context.Context
}

// Spend takes effort from the budget, and reports whether any is left.
func (b *Budget) Spend(e Effort) bool {
	if b.Left, b.Spent = b.Left-e, b.Spent+e; b.Clock != nil && b.Clock.Err() != nil {
		b.Left = min(b.Left, 0)
	}
	return b.Left > 0
}

// Within runs a step with at most the given effort, and charges what it used.
func (b *Budget) Within(limit Effort, step func()) {
	reserved := max(b.Left-limit, 0)
	b.Left -= reserved
	defer func() { b.Left += reserved; b.Spend(0) }()
	step()
}

// Borrow runs a step with the given effort even if less is left, and charges what it used.
func (b *Budget) Borrow(limit Effort, step func()) {
	lent := limit - b.Left
	b.Left += lent
	defer func() { b.Left -= lent; b.Spend(0) }()
	step()
}
