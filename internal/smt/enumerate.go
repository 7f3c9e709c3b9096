package smt

import (
	"cosym/internal/smt/smtlib"
	"cosym/internal/term"
)

// termsPerEffort is how many a move evaluates again.
const termsPerEffort = 50

// guess starts from the values nearest zero that the intervals allow, and repairs them.
func (b *backend) guess(p *smtlib.Problem, limit Effort) Result {
	m := term.NewModel()
	for _, app := range p.Apps {
		v := m.Default(app)
		if r := p.Facts.Range(app); !r.Contains(v) {
			v = r.NearestZero()
		}
		m.Set(app, v)
	}
	moves := int(limit) * termsPerEffort / (len(p.Terms) + 4*len(p.Apps))
	m, left := term.Climb(p.Conjuncts, p.Terms, m, p.Facts.Range, moves)
	if b.budget.Spend(limit * Effort(moves-left) / Effort(moves+1)); m == nil {
		return Result{}
	}
	return Result{Sat, m}
}

const evaluationsPerEffort = 100

// enumerate tries every value that the intervals allow, if that takes no more than the limit.
func (b *backend) enumerate(p *smtlib.Problem, limit Effort) Result {
	most, evaluations := uint64(min(limit, 1<<24))*evaluationsPerEffort, uint64(len(p.Terms))
	ranges := make([]term.Range, len(p.Apps))
	for i, app := range p.Apps {
		ranges[i] = p.Facts.Range(app)
		if evaluations *= min(ranges[i].Span, most) + 1; evaluations > most || !p.Scalar() {
			return Result{}
		}
	}
	b.budget.Spend(Effort(evaluations / evaluationsPerEffort))
	if m := term.FindModel(p.Conjuncts, p.Terms, p.Apps, ranges); m != nil {
		return Result{Sat, m}
	}
	return Result{Answer: Unsat}
}
