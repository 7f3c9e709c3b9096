package tactic

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cosym/internal/blame"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// hasStatedInvariants reports whether a run has met a loop for which the user wrote some. A proof is then the best bet.
func hasStatedInvariants(a *Analysis) bool {
	for site := range a.visited {
		if site.Failure == ir.Invariant {
			return true
		}
	}
	return false
}

// weakness says how the user's invariants fall short of ruling out a suspect, or nothing if they play no part.
func (a *Analysis) weakness(t target, what string) string {
	for _, loop := range a.cover.outcome.Stated {
		if len(loop.Breaches) == 0 {
			continue
		}
		breach := loop.Breaches[0]
		which := "the invariant at " + breach.Site.Position.Short()
		if breach.OnEntry {
			return which + " is not shown to hold on entry" + a.state(breach.Path, nil)
		}
		if state := a.state(breach.Path, loop.Variables); state != "" {
			return which + " is not inductive: a pass may break it" + state + a.unstatedLoop()
		}
		return which + " is not shown to be inductive"
	}
	if a.Weaken && a.cover.outcome.Approximate && len(a.cover.outcome.Cut) == 0 {
		return "with --weaken, the assertions and contracts are too weak: they allow " + what
	}
	i := slices.IndexFunc(a.cover.suspects, func(s *suspect) bool { return s.target == t })
	if i < 0 {
		return ""
	}
	s := a.cover.suspects[i]
	cells := blame.CellsOf(s.path)
	for _, loop := range slices.Backward(a.cover.outcome.Stated) {
		if slices.ContainsFunc(loop.Variables, func(v exec.Variable) bool { return slices.Contains(cells, v.Head) }) {
			return fmt.Sprintf("the invariants of the loop at %s are too weak: they allow %s%s", loop.Position.Short(), what, a.state(s.path, loop.Variables))
		}
	}
	if premises := a.cover.outcome.Premises; len(premises) > 0 && len(a.cover.outcome.Cut) == 0 {
		return fmt.Sprintf("the contracts of its callees, such as %s, are too weak: they allow %s%s", premises[0].Short(), what, a.state(s.path, nil))
	}
	return ""
}

// unstatedLoop points at a loop that has no invariant of the user's, which is often what the others lack.
func (a *Analysis) unstatedLoop() string {
	for _, at := range a.cover.outcome.Cut {
		if !slices.ContainsFunc(a.cover.outcome.Stated, func(loop exec.Stated) bool { return loop.Position == at }) {
			return "; the loop at " + at.Short() + " has none"
		}
	}
	return ""
}

const maxElementsShown = 8

// state gives small values for the arguments and for the variables at the head of a loop, with which a path may be taken.
func (a *Analysis) state(path smt.Path, variables []exec.Variable) string {
	cells := blame.CellsOf(path)
	result := a.glance(path, a.lengthsAtMost(cells, 4), integersAtMost(cells, 9))
	if result.Answer != smt.Sat {
		if result = a.glance(path); result.Answer != smt.Sat {
			return ""
		}
	}
	words, names := slices.Clone(a.Args), map[term.Term]string{}
	for _, v := range variables {
		if v.Name != "" {
			words, names[v.Head] = append(words, v.Head), v.Region.Word(v.Name)
		}
	}
	var values, elements []string
	for _, word := range words {
		if region := a.RegionOf(word); word.Sort() != term.Addr && !word.IsConst() && region.Role <= ir.Length && blame.IsShown(region) {
			values = append(values, cmp.Or(names[word], a.Text(word))+" = "+result.Model.Value(word).String())
		}
	}
	for _, c := range cells {
		if len(c.Args()) == 2 && c.Sort().IsNumber() && slices.Contains(words, c.Arg(0)) && c.Arg(1).Sort() == term.Integer {
			elements = append(elements, fmt.Sprintf("%s[%s] = %s", a.Text(c.Arg(0)), result.Model.Value(c.Arg(1)), result.Model.Value(c)))
		}
	}
	slices.Sort(elements)
	elements = slices.Compact(elements)
	return " from the state " + strings.Join(append(values, elements[:min(len(elements), maxElementsShown)]...), ", ")
}
