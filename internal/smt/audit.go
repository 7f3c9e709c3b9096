package smt

import (
	"slices"
	"strings"

	"cosym/internal/smt/bounds"
	"cosym/internal/smt/smtlib"
	"cosym/internal/term"
)

// Audit collects what a proof rests on, so that another solver can check it.
type Audit struct{ Obligations []Obligation }

// Obligation is a claim, and conditions that cannot all hold if it is true.
type Obligation struct {
	// Claim is empty for a step that the bounds of a path took on their own.
	Claim      string
	Conditions []term.Term
	// Axioms counts those at the end that only define the symbols of the others.
	Axioms int
	// Script is the same as plain SMT-LIB, once Scripts has written it.
	Script string
}

// AuditedBy returns the path, with all that the bounds conclude on it and on its extensions going into an audit.
func (p Path) AuditedBy(a *Audit) Path {
	p.audit = a
	return p
}

// Audit is where the path's obligations go, or nil.
func (p Path) Audit() *Audit { return p.audit }

// concluded notes that the path implies a condition.
func (p Path) concluded(condition term.Term) {
	if condition != term.True {
		p.audit.Obligations = append(p.audit.Obligations, Obligation{Conditions: append(p.Conjuncts(), term.Not(condition))})
	}
}

// Decide is that of the path's bounds.
func (p Path) Decide(cond term.Term) term.Term {
	decided := p.Facts.Decide(cond)
	if p.audit != nil {
		p.concluded(term.Eq(cond, decided))
	}
	return decided
}

// Simplify is that of the path's bounds.
func (p Path) Simplify(t term.Term) term.Term {
	simple := p.Facts.Simplify(t)
	if p.audit != nil {
		p.concluded(term.Eq(t, simple))
	}
	return simple
}

// Range is that of the path's bounds.
func (p Path) Range(t term.Term) term.Range {
	values := p.Facts.Range(t)
	if p.audit != nil && t.Sort().IsNumber() && values != t.Range() {
		p.concluded(term.Within(t, values))
	}
	return values
}

// Oblige notes, if the path is audited, that a proof needs the conditions to be impossible on it.
func (s *Solver) Oblige(claim string, path Path, conditions ...term.Term) {
	if path.audit == nil {
		return
	}
	conditions = append(path.Conjuncts(), conditions...)
	axioms := s.Axioms.For(flatten(slices.Clone(conditions)))
	path.audit.Obligations = append(path.audit.Obligations, Obligation{Claim: claim, Conditions: append(conditions, axioms...), Axioms: len(axioms)})
}

// Scripts turns the obligations into plain SMT-LIB. The steps of the bounds become one.
func (a *Audit) Scripts() (scripts []Obligation) {
	someStepFails := term.False
	for _, o := range a.Obligations {
		if o.Claim == "" {
			someStepFails = term.Or(someStepFails, term.And(o.Conditions...))
		} else {
			scripts = append(scripts, script(o.Claim, o.Conditions))
		}
	}
	if someStepFails != term.False {
		scripts = append(scripts, script("the branches and checks that intervals settled are settled", []term.Term{someStepFails}))
	}
	return scripts
}

// script encodes with no help from the bounds, whose conclusions are among the things to check.
func script(claim string, conditions []term.Term) Obligation {
	problem := smtlib.NewProblem(flatten(conditions), bounds.Facts{})
	query := problem.Integers()
	if !query.Exact && !problem.Unbounded {
		query = problem.BitVectors()
	}
	return Obligation{Claim: claim, Script: "; " + strings.Join(strings.Fields(claim), " ") + "\n(set-logic ALL)\n" + query.Script + "(check-sat)\n"}
}
