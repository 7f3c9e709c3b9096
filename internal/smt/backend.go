package smt

import (
	"cosym/internal/smt/bounds"
	"cosym/internal/smt/smtlib"
	"cosym/internal/smt/z3"
	"cosym/internal/term"
)

// backend is the end of the chain. It tries intervals, then Z3 on integers,
// which is several times faster than on bit-vectors, then Z3 on bit-vectors.
type backend struct {
	process  *z3.Process
	budget   *Budget
	calls    int
	glancing bool
}

// What a query costs: a fixed part, a part for its text, and Z3's own count of its work.
const (
	effortPerCall    = 250
	bytesPerEffort   = 6
	integerWorkPerMs = 1500
	bitsWorkPerMs    = 4000
	firstSlice       = 40_000
)

func (b *backend) check(conjuncts []term.Term) Result {
	var facts bounds.Facts
	for _, c := range conjuncts {
		if !facts.Assume(c) {
			return Result{Answer: Unsat}
		}
	}
	problem := smtlib.NewProblem(conjuncts, facts)
	b.budget.Spend(Effort(len(problem.Terms)/2 + 2*len(conjuncts)))
	if result := b.enumerate(problem); result.Answer != Unknown || b.budget.Left <= 0 {
		return result
	}
	if b.glancing {
		integers := problem.Integers()
		result := b.ask(integers, integers.Checks[0], b.budget.Left, integerWorkPerMs)
		if result.Answer == Sat && !integers.Exact && !result.Model.Holds(conjuncts...) {
			result.Answer = Unknown
		}
		return result
	}
	// No encoding or tactic is always the better one, and solving times have long
	// tails, so they take turns with growing effort.
	integers, bits := problem.Integers(), (*smtlib.Query)(nil)
	for slice := Effort(firstSlice); b.budget.Left > 0; slice *= 4 {
		if integers != nil {
			result := b.ask(integers, integers.Checks[0], min(slice, b.budget.Left), integerWorkPerMs)
			if result.Answer == Unsat || result.Answer == Sat && (integers.Exact || result.Model.Holds(conjuncts...)) {
				return result
			} else if result.Answer == Sat {
				integers = nil
			}
		}
		if bits == nil {
			bits = problem.BitVectors()
		}
		for _, check := range bits.Checks {
			if result := b.ask(bits, check, min(2*slice, b.budget.Left), bitsWorkPerMs); result.Answer != Unknown {
				return result
			}
		}
	}
	return Result{}
}

func (b *backend) ask(q *smtlib.Query, check string, limit Effort, workPerMs int64) Result {
	if limit <= 0 {
		return Result{}
	}
	b.calls++
	reply, err := b.process.Solve(z3.Request{
		Script: q.Script, Check: check, Values: q.Names,
		WorkLimit: int64(limit)*workPerMs/1000 + 1, Clock: b.budget.Clock,
	})
	spent := Effort(reply.Work * 1000 / workPerMs)
	if err != nil || reply.Status == z3.Unknown {
		spent = limit
	}
	b.budget.Spend(effortPerCall + Effort(len(q.Script)/bytesPerEffort) + spent)
	switch {
	case err != nil || reply.Status == z3.Unknown:
		return Result{}
	case reply.Status == z3.Unsat:
		return Result{Answer: Unsat}
	}
	model := term.NewModel()
	for i, app := range q.Apps {
		model.Set(app, reply.Values[i]&app.Sort().Mask())
	}
	return Result{Sat, model}
}
