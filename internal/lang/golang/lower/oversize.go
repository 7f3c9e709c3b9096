package lower

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/exec"
)

// maxInstructions bounds the lowering of one function, which holds the program's lock and cannot be interrupted.
// A constant in a composite literal takes two.
const maxInstructions = 400_000

// refuseOversize makes a function unmodelled if it is too large, and reports whether it was.
func refuseOversize(b *builder, fn *ssa.Function) bool {
	size := 0
	for _, block := range fn.Blocks {
		size += len(block.Instrs)
	}
	isEmptied := isInitialiser(fn) && b.homeOf(fn).Bulky
	if size <= maxInstructions && !isEmptied {
		return false
	}
	what := fmt.Sprintf("a function of over %d instructions", maxInstructions)
	if isEmptied {
		what = "an initialiser that is mostly tables"
	}
	b.oversize.Store(b.fn, true)
	b.Return(b.giveUp(what)...)
	return true
}

// enteredOversize reports whether a run passed such a function. An initialiser goes on past what is not modelled, as
// if that wrote only what it is handed, but this code may write any package variable.
func (p *Program) enteredOversize(uses *exec.Uses) bool {
	return slices.ContainsFunc(uses.List, func(use exec.Use) bool {
		_, refused := p.oversize.Load(use.Func)
		return use.Kind == exec.Entered && refused
	})
}
