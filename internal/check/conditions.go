package check

import (
	"context"
	"fmt"
	"slices"

	"cosym/internal/smt"
	"cosym/internal/term"
)

// Conditions is the verification conditions of the best proof of a function.
type Conditions struct {
	List []Condition
	// Unfinished says that no proof got through all paths in time.
	Unfinished bool
}

// Condition says that the Goal follows from what is Given. Its Script is unsatisfiable if it does.
type Condition struct {
	Certificate
	Given []string
	Goal  string
	Valid bool
}

// VerificationConditions analyses the function as a check does.
func VerificationConditions(ctx context.Context, f Function, options Options) (*Conditions, error) {
	options.Certify = true
	return explain(ctx, f, options, func(a *analysis) *Conditions {
		if a.decide(); a.cover == nil {
			return &Conditions{Unfinished: true}
		}
		audit := a.audits[a.cover.outcome]
		valid := len(audit.Obligations)
		for _, loop := range a.cover.outcome.Stated {
			for _, breach := range loop.Breaches {
				claim := map[bool]string{true: "the invariant at %s holds on entry", false: "a pass keeps the invariant at %s"}[breach.OnEntry]
				a.solver.Oblige(fmt.Sprintf(claim, breach.Site.Position.Short()), breach.Path.AuditedBy(audit))
			}
		}
		for _, s := range a.cover.suspects {
			a.solver.Oblige(s.claim(), s.path)
		}
		a.naming = a.provedName
		conditions := &Conditions{}
		for i, o := range audit.Obligations {
			if o.Claim == "" {
				continue
			}
			c := a.condition(o)
			if c.Valid = i < valid; c.Goal != term.True.String() && !slices.ContainsFunc(conditions.List, func(o Condition) bool { return o.Certificate == c.Certificate }) {
				conditions.List = append(conditions.List, c)
			}
		}
		return conditions
	})
}

// condition takes the last of an obligation's own conditions for the negation of its goal.
func (a *analysis) condition(o smt.Obligation) Condition {
	own, goal := slices.Clone(o.Conditions[:len(o.Conditions)-o.Axioms]), term.False
	own = slices.DeleteFunc(own, func(t term.Term) bool { return t == term.True })
	if len(own) > 0 {
		own, goal = own[:len(own)-1], term.Not(own[len(own)-1])
	}
	script := (&smt.Audit{Obligations: []smt.Obligation{o}}).Scripts()[0].Script
	return Condition{Certificate: Certificate{o.Claim, script}, Given: slices.Compact(a.texts(own)), Goal: a.text(goal)}
}
