package explain

import (
	"context"
	"fmt"
	"slices"

	"cosym/internal/check"
	"cosym/internal/schedule"
	"cosym/internal/smt"
	"cosym/internal/term"
	"cosym/internal/verdict"
)

// Conditions is the verification conditions of the best proof of a function.
type Conditions struct {
	List []Condition
	// Unfinished says that no proof got through all paths in time.
	Unfinished bool
}

// Condition says that the Goal follows from what is Given. Its Script is unsatisfiable if it does.
type Condition struct {
	verdict.Certificate
	Given []string
	Goal  string
	Valid bool
}

// VerificationConditions analyses the function as a check does.
func VerificationConditions(ctx context.Context, f check.Function, options schedule.Options) (*Conditions, error) {
	options.Certify = true
	return explain(ctx, f, options, func(v *viewer) *Conditions {
		proof := v.Prove()
		if proof == nil {
			return &Conditions{Unfinished: true}
		}
		audit := proof.Audit
		valid := len(audit.Obligations)
		for _, loop := range proof.Outcome.Stated {
			for _, breach := range loop.Breaches {
				claim := map[bool]string{true: "the invariant at %s holds on entry", false: "a pass keeps the invariant at %s"}[breach.OnEntry]
				v.Machine.Solver.Oblige(fmt.Sprintf(claim, breach.Site.Position.Short()), breach.Path.AuditedBy(audit))
			}
		}
		for _, s := range proof.Open {
			v.Machine.Solver.Oblige(s.Text, s.Path)
		}
		v.Naming = v.provedName
		conditions := &Conditions{}
		for i, o := range audit.Obligations {
			if o.Claim == "" {
				continue
			}
			c := v.condition(o)
			c.Valid = i < valid
			if c.Goal != term.True.String() && !slices.ContainsFunc(conditions.List, func(o Condition) bool { return o.Certificate == c.Certificate }) {
				conditions.List = append(conditions.List, c)
			}
		}
		return conditions
	})
}

// condition takes the last of an obligation's own conditions for the negation of its goal.
func (v *viewer) condition(o smt.Obligation) Condition {
	own, goal := slices.Clone(o.Conditions[:len(o.Conditions)-o.Axioms]), term.False
	own = slices.DeleteFunc(own, func(t term.Term) bool { return t == term.True })
	if len(own) > 0 {
		own, goal = own[:len(own)-1], term.Not(own[len(own)-1])
	}
	script := (&smt.Audit{Obligations: []smt.Obligation{o}}).Scripts()[0].Script
	return Condition{Certificate: verdict.Certificate{Claim: o.Claim, Script: script}, Given: slices.Compact(v.texts(own)), Goal: v.Text(goal)}
}
