package blame

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// IsBounds reports whether the failure is that of an index, a bound or a length.
func IsBounds(kind ir.Failure) bool {
	return kind == ir.IndexBounds || kind == ir.SliceBounds || kind == ir.Conversion
}

// IsNil reports whether the failure is the use of a nil pointer or map.
func IsNil(kind ir.Failure) bool { return kind == ir.NilDereference || kind == ir.NilMap }

// InLoop reports whether some function of a stack is in a loop, or past one.
func InLoop(stack []exec.Frame) bool {
	return slices.ContainsFunc(stack, func(frame exec.Frame) bool { return frame.Func.Body().FirstLoop() <= frame.Position.Line })
}

// CellsOf lists the unknowns of a path, each after those in its location.
func CellsOf(path smt.Path) []term.Term { return UnknownsOf(path.Conjuncts()) }

// UnknownsOf lists the unknowns of some terms, each after those in its location.
func UnknownsOf(terms []term.Term) (cells []term.Term) {
	term.Walk(func(t term.Term) {
		if t.Op() == term.OpApp {
			cells = append(cells, t)
		}
	}, terms...)
	return cells
}
