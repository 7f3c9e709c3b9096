package smt

import (
	"math"
	"testing"

	"cosym/internal/smt/bounds"
	"cosym/internal/smt/smtlib"
	"cosym/internal/smt/z3"
	"cosym/internal/term"
	"cosym/internal/term/termtest"
)

func TestIntegersAreUnbounded(t *testing.T) {
	table := term.NewTable()
	x, y := table.Var("x", term.Full(term.Integer)), table.Var("y", term.Full(term.Integer))
	greatest, one := term.Whole(math.MaxInt64), term.Whole(1)
	times := func(a, b term.Term) term.Term { return term.Binary(term.OpMul, a, b) }
	solver := New(startZ3(t), &Budget{Left: 1 << 26})
	for query, want := range map[term.Term]Answer{
		term.Lt(greatest, x):                                                                    Sat,
		term.Lt(x, times(greatest, term.Whole(-5))):                                             Sat,
		term.Eq(times(x, x), times(greatest, greatest)):                                         Sat,
		term.Lt(term.Add(x, one), x):                                                            Unsat,
		term.Lt(times(x, x), term.Whole(0)):                                                     Unsat,
		term.Eq(term.Add(x, x), term.Add(term.Add(y, y), one)):                                  Unsat,
		term.And(term.Lt(one, x), term.Eq(term.Convert(term.OpWrap, term.I64, x), term.Int(1))): Sat,
		term.And(term.Lt(y, one), term.Lt(one, term.Binary(term.OpFloorMod, one, y))):           Unsat,
	} {
		if got := solver.Check(Path{}, query); got.Answer != want || want == Sat && !got.Model.Holds(query) {
			t.Errorf("%v is %v", query, got.Answer)
		}
	}
	var path Path
	path.Assume(term.Le(one, x))
	path.Assume(term.Lt(x, y))
	for _, fact := range []term.Term{term.Le(term.Add(x, one), y), term.Lt(one, y), term.Lt(x, term.Add(x, y))} {
		if got := path.Decide(fact); got != term.True {
			t.Errorf("the bounds leave %v", got)
		}
	}
}

// With the variables pinned, the encoding must allow the values that evaluation gives, and no others.
func TestIntegerEncodingIsExact(t *testing.T) {
	process := startZ3(t)
	for seed := range uint64(300) {
		g := termtest.New(seed, term.Integer, term.Integer, term.I64)
		m := g.Model()
		x, y := g.Expression(term.Integer, 2).Term, g.Expression(term.Integer, 2).Term
		e := term.Binary([]term.Op{term.OpAdd, term.OpMul, term.OpFloorDiv, term.OpFloorMod}[seed%4], x, y)
		for _, right := range []bool{true, false} {
			conditions := []term.Term{term.Eq(term.Eq(e, m.Value(e)), term.Truth(right))}
			for _, v := range g.Variables {
				conditions = append(conditions, term.Eq(v, m.Value(v)))
			}
			q := smtlib.NewProblem(conditions, bounds.Facts{}).Integers()
			reply, err := process.Solve(z3.Request{Script: q.Script, Check: q.Checks[0], WorkLimit: 1 << 16})
			if err != nil || right && reply.Status == z3.Unsat || !right && q.Exact && reply.Status == z3.Sat {
				t.Fatalf("seed %d: %v, %v for %v:\n%s", seed, reply.Status, err, conditions, q.Script)
			}
		}
	}
}

func TestIntegerBoundsKeepRealModels(t *testing.T) {
	for seed := range uint64(5000) {
		g := termtest.New(seed, []term.Sort{term.Integer, term.I64}[:1+seed%4/3]...)
		m, path := g.Model(), Path{}
		path.Thorough = seed%2 == 0
		for _, c := range trueIn(g, m, 8) {
			if !path.Assume(c) {
				t.Fatalf("seed %d: %v is taken for a contradiction", seed, path.Conjuncts())
			}
		}
		pinned := term.Substitution{App: func(app term.Term, _ []term.Term) term.Term { return m.Value(app) }}
		for range 10 {
			c, x := g.Expression(term.Bool, 2).Term, g.Expression(term.Integer, 2).Term
			y := g.Expression(term.Integer, 1).Term
			op := []term.Op{term.OpAdd, term.OpMul, term.OpFloorDiv, term.OpFloorMod}[g.IntN(4)]
			e, want := term.Binary(op, x, y), term.Binary(op, m.Value(x), m.Value(y))
			if m.Eval(path.Decide(c)) != m.Eval(c) || !m.Holds(term.Within(e, path.Range(e))) || m.Value(path.Simplify(e)) != want || pinned.Apply(e) != want {
				t.Fatalf("seed %d: under %v, %v or %v is misjudged", seed, path.Conjuncts(), c, e)
			}
		}
	}
}

func TestTheRoundsOfACipherAreNotSentAsIntegers(t *testing.T) {
	table := term.NewTable()
	x, y := table.Var("x", term.Full(term.I32)), table.Var("y", term.Full(term.I32))
	for range 2 * maxWraps {
		x = term.Add(x, y)
		y = term.Binary(term.OpBitXor, term.Binary(term.OpMul, y, term.Const(term.I32, 1<<7)), x)
	}
	b := &backend{process: startZ3(t), budget: &Budget{Left: 1 << 20}, glancing: true}
	if got := b.check([]term.Term{term.Eq(y, term.Const(term.I32, 12345))}, new(Effort)); got.Answer == Unsat || b.calls != 0 {
		t.Errorf("got %v after %d calls of Z3", got.Answer, b.calls)
	}
}
