package check

import (
	"regexp"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

var (
	// reproach matches the messages that tell a caller what it has done wrong, and confession those that own a fault.
	reproach   = regexp.MustCompile(`(?i)\b(must|invalid|illegal|cannot|can't|unable to|attempting to|redefined|already|duplicate|more than|required|requires|not (allowed|supported)|unsupported)\b`)
	confession = regexp.MustCompile(`(?i)unreachable|impossible|internal|\bbug\b|happen|invariant|assert|unexpected|\bstate\b`)
)

func isData(r *ir.Region) bool { return r.Role <= ir.Length }

// validated: a function that makes or registers something, and cannot return an error, panics on purpose
// before any loop of its own unit, with a message about misuse.
func (a *analysis) validated(f *exec.Failure) (term.Term, []string) {
	if a.Rejects || f.Site.Failure != ir.Explicit || !reproach.MatchString(f.Site.Message) || confession.MatchString(f.Site.Message) || slices.ContainsFunc(a.Func.Results, isData) {
		return term.False, nil
	}
	if inLoop(f.Stack) || slices.ContainsFunc(f.Stack, func(frame exec.Frame) bool { return frame.Func.Unit != a.Func.Unit }) {
		return term.False, nil
	}
	return term.True, []string{a.avoidance(f)}
}

// inLoop reports whether some function of a stack is in a loop, or past one.
func inLoop(stack []exec.Frame) bool {
	return slices.ContainsFunc(stack, func(frame exec.Frame) bool {
		return slices.ContainsFunc(frame.Func.Body().Blocks, func(b *ir.Block) bool { return b.IsHead() && b.Loop.Position.Line <= frame.Position.Line })
	})
}
