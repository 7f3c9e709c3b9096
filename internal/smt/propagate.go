package smt

import (
	"slices"

	"cosym/internal/term"
)

// propagate simplifies each conjunct by the others: where one occurs inside another, it is true
// there. That removes the aliases and merges that the path has ruled out. The result is equivalent.
func propagate(conjuncts []term.Term) []term.Term {
	conjuncts = slices.Clone(conjuncts)
	for i, c := range conjuncts {
		conjuncts[i] = MultipliedOut(c)
	}
	known := make(map[term.Term]term.Term, len(conjuncts))
	for _, c := range conjuncts {
		if c.Op() == term.OpNot {
			known[c.Arg(0)] = term.False
		} else if !c.IsConst() {
			known[c] = term.True
		}
	}
	inside := term.Substitution{Known: known}
	simpler := make([]term.Term, len(conjuncts))
	for i, c := range conjuncts {
		switch {
		case c.IsConst():
			simpler[i] = c
		case c.Op() == term.OpNot:
			simpler[i] = term.Not(inside.Below(c.Arg(0)))
		default:
			simpler[i] = inside.Below(c)
		}
	}
	return flatten(simpler)
}
