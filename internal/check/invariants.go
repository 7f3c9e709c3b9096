package check

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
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
func Invariants(ctx context.Context, f Function, options Options) (*Inferred, error) {
	return explain(ctx, f, options, func(a *analysis) *Inferred { return a.inferred(ctx) })
}

func (a *analysis) inferred(ctx context.Context) *Inferred {
	if a.decideWithObjects(&clock{run: ctx}); a.cover == nil {
		return &Inferred{}
	}
	inferred := &Inferred{Enough: len(a.cover.gaps) == 0 && a.explains(a.cover)}
	for _, invariant := range a.objects.applied {
		inferred.Places = append(inferred.Places, Place{invariant.Position, invariant.Texts()})
	}
	for rest := a.cover.outcome.Invariants; len(rest) > 0; {
		count := slices.IndexFunc(rest, func(i exec.Invariant) bool { return i.Position != rest[0].Position })
		if count < 0 {
			count = len(rest)
		}
		place := Place{Position: rest[0].Position}
		for _, invariant := range a.essential(rest[:count]) {
			place.Facts = append(place.Facts, a.invariantText(invariant))
		}
		inferred.Places, rest = append(inferred.Places, place), rest[count:]
	}
	return inferred
}

// essential drops the invariants that the others imply.
func (a *analysis) essential(all []exec.Invariant) []exec.Invariant {
	kept := slices.Clone(all)
	for i := len(kept) - 1; i >= 0; i-- {
		conditions := []term.Term{term.Not(kept[i].Holds)}
		for k, other := range kept {
			if k != i && (other.Kind != "ensures" || kept[i].Kind == "ensures") {
				conditions = append(conditions, other.Holds)
			}
		}
		a.budget.Borrow(quickLook, func() {
			if a.solver.Glance(quickLook, kept[i].Given, conditions...).Answer == smt.Unsat {
				kept = slices.Delete(kept, i, i+1)
			}
		})
	}
	return kept
}

func (a *analysis) invariantText(invariant exec.Invariant) string {
	text := a.text
	a.naming = func(t term.Term) string {
		if name := invariant.Names[t]; name != "" {
			return name
		} else if isAllocation(t) {
			return "new"
		}
		return a.provedName(t)
	}
	defer func() { a.naming = nil }()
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
func (a *analysis) provedName(t term.Term) string {
	text := a.text
	if t.Op() != term.OpApp || a.solver.Axioms.Defines(t) {
		return a.sourceName(t)
	}
	if cell, ok := a.machine.Space.CellOf(t); ok {
		return cell.Region.Word(a.place(cell.Column, cell.Row, false))
	}
	switch meaning := a.machine.Space.Meaning(t.Symbol()); {
	case len(t.Args()) < 2:
		return ""
	case meaning.Region == nil:
		return "(" + text(t.Arg(0)) + " in " + t.Symbol().Name + ")"
	case t.Symbol().Name == exec.OnEntry:
		return "old(" + meaning.Region.Word(a.place(t.Arg(0), t.Arg(1), meaning.Region.Immutable)) + ")"
	default:
		return meaning.Region.Word(a.place(t.Arg(0), t.Arg(1), meaning.Region.Immutable))
	}
}
