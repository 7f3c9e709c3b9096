package facts

import (
	"slices"

	"cosym/internal/ir"
)

// A function that importers cannot call runs only in the states that its program brings about. An input that calls
// it first thing meets variables that main has yet to set, and may pass a list with nil that no caller has.

// NilToFail gives the precondition of a function that importers cannot call, if it fails at some position only
// when a package variable or an element of an argument is nil on entry.
func (s *Solution) NilToFail(fn *ir.Func, at ir.Position) (precondition string) {
	if slices.ContainsFunc(s.roots[fn], func(r Root) bool { return r.Importable }) {
		return ""
	}
	for _, h := range s.program.nodes[fn].allHazards() {
		if !h.leadsTo(at, map[*hazard]bool{}) {
			continue
		}
		if precondition = h.unsetWord(); precondition == "" {
			return ""
		}
	}
	return precondition
}

func (h *hazard) leadsTo(at ir.Position, seen map[*hazard]bool) bool {
	if seen[h] || h.breaks {
		return false
	}
	seen[h] = true
	return slices.ContainsFunc(h.links, func(l link) bool {
		return l.cause != nil && l.cause.leadsTo(at, seen) || l.issue != nil && l.issue.Position == at
	})
}

func (h *hazard) unsetWord() (precondition string) {
	for _, cond := range h.when {
		word := cond.nilWord()
		switch {
		case word == nil || word.kind != loaded || !word.slot.Region.Nullable():
		case word.args[0].kind == constant && word.slot.Place != nil && word.slot.Place.Variable:
			return word.slot.Place.Name + " has been set"
		case word.slot.Field == element && word.args[0].root().kind == parameter:
			return "no element of its arguments is nil"
		}
	}
	return ""
}
