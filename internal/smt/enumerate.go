package smt

import (
	"cosym/internal/smt/smtlib"
	"cosym/internal/term"
)

// maxEnumeration bounds the term evaluations spent on trying every value, at about the cost of a few queries.
const maxEnumeration = 100_000

// enumerate tries the values nearest zero that the intervals allow and, if the
// intervals allow few, all of them.
func (b *backend) enumerate(p *smtlib.Problem) Result {
	ranges := make([]term.Range, len(p.Apps))
	total := uint64(1)
	for i, app := range p.Apps {
		ranges[i] = p.Facts.Range(app)
		if total <= maxEnumeration {
			total *= min(ranges[i].Span, maxEnumeration) + 1
		}
	}
	guess := term.NewModel()
	for i, app := range p.Apps {
		if v := guess.Default(app); !ranges[i].Contains(v) {
			guess.Set(app, ranges[i].NearestZero())
		} else {
			guess.Set(app, v)
		}
	}
	if guess.Holds(p.Conjuncts...) {
		return Result{Sat, guess}
	}
	if !p.Scalar() || total*uint64(len(p.Terms)) > maxEnumeration {
		return Result{}
	}
	b.budget.Spend(Effort(total) * Effort(len(p.Terms)) / 100)
	if m := term.FindModel(p.Conjuncts, p.Terms, p.Apps, ranges); m != nil {
		return Result{Sat, m}
	}
	return Result{Answer: Unsat}
}
