package lower

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/heap"
	"cosym/internal/lang/golang/query"
)

// IsNeverNil implements facts.Statics. It goes by the declaration of a dependency's variable, so the engine need not get through the initialiser.
func (s settledStatics) IsNeverNil(id heap.ObjectID) bool {
	p, u := s.program, s.program.unitOf(id)
	if u == nil || u.variable[id] == nil || u.pkg.Stripped || slices.Contains(p.Source.Targets, u.pkg) {
		return false
	}
	g, filled := u.variable[id], false
	p.Exclusively(func() { filled = s.world.filledVariables(u)[g] })
	if !filled || !p.keepsValue(g) || s.DoubtsExported && !u.pkg.Standard && p.exposed(g) {
		return false
	}
	s.ReadExported = s.ReadExported || p.exposed(g)
	return true
}

// filledVariables are those into which a package's declarations put nothing but what is plainly not nil.
func (w *world) filledVariables(u *unit) map[*ssa.Global]bool {
	if w.filled[u] != nil {
		return w.filled[u]
	}
	u.pkg.SSA.Build()
	filled, doubted := map[*ssa.Global]bool{}, map[*ssa.Global]bool{}
	for in := range w.instructionsOf(u.pkg) {
		store, _ := in.(*ssa.Store)
		for _, operand := range valuesUsedBy(in) {
			g, ok := operand.(*ssa.Global)
			switch _, loads := in.(*ssa.UnOp); {
			case !ok || loads:
			case store != nil && store.Addr == g && in.Parent() == u.pkg.SSA.Func("init") && isMade(store.Val):
				filled[g] = !doubted[g]
			default:
				filled[g], doubted[g] = false, true
			}
		}
	}
	w.filled[u] = filled
	return filled
}

// isMade reports whether a value that can be nil is plainly not.
func isMade(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.MakeInterface, *ssa.MakeMap, *ssa.Function, *ssa.MakeClosure:
		return true
	case *ssa.Call:
		if callee := v.Call.StaticCallee(); callee != nil && (callee.String() == "errors.New" || callee.String() == "fmt.Errorf") {
			return true
		}
	}
	return query.IsPointer(v.Type()) && isNeverNil(v, maxNeverNilDepth)
}
