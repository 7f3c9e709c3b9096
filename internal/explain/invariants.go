package explain

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/schedule"
	"cosym/internal/smt"
	"cosym/internal/tactic"
	"cosym/internal/term"
)

// Inferred is what the best proof has shown of the loops and recursive functions that a function runs.
type Inferred struct {
	Places []Place
	// Enough says that no failure is left open but those that have an input.
	Enough bool
}

// Place is a class, a loop or a recursive function, and its invariants in words.
type Place struct {
	Position ir.Position
	Facts    []string
}

// Invariants analyses the function as a check does.
func Invariants(ctx context.Context, f check.Function, options schedule.Options) (*Inferred, error) {
	return explain(ctx, f, options, func(v *viewer) *Inferred { return v.inferred() })
}

func (v *viewer) inferred() *Inferred {
	proof := v.ProveWithObjects()
	if proof == nil {
		return &Inferred{}
	}
	inferred := &Inferred{Enough: proof.Enough}
	for _, invariant := range proof.Classes {
		inferred.Places = append(inferred.Places, Place{invariant.Position, invariant.Texts()})
	}
	for rest := proof.Outcome.Invariants; len(rest) > 0; {
		count := slices.IndexFunc(rest, func(i exec.Invariant) bool { return i.Position != rest[0].Position })
		if count < 0 {
			count = len(rest)
		}
		place := Place{Position: rest[0].Position}
		for _, invariant := range v.essential(rest[:count]) {
			place.Facts = append(place.Facts, v.invariantText(invariant))
		}
		inferred.Places, rest = append(inferred.Places, place), rest[count:]
	}
	return inferred
}

// essential drops the invariants that the others imply.
func (v *viewer) essential(all []exec.Invariant) []exec.Invariant {
	kept := slices.Clone(all)
	for i := len(kept) - 1; i >= 0; i-- {
		conditions := []term.Term{term.Not(kept[i].Holds)}
		for k, other := range kept {
			if k != i && (other.Kind != "ensures" || kept[i].Kind == "ensures") {
				conditions = append(conditions, other.Holds)
			}
		}
		v.Machine.Budget.Borrow(tactic.QuickLook, func() {
			if v.Machine.Solver.Glance(tactic.QuickLook, kept[i].Given, conditions...).Answer == smt.Unsat {
				kept = slices.Delete(kept, i, i+1)
			}
		})
	}
	return kept
}

func (v *viewer) invariantText(invariant exec.Invariant) string {
	text := v.Text
	v.Naming = func(t term.Term) string {
		if name := invariant.Names[t]; name != "" {
			return name
		} else if isAllocation(t) {
			return "new"
		}
		return v.provedName(t)
	}
	defer func() { v.Naming = nil }()
	words := []string{invariant.Kind}
	if len(invariant.Bound) > 0 {
		words = append(words, "for all "+text(invariant.Bound[0])+":")
	}
	if len(invariant.Bound) > 1 { // the source compares pointers whole, and has no word for a node's row
		rows := term.Substitution{Known: map[term.Term]term.Term{}}
		term.Walk(func(t term.Term) {
			if t.Op() == term.OpEq && slices.Contains(t.Args(), invariant.Bound[1]) {
				rows.Known[t] = term.True
			}
		}, invariant.Holds)
		invariant.Holds = rows.Apply(invariant.Holds)
	}
	return strings.Join(append(words, cmp.Or(invariant.Text, text(invariant.Holds))), " ")
}

// provedName is sourceName for the terms of a proof, too.
func (v *viewer) provedName(t term.Term) string {
	text := v.Text
	if t.Op() != term.OpApp || v.Machine.Solver.Axioms.Defines(t) {
		return v.SourceName(t)
	}
	if cell, ok := v.Machine.Space.CellOf(t); ok {
		return cell.Region.Word(v.Place(cell.Column, cell.Row, false))
	}
	switch meaning := v.Machine.Space.Meaning(t.Symbol()); {
	case len(t.Args()) < 2:
		return ""
	case meaning.Region == nil:
		return "(" + text(t.Arg(0)) + " in " + t.Symbol().Name + ")"
	case t.Symbol().Name == exec.OnEntry:
		return "old(" + meaning.Region.Word(v.Place(t.Arg(0), t.Arg(1), meaning.Region.Immutable)) + ")"
	default:
		return meaning.Region.Word(v.Place(t.Arg(0), t.Arg(1), meaning.Region.Immutable))
	}
}
