package layout

import (
	"go/types"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// isLockWord reports whether a field is the state of a mutex. Only the models of locks use it.
func isLockWord(v *types.Var) bool {
	return v.Name() == "state" && v.Pkg() != nil && v.Pkg().Path() == "internal/sync" && v.Type() == types.Typ[types.Int32]
}

func (tb *Table) lockWord() *Layout {
	word := Word{Mutable: tb.Region("lock", "", term.I32, ir.Scalar, false), Immutable: tb.Region("lock", "", term.I32, ir.Scalar, true)}
	if !word.Mutable.Kept {
		word.Mutable.Kept = true
	}
	return &Layout{Type: types.Typ[types.Int32], Words: []Word{word}, Columns: 1, Rows: 1}
}
