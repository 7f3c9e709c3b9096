package prove

import (
	"fmt"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

const maxGuards = 4

// guessGuarded lists the bounds that hold only on one side of a test or of a flag, or only after the first pass.
func (s *session) guessGuarded() {
	tests := first(s.comparisons(), maxGuards)
	guards := slices.Clone(tests)
	for _, v := range s.Variables {
		if v.Region.Sort == term.Bool {
			guards = append(guards, v.Head)
		} else if v.Region.Nullable() {
			s.guessLazyLength(v)
		}
	}
	for _, v := range first(s.counters, maxGuards) {
		s.guessLimited(v, tests, first(guards, maxGuards))
		for i, guard := range first(guards, 2*maxGuards) {
			for side, guard := range [2]term.Term{guard, term.Not(guard)} {
				if subject := fmt.Sprint(v.Key, " under ", i, side); !term.Mentions(guard, v.Head) {
					s.add(term.Implies(guard, term.Lt(constant(v.Head, 0), v.Head)), subject, "> 0")
					s.add(term.Implies(guard, term.Le(constant(v.Head, 0), v.Head)), subject, ">= 0")
					s.add(term.Implies(guard, term.Eq(v.Head, v.Entry)), subject, "same")
				}
			}
		}
		for i, test := range tests {
			if subject, unmoved := fmt.Sprint(v.Key, " moved ", i), term.Eq(v.Head, v.Entry); term.Mentions(test, v.Head) {
				s.add(term.Or(unmoved, term.Le(test.Arg(0), test.Arg(1))), subject, "<=")
				s.add(term.Or(unmoved, term.Le(test.Arg(1), test.Arg(0))), subject, ">=")
				s.add(term.Or(unmoved, term.Le(term.Sub(test.Arg(1), constant(test.Arg(1), 1)), test.Arg(0))), subject, ">= -1")
			}
		}
	}
}

// guessLazyLength is for a buffer that is nil until some pass makes it, as long as something in hand.
func (s *session) guessLazyLength(buffer exec.Variable) {
	for _, v := range s.counters {
		for _, length := range first(s.Lengths, maxLengths) {
			if v.Name == buffer.Name && v.Region.Role == ir.Length && v.Region.Sort == length.Sort() {
				s.add(term.Or(term.Eq(buffer.Head, buffer.Region.Zero()), term.Eq(v.Head, length)), v.Key, "once made")
			}
		}
	}
}

// guessLimited is for a number that stays below the limit of the loop's tests once it has been set, or on one side of a test.
func (s *session) guessLimited(v exec.Variable, tests, guards []term.Term) {
	for i, test := range tests {
		limit := test.Arg(1)
		if !s.Mark.Knows(limit) || limit.IsConst() || limit.Sort() != v.Region.Sort || term.Mentions(test, v.Head) {
			continue
		}
		within, subject := term.Le(v.Head, limit), fmt.Sprint(v.Key, " limit ", i)
		s.add(term.Or(term.Eq(v.Head, v.Entry), within), subject, "once set")
		for k, guard := range guards {
			s.add(term.Or(guard, within), subject, fmt.Sprint("unless ", k))
			s.add(term.Implies(guard, within), subject, fmt.Sprint("if ", k))
		}
	}
}
