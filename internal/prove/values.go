package prove

import (
	"fmt"

	"cosym/internal/exec"
	"cosym/internal/term"
)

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
