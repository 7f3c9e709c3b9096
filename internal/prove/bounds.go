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

// guessBounds lists intervals and difference bounds.
func (s *session) guessBounds() {
	for _, v := range s.Variables {
		s.add(term.Eq(v.Head, v.Entry), v.Key, "same")
		switch role := v.Region.Role; {
		case v.Region.Nullable():
			s.add(term.Not(term.Eq(v.Head, v.Region.Zero())), v.Key, "set")
			s.guessValues(v)
		case (role == ir.Scalar || role == ir.Length) && v.Region.Sort != term.Bool && (v.Next != v.Head || len(s.Results) > 0):
			s.counters = append(s.counters, v)
		}
	}
	tests := s.comparisons()
	slices.SortStableFunc(s.counters, func(a, b exec.Variable) int { return timesTested(tests, b.Head) - timesTested(tests, a.Head) })
	s.counters = first(s.counters, maxCounters)
	for _, v := range s.counters {
		s.bounds(v)
		if step := term.Sub(v.Next, v.Head); step.IsConst() && (step.Int() == 2 || step.Int() == 4) {
			s.congruent(v, term.Sub(v.Head, v.Entry), 0)
		}
	}
	for i, test := range tests {
		s.weakened(test, i)
	}
	for i, x := range s.counters {
		for _, y := range s.counters[:i] {
			if x.Region.Sort == y.Region.Sort {
				s.pair(x, y)
			}
		}
	}
}

// order guesses every way in which a and b may be ordered.
func (s *session) order(less term.Op, a, b term.Term, subject string) {
	s.add(term.Binary(less, a, b), subject, "<")
	s.add(term.Binary(less, b, a), subject, ">")
	s.orderOrEqual(less, a, b, subject)
}

func (s *session) orderOrEqual(less term.Op, a, b term.Term, subject string) {
	s.add(term.Not(term.Binary(less, b, a)), subject, "<=")
	s.add(term.Not(term.Binary(less, a, b)), subject, ">=")
}

func (s *session) bounds(v exec.Variable) {
	sort := v.Region.Sort
	s.orderOrEqual(term.OpSLt, v.Head, v.Entry, v.Key+" entry")
	for _, floor := range []int64{1, 0, -1} {
		s.add(term.Le(term.Const(sort, uint64(floor)), v.Head), v.Key, fmt.Sprint(">= ", floor))
	}
	if sort == term.Integer {
		return
	} else if sort != term.I64 {
		s.orderOrEqual(term.OpULt, v.Head, v.Entry, v.Key+" unsigned entry")
		return
	}
	for i, length := range first(s.Lengths, maxLengths) {
		if !length.IsConst() {
			s.add(term.Lt(v.Head, length), v.Key, fmt.Sprint("< length ", i))
			s.add(term.Le(v.Head, length), v.Key, fmt.Sprint("<= length ", i))
		}
	}
}

// comparisons are the tests in the body that speak only of the variables and of what does not change.
func (s *session) comparisons() []term.Term {
	return first(slices.DeleteFunc(atoms(s.Conditions), func(t term.Term) bool {
		return s.Mark.Knows(t) || !t.Op().Compares() || t.Op().IsFloat() || !t.Arg(0).Sort().IsNumber() ||
			!s.overVariables(t.Arg(0), 3) || !s.overVariables(t.Arg(1), 3)
	}), maxComparisons)
}

func (s *session) overVariables(t term.Term, depth int) bool {
	switch {
	case s.Mark.Knows(t):
		return true
	case t.Op() == term.OpApp:
		return slices.ContainsFunc(s.Variables, func(v exec.Variable) bool { return v.Head == t && v.Region.Role <= ir.Length })
	case depth == 0 || t.Op() == term.OpIte || t.Op().IsFloat():
		return false
	}
	return !slices.ContainsFunc(t.Args(), func(arg term.Term) bool { return !s.overVariables(arg, depth-1) })
}

func timesTested(tests []term.Term, variable term.Term) (count int) {
	for _, t := range tests {
		if t.Symbols()&variable.Symbols() != 0 {
			count++
		}
	}
	return count
}

// weakened turns the test i+1 < n into bounds on i+1 and on i.
func (s *session) weakened(test term.Term, index int) {
	less, a, b := test.Op(), test.Arg(0), test.Arg(1)
	if less == term.OpEq {
		less = term.OpSLt
	}
	s.order(less, a, b, fmt.Sprint("test ", index))
	if !s.Mark.Knows(a) {
		a = term.Base(a)
	}
	if !s.Mark.Knows(b) {
		b = term.Base(b)
	}
	s.order(less, a, b, fmt.Sprint("base of test ", index))
}

// pair relates two variables by how far each has moved.
func (s *session) pair(x, y exec.Variable) {
	subject, zero := x.Key+" "+y.Key, term.Const(x.Region.Sort, 0)
	movedX, movedY := term.Sub(x.Head, x.Entry), term.Sub(y.Head, y.Entry)
	if stepX, stepY := term.Sub(x.Next, x.Head), term.Sub(y.Next, y.Head); stepX.IsConst() && stepY.IsConst() {
		s.add(term.Eq(term.Binary(term.OpMul, movedX, stepY), term.Binary(term.OpMul, movedY, stepX)), subject, "in step")
		return
	}
	s.orderOrEqual(term.OpSLt, movedX, movedY, subject+" difference")
	s.orderOrEqual(term.OpSLt, term.Add(movedX, movedY), zero, subject+" sum")
	s.orderOrEqual(term.OpSLt, x.Head, y.Head, subject)
}

// passCount is how far the first counter that moves by one has moved, or the zero Term.
func (s *session) passCount() term.Term {
	for _, v := range s.counters {
		if step := term.Sub(v.Next, v.Head); step == constant(step, 1) || step == constant(step, -1) {
			if v.Region.Sort == term.I64 || v.Region.Sort == term.Integer {
				return term.Binary(term.OpMul, term.Sub(v.Head, v.Entry), step)
			}
		}
	}
	return term.Term{}
}

// maxValues is the most values that a variable is guessed to keep to.
const maxValues = 4

// guessValues is for a pointer or a tag that a pass leaves alone, or sets to one of a few values from before the loop.
func (s *session) guessValues(v exec.Variable) {
	among, count := term.Eq(v.Head, v.Entry), 0
	for _, leaf := range term.Leaves(v.Next) {
		if leaf == v.Head {
			continue
		} else if count++; count > maxValues || !s.Mark.Knows(leaf) {
			return
		}
		among = term.Or(among, term.Eq(v.Head, leaf))
	}
	s.add(among, v.Key, "among")
}

// guessBuffers is for a pointer to an array that a pass may replace with a larger one, where an array holds its own length and type.
func (s *session) guessBuffers() {
	for _, v := range s.Variables {
		if v.Region.Role != ir.Reference || v.Next == v.Head {
			continue
		}
		for _, a := range s.Accesses {
			if a.Store || !a.Region.Immutable || !a.Row.IsConst() || !slices.Contains(term.Leaves(a.Base), v.Head) {
				continue
			}
			of := func(array term.Term) term.Term { return s.read(memory{region: a.Region}, a.ColumnOf(array), a.Row) }
			if a.Region.Role == ir.Tag {
				s.add(term.Eq(of(v.Head), of(v.Entry)), v.Key, "keeps its type")
			}
			for i, n := range s.counters {
				if a.Region.Role == ir.Length && n.Region.Sort == a.Region.Sort {
					s.add(term.Le(n.Head, of(v.Head)), v.Key, fmt.Sprint("holds ", i))
				}
			}
		}
	}
}
