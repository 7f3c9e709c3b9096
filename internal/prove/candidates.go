package prove

import (
	"fmt"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// Limits that keep the number of candidates in the low hundreds.
const (
	maxCounters    = 8
	maxLengths     = 4
	maxComparisons = 16
)

// candidate is a condition on a loop's variables. Its key names it across cuts of the same loop.
type candidate struct {
	key   string
	holds term.Term
}

type guesser struct {
	*exec.Cut
	found []candidate
	seen  map[term.Term]bool
}

// guess lists intervals and difference bounds, the stronger first so that they make the weaker redundant.
func guess(c *exec.Cut) []candidate {
	g := &guesser{Cut: c, seen: map[term.Term]bool{}}
	var counters []exec.Variable
	for _, v := range c.Variables {
		g.add(term.Eq(v.Head, v.Entry), v.Key, "same")
		switch role := v.Region.Role; {
		case v.Region.Nullable():
			g.add(term.Not(term.Eq(v.Head, v.Region.Zero())), v.Key, "set")
		case (role == ir.Scalar || role == ir.Length) && v.Region.Sort != term.Bool && v.Next != v.Head:
			counters = append(counters, v)
		}
	}
	tests := g.comparisons()
	// The words that the loop tests matter most.
	slices.SortStableFunc(counters, func(a, b exec.Variable) int { return mentions(tests, b.Head) - mentions(tests, a.Head) })
	counters = counters[:min(len(counters), maxCounters)]
	for _, v := range counters {
		g.bounds(v)
	}
	for i, test := range tests {
		g.weakened(test, i)
	}
	for i, x := range counters {
		for _, y := range counters[:i] {
			if x.Region.Sort == y.Region.Sort {
				g.pair(x, y)
			}
		}
	}
	return g.found
}

func (g *guesser) add(holds term.Term, subject, kind string) {
	if !holds.IsConst() && !g.seen[holds] {
		g.seen[holds], g.found = true, append(g.found, candidate{subject + " " + kind, holds})
	}
}

// order guesses every way in which a and b may be ordered.
func (g *guesser) order(less term.Op, a, b term.Term, subject string) {
	g.add(term.Binary(less, a, b), subject, "<")
	g.add(term.Binary(less, b, a), subject, ">")
	g.orderOrEqual(less, a, b, subject)
}

func (g *guesser) orderOrEqual(less term.Op, a, b term.Term, subject string) {
	g.add(term.Not(term.Binary(less, b, a)), subject, "<=")
	g.add(term.Not(term.Binary(less, a, b)), subject, ">=")
}

func (g *guesser) bounds(v exec.Variable) {
	sort := v.Region.Sort
	g.orderOrEqual(term.OpSLt, v.Head, v.Entry, v.Key+" entry")
	for _, floor := range []int64{1, 0, -1} {
		g.add(term.Le(term.Const(sort, uint64(floor)), v.Head), v.Key, fmt.Sprint(">= ", floor))
	}
	if sort == term.Integer {
		return
	} else if sort != term.I64 {
		g.orderOrEqual(term.OpULt, v.Head, v.Entry, v.Key+" unsigned entry")
		return
	}
	for i, length := range g.Lengths[:min(len(g.Lengths), maxLengths)] {
		if !length.IsConst() {
			g.add(term.Lt(v.Head, length), v.Key, fmt.Sprint("< length ", i))
			g.add(term.Le(v.Head, length), v.Key, fmt.Sprint("<= length ", i))
		}
	}
}

// comparisons are the tests in the body that speak only of the variables and of what does not change.
func (g *guesser) comparisons() []term.Term {
	var tests []term.Term
	seen := map[term.Term]bool{}
	var visit func(t term.Term, depth int)
	visit = func(t term.Term, depth int) {
		if seen[t] || depth > 4 || len(tests) == maxComparisons || g.Mark.Knows(t) {
			return
		}
		switch seen[t] = true; t.Op() {
		case term.OpNot, term.OpAnd:
			for _, arg := range t.Args() {
				visit(arg, depth+1)
			}
		case term.OpSLt, term.OpULt, term.OpEq:
			if t.Arg(0).Sort().IsNumber() && g.overVariables(t.Arg(0), 3) && g.overVariables(t.Arg(1), 3) {
				tests = append(tests, t)
			}
		}
	}
	for _, t := range g.Conditions {
		visit(t, 0)
	}
	return tests
}

func (g *guesser) overVariables(t term.Term, depth int) bool {
	switch {
	case g.Mark.Knows(t):
		return true
	case t.Op() == term.OpApp:
		return slices.ContainsFunc(g.Variables, func(v exec.Variable) bool { return v.Head == t && v.Region.Role <= ir.Length })
	case depth == 0 || t.Op() == term.OpIte || t.Op().IsFloat():
		return false
	}
	return !slices.ContainsFunc(t.Args(), func(arg term.Term) bool { return !g.overVariables(arg, depth-1) })
}

func mentions(tests []term.Term, variable term.Term) (count int) {
	for _, t := range tests {
		if t.Symbols()&variable.Symbols() != 0 {
			count++
		}
	}
	return count
}

// weakened turns the test i+1 < n into bounds on i+1 and on i.
func (g *guesser) weakened(test term.Term, index int) {
	less, a, b := test.Op(), test.Arg(0), test.Arg(1)
	if less == term.OpEq {
		less = term.OpSLt
	}
	g.order(less, a, b, fmt.Sprint("test ", index))
	if !g.Mark.Knows(a) {
		a = term.Base(a)
	}
	if !g.Mark.Knows(b) {
		b = term.Base(b)
	}
	g.order(less, a, b, fmt.Sprint("base of test ", index))
}

// pair relates two variables by how far each has moved.
func (g *guesser) pair(x, y exec.Variable) {
	subject, zero := x.Key+" "+y.Key, term.Const(x.Region.Sort, 0)
	movedX, movedY := term.Sub(x.Head, x.Entry), term.Sub(y.Head, y.Entry)
	if stepX, stepY := term.Sub(x.Next, x.Head), term.Sub(y.Next, y.Head); stepX.IsConst() && stepY.IsConst() {
		g.add(term.Eq(term.Binary(term.OpMul, movedX, stepY), term.Binary(term.OpMul, movedY, stepX)), subject, "in step")
		return
	}
	g.orderOrEqual(term.OpSLt, movedX, movedY, subject+" difference")
	g.orderOrEqual(term.OpSLt, term.Add(movedX, movedY), zero, subject+" sum")
	g.orderOrEqual(term.OpSLt, x.Head, y.Head, subject)
}
