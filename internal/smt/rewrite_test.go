package smt

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"cosym/internal/smt/z3"
	"cosym/internal/term"
	"cosym/internal/term/termtest"
)

func startZ3(t *testing.T) *z3.Process {
	t.Helper()
	path, err := z3.Find()
	if err != nil {
		t.Fatal(err)
	}
	process := &z3.Process{Path: path}
	t.Cleanup(process.Close)
	return process
}

// bare asks Z3 about text that has been through neither the constructors nor the encoders.
func bare(t *testing.T, process *z3.Process, g *termtest.Generator, formula string) z3.Status {
	t.Helper()
	check := "(check-sat)"
	if slices.Contains(g.Sorts, term.Addr) {
		// Z3 is slow on 64-bit sums of choices, and quick once the choices are lifted out.
		check = "(check-sat-using (then cofactor-term-ite simplify qfbv))"
	}
	reply, err := process.Solve(z3.Request{Script: g.Declarations() + "(assert " + formula + ")", Check: check, WorkLimit: 1 << 26})
	if err != nil || reply.Status == z3.Unknown {
		t.Fatalf("no answer (%v) for %s", err, formula)
	}
	return reply.Status
}

// claim is all that the constructors say about an expression: its value, its range and its zero bits.
func claim(e termtest.Expression) string {
	same := fmt.Sprintf("(= %s %s)", e.Text, termtest.Text(e.Term))
	if s := e.Sort(); s == term.Integer {
		return fmt.Sprintf("(and %s %s)", same, termtest.Within(e.Text, e.Range()))
	} else if s != term.Bool {
		zeros := fmt.Sprintf("(= (bvand %s %s) %s)", e.Text, termtest.Text(term.Const(s, ^e.Ones())), termtest.Text(term.Const(s, 0)))
		return fmt.Sprintf("(and %s %s %s)", same, termtest.Within(e.Text, e.Range()), zeros)
	}
	return same
}

// TestZ3ProvesEveryRewrite builds enough expressions to take every rule that the two
// tests below do not, and has Z3 prove each result for all values. To see what is taken:
//
//	go test -coverprofile=c -coverpkg ./internal/term -run Rewrite ./internal/smt
func TestZ3ProvesEveryRewrite(t *testing.T) {
	process := startZ3(t)
	for seed := range uint64(250) {
		g := termtest.New(seed, 3, 4, 6)
		var expressions []termtest.Expression
		var claims []string
		for i := range 60 {
			e := g.Expression([]term.Sort{term.Bool, term.Bool, 4, 6}[i%4], 1+i%3)
			expressions, claims = append(expressions, e), append(claims, claim(e))
		}
		if bare(t, process, g, "(not (and "+strings.Join(claims, " ")+"))") == z3.Unsat {
			continue
		}
		for i, e := range expressions {
			if bare(t, process, g, "(not "+claims[i]+")") != z3.Unsat {
				t.Fatalf("seed %d: %s became %s in %+v", seed, e.Text, e.Term, e.Range())
			}
		}
	}
}

// Z3 leaves some claims open, about large divisors and conversions. None may be refuted, and nearly all must be proved.
func TestZ3ProvesIntegerRewrites(t *testing.T) {
	process, open := startZ3(t), 0
	const seeds, each = 250, 30
	for seed := range uint64(seeds) {
		g := termtest.New(seed, []term.Sort{term.Integer, 3}[:1+seed%4/3]...)
		for i := range each {
			e := g.Expression([]term.Sort{term.Bool, term.Integer}[i%2], 1+i%3)
			reply, err := process.Solve(z3.Request{Script: g.Declarations() + "(assert (not " + claim(e) + "))", Check: "(check-sat)", WorkLimit: 20_000})
			if err != nil || reply.Status == z3.Sat {
				t.Fatalf("seed %d: %s became %s in %+v (%v)", seed, e.Text, e.Term, e.Range(), err)
			} else if reply.Status == z3.Unknown {
				open++
			}
		}
	}
	if open > seeds*each/20 {
		t.Errorf("%d claims are open", open)
	}
}

func TestZ3ProvesAddressRewrites(t *testing.T) {
	process := startZ3(t)
	for seed := range uint64(20) {
		g := termtest.New(seed, term.Addr)
		for i := range 40 {
			e, premise := g.SameAddress(1 + i%2)
			if bare(t, process, g, "(and "+premise+" (not "+claim(e)+"))") != z3.Unsat {
				t.Fatalf("seed %d: %s became %s", seed, e.Text, e.Term)
			}
		}
	}
}

// TestZ3ProvesRareRewrites has the rules whose patterns random expressions seldom meet.
func TestZ3ProvesRareRewrites(t *testing.T) {
	process, g := startZ3(t), termtest.New(0, term.I8, term.I64)
	leaf := func(t term.Term) termtest.Expression { return termtest.Expression{Term: t, Text: termtest.Text(t)} }
	p, q, x, y, wide := leaf(g.Variables[0]), leaf(g.Variables[1]), leaf(g.Variables[2]), leaf(g.Variables[3]), leaf(g.Variables[4])
	small := func(v uint64) termtest.Expression { return leaf(term.Const(term.I8, v)) }
	do := func(op term.Op, args ...termtest.Expression) termtest.Expression {
		if op.Compares() {
			return g.Apply(op, term.Bool, args...)
		}
		return g.Apply(op, args[len(args)-1].Sort(), args...)
	}
	deep := small(0)
	for i := range uint64(14) {
		deep = do(term.OpIte, do(term.OpEq, x, small(i*i)), small(i%3), deep)
	}
	sums := []termtest.Expression{x} // at and past the length from which a sum is nested
	for i := range uint64(26) {
		sums = append(sums, do(term.OpAdd, sums[i], do(term.OpBitXor, y, small(i+1))))
	}
	for _, e := range []termtest.Expression{
		sums[26],
		do(term.OpEq, sums[23], y),
		deep,
		do(term.OpAnd, do(term.OpOr, p, q), do(term.OpOr, p, do(term.OpNot, q))),
		do(term.OpULt, wide, g.Apply(term.OpZExt, term.I64, x)),
		do(term.OpBitXor, do(term.OpBitXor, x, y), x),
		do(term.OpBitXor, do(term.OpBitXor, x, y), y),
		do(term.OpEq, do(term.OpBitXor, x, small(5)), small(9)),
		do(term.OpLShr, do(term.OpLShr, x, small(3)), small(2)),
		do(term.OpIte, p, do(term.OpAdd, x, small(1)), do(term.OpAdd, x, small(2))),
		g.Apply(term.OpZExt, term.I64, g.Apply(term.OpTrunc, term.I8, do(term.OpLShr, wide, leaf(term.Int(60))))),
	} {
		if bare(t, process, g, "(not "+claim(e)+")") != z3.Unsat {
			t.Errorf("%s became %s", e.Text, e.Term)
		}
	}
}
