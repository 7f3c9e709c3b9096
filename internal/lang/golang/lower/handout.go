package lower

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/effects"
	"cosym/internal/lang/golang/handout"
	"cosym/internal/lang/golang/query"
)

// reached is a function that may run, and how the code that leads to it leaves.
type reached struct {
	fn *ssa.Function
	ir.Handing
}

// HandsOut tells how code that may fail can outlive a call of fn, and names the nearest. It serves where the facts stage has no account.
func (p *Program) HandsOut(fn *ssa.Function) (worst ir.Handing, what string) {
	seen := map[reached]bool{}
	for work := []reached{{fn: fn}}; len(work) > 0 && worst < ir.Stored; work = work[1:] {
		at, isChecked := work[0], false
		if seen[at] {
			continue
		}
		seen[at] = true
		p.Exclusively(func() {
			if isChecked = p.effects().IsChecked(at.fn); isChecked {
				work = append(work, p.reachedFrom(at)...)
			}
		})
		if isChecked && at.Handing > worst && (effects.IsOpen(at.fn) || mayFail(p.Func(at.fn).Body())) {
			worst, what = at.Handing, p.Func(at.fn).Short()
		}
		if !isChecked || effects.IsOpen(at.fn) {
			continue
		}
		if later := worstLater(p.Func(at.fn).Body()); later > worst {
			worst, what = later, "a value that "+p.Func(at.fn).Short()+" makes"
		}
	}
	return worst, what
}

// reachedFrom lists what a function makes into values, and then what it calls by name.
func (p *Program) reachedFrom(at reached) (next []reached) {
	for made, handing := range p.handouts().MadeBy(at.fn) {
		next = append(next, reached{made, max(handing, at.Handing)})
	}
	slices.SortFunc(next, func(a, b reached) int { return strings.Compare(a.fn.String(), b.fn.String()) })
	for in := range query.Instructions(at.fn) {
		if call, ok := in.(ssa.CallInstruction); ok && call.Common().StaticCallee() != nil {
			next = append(next, reached{call.Common().StaticCallee(), at.Handing})
		}
	}
	return next
}

func worstLater(body *ir.Body) (worst ir.Handing) {
	for _, block := range body.Blocks {
		for i := range block.Instrs {
			worst = max(worst, block.Instrs[i].Later)
		}
	}
	return worst
}

func mayFail(body *ir.Body) bool {
	return slices.ContainsFunc(body.Blocks, func(block *ir.Block) bool {
		return slices.ContainsFunc(block.Instrs, func(in ir.Instr) bool { return in.Site != nil || in.Kind.Calls() || in.Kind == ir.Opaque })
	})
}

// ReturnsStateless reports whether the closures that fn returns have only its arguments, numbers and texts, and
// assign to none. Their calls then share no memory but the caller's. It may be used only inside Exclusively.
func (p *Program) ReturnsStateless(fn *ssa.Function) bool {
	isStateless := func(binding ssa.Value) bool {
		variable, ok := binding.(*ssa.Alloc)
		if !ok || p.effects().At(variable) == nil || !p.effects().At(variable).Final {
			return false
		}
		return query.Is(pointee(variable), types.IsConstType) || query.All(*variable.Referrers(), func(user ssa.Instruction) bool {
			store, stores := user.(*ssa.Store)
			return !stores || slices.ContainsFunc(fn.Params, func(param *ssa.Parameter) bool { return store.Val == param })
		})
	}
	for in := range query.Instructions(fn) {
		exit, ok := in.(*ssa.Return)
		if !ok {
			continue
		}
		result := exit.Results[0]
		if change, ok := result.(*ssa.ChangeType); ok {
			result = change.X
		}
		closure, isClosure := result.(*ssa.MakeClosure)
		if _, isPlain := result.(*ssa.Function); !isPlain && (!isClosure || !query.All(closure.Bindings, isStateless)) {
			return false
		}
	}
	return true
}

// Sequels lists the ways from the results of a function to calls. It may be used inside Exclusively.
func (p *Program) Sequels(fn *ssa.Function) []*handout.Sequel { return p.handouts().Sequels(fn) }
