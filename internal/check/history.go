package check

import (
	"context"
	"maps"
	"slices"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/object"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Wanted names the hidden fields that some failures depend on.
type Wanted struct {
	// Culprits are in the failing checks themselves; Others decide the way there.
	Culprits, Others []string
}

// History is a function that makes objects as callers can, calls some of their methods, and last calls the entry point.
type History struct {
	// Repeats says that it makes some call any number of times.
	Repeats bool
	// Misuse is what the calls have failed to do, if that makes the caller to blame for a kind of failure.
	Misuse func(ir.Failure) string
	// LastCall is the line of the call of the entry point.
	LastCall int
	// Prepare gives it as an entry point, whose parameters are the arguments of all the calls.
	Prepare func() (*Entry, error)
}

// need is what the failures at a place depend on.
type need struct{ culprits, others map[string]bool }

func (a *analysis) noteNeed(t target, culprits, others []term.Term) *need {
	n := a.objects.needs[t.place]
	if n == nil {
		n = &need{map[string]bool{}, map[string]bool{}}
		a.objects.needs[t.place] = n
	}
	a.noteFields(n.culprits, culprits)
	a.noteFields(n.others, others)
	return n
}

func (a *analysis) noteFields(names map[string]bool, cells []term.Term) {
	for _, cell := range cells {
		if i := slices.Index(a.args, cell); i >= 0 && a.Params[i].Hidden {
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
func (a *analysis) wantsHistory(p place, n *need) bool {
	return slices.ContainsFunc([]target{{p, false}, {p, true}}, func(t target) bool {
		switch f := a.findingFor(t); {
		case f != nil && f.replayed():
			return isNil(p.site.Failure) && len(n.culprits) > 0 && !f.made
		case a.cover.rulesOut(t):
			return false
		case f != nil:
			return f.needsObject
		}
		return len(n.others) > 0 && a.cover != nil && slices.Contains(a.cover.open, t)
	})
}

func (a *analysis) wantedHistories() map[place]*need {
	wanted := maps.Clone(a.objects.needs)
	maps.DeleteFunc(wanted, func(p place, n *need) bool { return !a.wantsHistory(p, n) })
	return wanted
}

func isNil(kind ir.Failure) bool { return kind == ir.NilDereference || kind == ir.NilMap }

const (
	// historyEffort is for one history, and with a quarter of the function's effort bounds them all.
	historyEffort = 80_000
	// perHistory is charged for compiling one.
	perHistory   = 3_000
	historyDepth = 4
	shortLength  = 2
)

// searchHistories looks for calls that lead to the failures which no literal input can show.
func (a *analysis) searchHistories(clock context.Context, effort smt.Effort) {
	wanted, culprits, others := a.wantedHistories(), map[string]bool{}, map[string]bool{}
	if len(wanted) == 0 {
		return
	}
	for _, n := range wanted {
		maps.Copy(culprits, n.culprits)
		maps.Copy(others, n.others)
	}
	left, dear := max(effort/4, historyEffort), false
	for _, history := range a.function.Histories(Wanted{slices.Sorted(maps.Keys(culprits)), slices.Sorted(maps.Keys(others))}, a.machine.Uses) {
		entry, err := history.Prepare()
		if left -= perHistory; err != nil {
			continue
		}
		// Where data of any length is too much for one history, it will be for the longer ones too.
		for _, short := range []bool{false, true} {
			if short == dear && left > 0 {
				spent, ended := a.searchHistory(clock, entry, history, short, left, wanted)
				left, dear = left-spent, dear || !ended
			}
		}
		if wanted = a.wantedHistories(); len(wanted) == 0 || a.hasBug() || left <= 0 || clock.Err() != nil {
			return
		}
	}
}

// searchHistory takes over the findings of one history. With short, the earlier calls get only a little data.
func (a *analysis) searchHistory(clock context.Context, entry *Entry, history History, short bool, effort smt.Effort, wanted map[place]*need) (spent smt.Effort, ended bool) {
	depth := maxDepth
	if !history.Repeats {
		depth, effort = historyDepth, min(effort, historyEffort)
	}
	entry.Documents, entry.Rejects, entry.Strict = a.Documents, a.Rejects, a.Strict
	sub := a.worker.newAnalysis(clock, a.function, entry, effort)
	sub.callees.Builder.Cache, sub.history = a.callees.Builder.Cache, &history
	for i, arg := range sub.args {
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
	for !sub.settled() && sub.depth <= depth {
		sub.search()
	}
	for _, found := range sub.findings {
		if known := a.findingFor(found.target); found.replayed() && (known == nil || !known.made) {
			found.made = true
			a.findings = append(slices.DeleteFunc(a.findings, func(f *finding) bool { return f == known }), found)
		}
	}
	a.absorb(sub)
	return sub.budget.Spent, sub.budget.Left > 0
}

// absorb accounts for the work of an analysis that was done on behalf of this one.
func (a *analysis) absorb(sub *analysis) {
	a.machine.Uses.Add(sub.machine.Uses)
	a.borrowedCalls += sub.solver.Calls() + sub.borrowedCalls
}

// misuse: the objects of a history were not made ready, or are no longer to be used.
func (a *analysis) misuse(f *exec.Failure) (term.Term, []string) {
	if a.history == nil || a.history.Misuse(f.Site.Failure) == "" {
		return term.False, nil
	}
	return term.True, []string{a.history.Misuse(f.Site.Failure)}
}

// earlierArgument: an earlier call of a history, which could not refuse it, got a senseless number, or one that its doc may rule out.
func (a *analysis) earlierArgument(f *exec.Failure) (blame term.Term, precondition []string) {
	if blame = term.False; a.history == nil {
		return blame, nil
	}
	mentioned := cellsOf(f.Path)
	for i, arg := range a.args {
		p, role := a.Params[i], a.Func.Params[i].Role
		if !p.Earlier || role > ir.Length || !slices.Contains(mentioned, arg) {
			continue
		} else if p.Demanded {
			return term.True, []string{p.Name + " is as documented"}
		} else if p.Count {
			senseless := term.Lt(arg, term.Const(arg.Sort(), 0))
			if arg.Sort() == term.I64 && f.Site.Failure == ir.Oversize {
				senseless = term.Or(senseless, term.Lt(term.Int(object.MaxCount), arg))
			}
			if f.Path.Decide(senseless) != term.False {
				blame, precondition = term.Or(blame, senseless), append(precondition, p.Name+isSensible)
			}
		}
	}
	return blame, precondition
}
