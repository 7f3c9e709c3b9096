package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// evaluated is the schedule of a function without what is unevaluated.
func (p *Program) evaluated(fn *ssa.Function) [][]ssa.Instruction {
	skipped := p.unevaluated(fn)
	schedule, _ := p.schedule(fn)
	for i := range schedule {
		schedule[i] = slices.DeleteFunc(schedule[i], func(in ssa.Instruction) bool { return skipped[in] })
	}
	return schedule
}

// unevaluated is the instructions for operands of range that go/ssa evaluates and Go does not:
// arrays of which only the constant length is needed, as in "for i := range *p".
func (p *Program) unevaluated(fn *ssa.Function) map[ssa.Instruction]bool {
	operands := p.unevaluatedOperands(fn)
	if len(operands) == 0 {
		return nil
	}
	skipped := map[ssa.Instruction]bool{}
	for _, block := range fn.DomPreorder() {
		for _, in := range block.Instrs[:len(block.Instrs)-1] {
			if _, isPhi := in.(*ssa.Phi); isPhi {
				continue
			}
			// Implicit steps have no position, but use what others computed.
			skipped[in] = slices.ContainsFunc(operands, func(e ast.Expr) bool { return e.Pos() <= in.Pos() && in.Pos() < e.End() }) ||
				slices.ContainsFunc(in.Operands(nil), func(v *ssa.Value) bool {
					from, ok := (*v).(ssa.Instruction)
					return ok && skipped[from]
				})
		}
	}
	return skipped
}

func (p *Program) unevaluatedOperands(fn *ssa.Function) (operands []ast.Expr) {
	if fn.Syntax() == nil || packageOf(fn) == nil {
		return nil
	}
	info := p.homeOf(fn).Info
	for node := range ast.Preorder(fn.Syntax()) {
		// The compiler counts a blank second variable as one.
		if loop, ok := node.(*ast.RangeStmt); ok && loop.Value == nil && hasConstantLength(info, loop.X) {
			operands = append(operands, loop.X)
		}
	}
	return operands
}

func hasConstantLength(info *types.Info, e ast.Expr) bool {
	t := info.TypeOf(e).Underlying()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem().Underlying()
	}
	_, constant := t.(*types.Array)
	ast.Inspect(e, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.CallExpr:
			constant = constant && (info.Types[node].Value != nil || info.Types[node.Fun].IsType())
		case *ast.UnaryExpr:
			constant = constant && node.Op != token.ARROW
		}
		return constant
	})
	return constant
}
