package blame

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/object"
	"cosym/internal/term"
)

// misuse: the objects of a history were not made ready, or are no longer to be used.
func (j *Judge) misuse(f *exec.Failure) (term.Term, []string) {
	if j.History == nil || j.History.Misuse(f.Site.Failure) == "" {
		return term.False, nil
	}
	return term.True, []string{j.History.Misuse(f.Site.Failure)}
}

// earlierArgument: an earlier call of a history, which could not refuse it, got a senseless number, or one that its doc may rule out.
func (j *Judge) earlierArgument(f *exec.Failure) (blame term.Term, precondition []string) {
	blame = term.False
	if j.History == nil {
		return blame, nil
	}
	mentioned := CellsOf(f.Path)
	for i, arg := range j.Args {
		p, role := j.Params[i], j.Func.Params[i].Role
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
