package smt

import (
	"sync"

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
	// bitsWin says that bit-vectors decided the last query that integers could not. The next is likely to be like it.
	bitsWin bool
}

// What a query costs: a fixed part, a part for its text, and Z3's own count of its work.
const (
	effortPerCall    = 250
	bytesPerEffort   = 6
	integerWorkPerMs = 2000
	slowestWorkPerMs = 200
	bitsWorkPerMs    = 5000
	manyWraps        = 8
	firstTurn        = 30_000
)

// maxWraps keeps the rounds of a cipher from Z3, which multiplies their sums out while it reads them, under no limit of work.
const maxWraps = 100

// attempt is one way to decide a problem, with the effort that it gets for each unit of a turn.
type attempt struct {
	share Effort
	try   func(limit Effort) Result
}

// check gives the attempts turns of growing effort, since none is always the best
// and solving times have long tails. It skips the turns that an earlier call has had.
func (b *backend) check(conjuncts []term.Term, turn *Effort) Result {
	if conjuncts = propagate(conjuncts); len(conjuncts) == 0 {
		return Result{Sat, term.NewModel()}
	}
	facts := bounds.Facts{Thorough: true}
	for _, c := range conjuncts {
		if c == term.False || !facts.Assume(c) {
			return Result{Answer: Unsat}
		}
	}
	problem := smtlib.NewProblem(conjuncts, facts)
	b.budget.Spend(Effort(len(problem.Terms) + 4*len(conjuncts)))
	if result := b.guess(problem, effortPerCall); result.Answer == Sat {
		return result
	}
	if result := b.enumerate(problem, 4*effortPerCall); result.Answer != Unknown || b.budget.Left <= 0 {
		return result
	}
	integers, bits := problem.Integers(), sync.OnceValue(problem.BitVectors)
	useIntegers := func(limit Effort) (result Result) {
		if integers != nil && integers.Wraps <= maxWraps {
			result = b.ask(integers, integers.Checks[0], limit, integerRate(integers.Wraps))
		}
		if result.Answer == Sat && !integers.Exact && !result.Model.Holds(conjuncts...) {
			result.Answer, integers = Unknown, nil
		}
		return result
	}
	if b.glancing {
		return useIntegers(b.budget.Left)
	}
	useBits := func(tactic int) func(Effort) Result {
		return func(limit Effort) Result {
			if q := bits(); tactic < len(q.Checks) && (Effort(q.Gates) <= limit || integers == nil) {
				b.budget.Spend(Effort(q.Gates))
				result := b.ask(q, q.Checks[tactic], limit, rate{bitsWorkPerMs, bitsWorkPerMs})
				b.bitsWin = result.Answer != Unknown
				return result
			}
			return Result{}
		}
	}
	attempts := []attempt{
		{2, useIntegers}, {1, func(limit Effort) Result { return b.guess(problem, limit/4) }},
		{2, func(limit Effort) Result { return b.enumerate(problem, limit) }}, {3, useBits(0)}, {1, useBits(1)},
	}
	if integers.Wraps > 1 && (!integers.Exact || b.bitsWin) || integers.Wraps >= manyWraps {
		attempts[0], attempts[3] = attempts[3], attempts[0]
	}
	for *turn = max(*turn, firstTurn); b.budget.Left > 0; *turn *= 4 {
		for _, a := range attempts {
			if result := a.try(min(a.share**turn, b.budget.Left)); result.Answer != Unknown || b.budget.Left <= 0 {
				return result
			}
		}
	}
	return Result{}
}

// rate is Z3's units of work in a millisecond, at first and once a query has proved hard.
type rate struct{ early, late int64 }

// integerRate is slower for each large quotient in a query, and from the start if there are many.
func integerRate(wraps int) rate {
	r := rate{integerWorkPerMs, int64(max(integerWorkPerMs/(1+2*wraps), slowestWorkPerMs))}
	if wraps >= 2*manyWraps {
		r.early = r.late
	}
	return r
}

const earlyEffort = 25_000

func (r rate) work(e Effort) int64 {
	return (int64(min(e, earlyEffort))*r.early + int64(max(e-earlyEffort, 0))*r.late) / 1000
}

func (r rate) effort(work int64) Effort {
	early := min(work, r.work(earlyEffort))
	return Effort(early*1000/r.early + (work-early)*1000/r.late)
}

func (b *backend) ask(q *smtlib.Query, check string, limit Effort, speed rate) Result {
	if limit <= 0 {
		return Result{}
	}
	b.calls++
	reply, err := b.process.Solve(z3.Request{
		Script: q.Script, Check: check, Values: q.Names,
		WorkLimit: speed.work(limit) + 1, Clock: b.budget.Clock,
	})
	spent := speed.effort(reply.Work)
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
		model.SetValue(app, term.FromBig(app.Sort(), reply.Values[i]))
	}
	return Result{Sat, model}
}
