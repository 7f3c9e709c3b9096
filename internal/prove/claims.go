package prove

import (
	"fmt"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// claim is a candidate that is code, not a template: an invariant that the user wrote, or a guess from a contract.
type claim struct {
	instr *ir.Instr
	in    func(exec.View) term.Term
	// spares says that the Claim needs no check where this holds.
	spares bool
	text   string
}

// statedEffort is more than a guess gets, since the proof is lost without it.
const statedEffort = 10 * queryEffort

const maxGuessedClaims = 24

// guessClaims lists the loop's Claims. A guess is mostly true only once the loop is
// done, so each of its quantifiers is also tried alone, and up to or from each counter.
func (s *session) guessClaims() {
	limit := len(s.invariants) + maxGuessedClaims
	for _, instr := range s.Claims {
		if instr.Site == nil && s.level < Relations {
			continue
		}
		read := s.reader(instr)
		add := func(text string, spares bool, in func(exec.View) term.Term) {
			g := candidate{key: "claim " + text, holds: in(s.Head), claim: &claim{instr, in, spares, text}}
			if instr.Site != nil {
				g.key = fmt.Sprintf("stated %p", instr) // and is tried again on each pass of an outer loop
				s.invariants = append(s.invariants, g)
			} else if len(s.invariants) < limit {
				s.invariants = s.with(s.invariants, g)
			}
		}
		if add(instr.Text, !read(s.Head).Doubtful, func(v exec.View) term.Term { return read(v).Holds }); instr.Site != nil {
			continue
		}
		for n, q := range read(s.Head).Quantifiers {
			part := func(text string, narrow func(*exec.Quantifier, exec.View)) {
				add(fmt.Sprintf("quantifier %d of %s%s", n+1, instr.Text, text), false, func(v exec.View) term.Term {
					for _, here := range read(v).Quantifiers {
						if here.Key == q.Key {
							narrow(&here, v)
							return s.solver.Axioms.All(s.Machine.Space.Table, here.Range)
						}
					}
					return term.False
				})
			}
			part("", func(*exec.Quantifier, exec.View) {})
			for _, counter := range first(s.counters, 3) {
				i := slices.IndexFunc(s.Variables, func(v exec.Variable) bool { return v.Key == counter.Key })
				if name := counter.Region.Word(counter.Name); counter.Region.Sort == q.From.Sort() && s.Mark.Knows(q.From) && s.Mark.Knows(q.To) {
					part(", below "+name, func(q *exec.Quantifier, v exec.View) { q.To = v.Values[i] })
					part(", from "+name, func(q *exec.Quantifier, v exec.View) { q.From = v.Values[i] })
				}
			}
		}
	}
}

// reader evaluates a Claim once in each view.
func (s *session) reader(instr *ir.Instr) func(exec.View) exec.Reading {
	known := map[*heap.Heap]exec.Reading{}
	return func(v exec.View) exec.Reading {
		if _, ok := known[v.Heap]; !ok {
			known[v.Heap] = s.Read(instr, v)
		}
		return known[v.Heap]
	}
}

// fails asks about one claim alone: each brings instances of its own, which would multiply those of the others.
func (s *session) fails(g candidate, v exec.View, when phase) bool {
	c, goal := g.claim, g.claim.in(v)
	if c.instr.Site == nil {
		s.refuted[g.key] = s.solver.Glance(queryEffort, v.Path, term.Not(goal)).Answer != smt.Unsat
		return s.refuted[g.key]
	}
	if s.solver.CheckWithin(statedEffort, v.Path, term.Not(goal)).Answer == smt.Unsat {
		return false
	}
	v.Path = v.Path.AuditedBy(nil)
	v.Path.Assume(term.Not(goal))
	s.breaches = append(s.breaches, exec.Breach{Site: c.instr.Site, OnEntry: when == entering, Path: v.Path})
	return true
}

// granted lists the Claims that the invariants show to hold, and not to fail.
func (s *session) granted() (claims []*ir.Instr) {
	for _, g := range s.invariants {
		if g.claim != nil && g.claim.spares {
			claims = append(claims, g.claim.instr)
		}
	}
	return claims
}
