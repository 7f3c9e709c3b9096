package smt

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"cosym/internal/smt/bounds"
	"cosym/internal/smt/smtlib"
	"cosym/internal/smt/z3"
	"cosym/internal/term"
	"cosym/internal/term/termtest"
)

func TestChainAgreesWithBareSolver(t *testing.T) {
	process := startZ3(t)
	for seed := range uint64(60) {
		g := termtest.New(seed, 5, term.I8)
		solver := New(process, &Budget{Left: 1 << 40})
		for range 10 {
			var conditions []term.Term
			var texts []string
			for range 1 + g.IntN(5) {
				e := g.Expression(term.Bool, 3)
				conditions, texts = append(conditions, e.Term), append(texts, e.Text)
			}
			want, got := bare(t, process, g, "(and "+strings.Join(texts, " ")+")"), solver.Check(Path{}, conditions...)
			if got.Answer == Unknown || (got.Answer == Sat) != (want == z3.Sat) || got.Answer == Sat && !got.Model.Holds(conditions...) {
				t.Fatalf("seed %d: %v for %v", seed, got.Answer, conditions)
			}
		}
	}
}

// trueIn makes conditions that a model satisfies.
func trueIn(g *termtest.Generator, m *term.Model, count int) (conditions []term.Term) {
	for range count {
		c := g.Expression(term.Bool, 3).Term
		conditions = append(conditions, term.Eq(c, m.Value(c)))
	}
	return conditions
}

// Wide words are beyond exhaustive proof, so each encoding is shown to admit a known model, pinned down in full.
func TestEncodingsAdmitRealModels(t *testing.T) {
	process := startZ3(t)
	for seed := range uint64(400) {
		g := termtest.New(seed, term.I8, term.I32, term.I64)
		m := g.Model()
		conditions, facts := trueIn(g, m, 6), bounds.Facts{Thorough: true}
		for _, c := range conditions {
			facts.Assume(c)
		}
		for _, v := range g.Variables {
			conditions = append(conditions, term.Eq(v, m.Value(v)))
		}
		problem := smtlib.NewProblem(conditions, facts)
		for _, q := range []*smtlib.Query{problem.Integers(), problem.BitVectors()} {
			reply, err := process.Solve(z3.Request{Script: q.Script, Check: q.Checks[0], WorkLimit: 1 << 20})
			if err != nil || reply.Status == z3.Unsat {
				t.Fatalf("seed %d: %v, %v for %v:\n%s", seed, reply.Status, err, conditions, q.Script)
			}
		}
	}
}

func TestBoundsKeepRealModels(t *testing.T) {
	for seed := range uint64(4000) {
		g := termtest.New(seed, term.I8, term.I64)
		m, paths := g.Model(), [2]Path{}
		fork := g.Expression(term.Bool, 2).Term
		taken := term.Eq(fork, m.Value(fork))
		paths[0].Thorough = seed%2 == 0
		for _, c := range append([]term.Term{taken}, trueIn(g, m, 8)...) {
			if !paths[0].Assume(c) {
				t.Fatalf("seed %d: %v is taken for a contradiction", seed, paths[0].Conjuncts())
			}
		}
		path := paths[0]
		if seed%3 == 0 && paths[1].Assume(term.Not(taken)) && paths[1].Assume(g.Expression(term.Bool, 3).Term) {
			var guard term.Term
			if path, guard = Merge(paths[0], paths[1]); !m.Holds(guard) || !m.Holds(path.Conjuncts()...) {
				t.Fatalf("seed %d: merging loses a model of %v", seed, paths[0].Conjuncts())
			}
		}
		for range 20 {
			c, x := g.Expression(term.Bool, 2).Term, g.Expression(term.I64, 2).Term
			if m.Eval(path.Decide(c)) != m.Eval(c) || !path.Range(x).Contains(m.Eval(x)) || m.Eval(path.Simplify(x)) != m.Eval(x) {
				t.Fatalf("seed %d: under %v, %v or %v is misjudged", seed, path.Conjuncts(), c, x)
			}
		}
	}
}

func TestDifferenceBoundsNeedNoSolver(t *testing.T) {
	table := term.NewTable()
	i, j, n := table.Var("i", term.Full(term.I64)), table.Var("j", term.Full(term.I64)), table.Var("n", term.Unsigned(term.I64, 0, 1<<48))
	var path Path
	for _, c := range []term.Term{term.Le(term.Int(0), i), term.Lt(j, n), term.Lt(i, j)} {
		path.Assume(c)
	}
	if got := path.Decide(term.Le(term.Add(i, term.Int(2)), n)); got != term.True {
		t.Errorf("i+2 <= n is %v", got)
	}
	if got := path.Decide(term.Lt(term.Add(i, term.Int(2)), n)); got.IsConst() {
		t.Errorf("i+2 < n is %v", got)
	}
}

func TestMergingAllSidesOfABranchCancelsIt(t *testing.T) {
	table := term.NewTable()
	a, b := table.Var("a", term.Full(term.Bool)), table.Var("b", term.Full(term.Bool))
	var neither, first, both Path
	neither.Assume(term.Not(a))
	first.Assume(a)
	both = first
	first.Assume(term.Not(b))
	both.Assume(b)
	partial, _ := Merge(neither, first)
	if whole, _ := Merge(partial, both); !whole.Same(Path{}) || partial.Same(Path{}) {
		t.Errorf("two of three paths leave %v, and all leave %v", partial.Conjuncts(), whole.Conjuncts())
	}
}

func TestABrokenSolverGivesUnknown(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-ins are shell scripts")
	}
	for name, script := range map[string]string{
		"dies":     "exit 1",
		"hangs":    "exec sleep 60",
		"nonsense": `while read -r line; do case $line in *echo*) printf '(error "no")\nunsat\nend\n';; esac; done`,
	} {
		t.Run(name, func(t *testing.T) {
			process := &z3.Process{Path: filepath.Join(t.TempDir(), "z3")}
			if err := os.WriteFile(process.Path, []byte("#!/bin/sh\n"+script+"\n"), 0o755); err != nil {
				t.Fatal(err)
			}
			defer process.Close()
			clock, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
			defer cancel()
			table := term.NewTable()
			x, y := table.Var("x", term.Full(term.I64)), table.Var("y", term.Full(term.I64))
			query := term.Eq(term.Binary(term.OpMul, x, x), term.Add(term.Binary(term.OpMul, y, term.Int(4)), term.Int(2)))
			if got := New(process, &Budget{Left: 1 << 20, Clock: clock}).Check(Path{}, query); got.Answer != Unknown {
				t.Fatalf("got %v", got.Answer)
			}
			process.Path = startZ3(t).Path
			if got := New(process, &Budget{Left: 1 << 22}).Check(Path{}, query); got.Answer != Unsat {
				t.Fatalf("after a restart, got %v", got.Answer)
			}
		})
	}
}
