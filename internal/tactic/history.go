package tactic

import (
	"context"
	"maps"
	"slices"
	"strings"

	"cosym/internal/blame"
	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// histories is the tactic that makes objects by calls, for the failures that no literal input can show.
type histories struct {
	needs map[place]*need // nil if the analysis does not look at objects
}

func wantsHistories(a *Analysis) bool {
	return !a.hasBug() && a.task.Function.Histories != nil && len(a.wantedHistories()) > 0
}

func historyShare(a *Analysis) smt.Effort { return max(a.effort/4, historyEffort) }

// need is what the failures at a place depend on.
type need struct{ culprits, others map[string]bool }

func (a *Analysis) noteNeed(t target, culprits, others []term.Term) *need {
	n := a.histories.needs[t.place]
	if n == nil {
		n = &need{map[string]bool{}, map[string]bool{}}
		a.histories.needs[t.place] = n
	}
	a.noteFields(n.culprits, culprits)
	a.noteFields(n.others, others)
	return n
}

func (a *Analysis) noteFields(names map[string]bool, cells []term.Term) {
	for _, cell := range cells {
		if i := slices.Index(a.Args, cell); i >= 0 && a.Params[i].Hidden {
			for _, name := range strings.Split(a.Params[i].Name, ".")[1:] {
				names[name] = true
			}
		}
		for column := a.columnOf(cell); column.Valid() && column.Field() != nil; column = column.Arg(0) {
			if column.Field().Hidden {
				names[column.Field().Name] = true
			}
		}
	}
}

// wantsHistory reports whether the failures at a place might be shown, or shown to be the function's fault, by making objects.
func (a *Analysis) wantsHistory(p place, n *need) bool {
	return slices.ContainsFunc([]target{{p, false}, {p, true}}, func(t target) bool {
		switch f := a.findingFor(t); {
		case f != nil && f.replayed():
			return blame.IsNil(p.site.Failure) && len(n.culprits) > 0 && !f.made
		case a.cover.rulesOut(t):
			return false
		case f != nil:
			return f.needsObject
		}
		return len(n.others) > 0 && a.cover != nil && slices.Contains(a.cover.open, t)
	})
}

func (a *Analysis) wantedHistories() map[place]*need {
	wanted := maps.Clone(a.histories.needs)
	maps.DeleteFunc(wanted, func(p place, n *need) bool { return !a.wantsHistory(p, n) })
	return wanted
}

const (
	// historyEffort is for one history, and with a quarter of the function's effort bounds them all.
	historyEffort = 80_000
	// perHistory is charged for compiling one.
	perHistory   = 3_000
	historyDepth = 4
	shortLength  = 2
)

// searchForHistories looks for calls that lead to the failures which no literal input can show.
func searchForHistories(a *Analysis, left smt.Effort) {
	wanted, culprits, others := a.wantedHistories(), map[string]bool{}, map[string]bool{}
	if len(wanted) == 0 {
		return
	}
	for _, n := range wanted {
		maps.Copy(culprits, n.culprits)
		maps.Copy(others, n.others)
	}
	clock, costly := a.clock.start(), false
	for _, history := range a.task.Function.Histories(check.Wanted{Culprits: slices.Sorted(maps.Keys(culprits)), Others: slices.Sorted(maps.Keys(others))}, a.machine.Uses) {
		entry, err := history.Prepare()
		left -= perHistory
		if err != nil {
			continue
		}
		// Where data of any length is too much for one history, it will be for the longer ones too.
		for _, short := range []bool{false, true} {
			if short == costly && left > 0 {
				spent, ended := a.searchHistory(clock, entry, history, short, left, wanted)
				left -= spent
				costly = costly || !ended
			}
		}
		if wanted = a.wantedHistories(); len(wanted) == 0 || a.hasBug() || left <= 0 || clock.Err() != nil {
			return
		}
	}
}

// searchHistory takes over the findings of one history. With short, the earlier calls get only a little data.
func (a *Analysis) searchHistory(clock context.Context, entry *check.Entry, history check.History, short bool, effort smt.Effort, wanted map[place]*need) (spent smt.Effort, ended bool) {
	depth := maxDepth
	if !history.Repeats {
		depth, effort = historyDepth, min(effort, historyEffort)
	}
	entry.Documents, entry.Rejects, entry.Strict = a.Documents, a.Rejects, a.Strict
	sub := a.delegate(clock, a.task.Function, entry, effort)
	sub.rules.History = &history
	for i, arg := range sub.Args {
		if short && entry.Params[i].Earlier && entry.Func.Params[i].Role == ir.Length {
			sub.start.Assume(term.Le(arg, term.Int(shortLength)))
		}
	}
	sub.focus = func(f *exec.Failure) *exec.Failure {
		last := len(f.Stack) - 1
		if last < 1 || f.Stack[last].Func != entry.Func || f.Stack[last].Position.Line != history.LastCall || f.Stack[last-1].Func.Name != a.Func.Name {
			return nil
		}
		inner := *f
		if inner.Stack = f.Stack[:last]; wanted[a.targetOf(&inner, false).place] == nil {
			return nil
		}
		return &inner
	}
	sub.search.to(sub, depth)
	for _, found := range sub.findings {
		if known := a.findingFor(found.target); found.replayed() && (known == nil || !known.made) {
			found.made = true
			a.findings = append(slices.DeleteFunc(a.findings, func(f *finding) bool { return f == known }), found)
		}
	}
	a.absorb(sub)
	return sub.budget.Spent, sub.budget.Left > 0
}
