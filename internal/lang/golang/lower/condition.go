package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/contract"
	"cosym/internal/lang/golang/load"
)

// conditions says what the source tests at the end of each block of a function, where that is wanted and known.
//
// go/ssa keeps no trace of a "!", and no position for the test of a variable, unless it builds for debugging.
func (p *Program) conditions(fn *ssa.Function) map[int]*ir.Condition {
	pkg := p.homeOf(fn)
	if fn.Syntax() == nil || pkg == nil {
		return nil
	}
	switch {
	case pkg.Debug:
	case p.NamesConditions && slices.Contains(p.Source.Targets, pkg):
		twin := p.twinOf(pkg, fn.Syntax())
		if twin == nil || !slices.EqualFunc(fn.Blocks, twin.Blocks, sameEdges) {
			return nil
		}
		fn = twin
	default:
		return nil
	}
	found, written := map[int]*ir.Condition{}, conditionsIn(fn.Syntax())
	for _, block := range fn.Blocks {
		if c, ok := written.at(block); ok {
			found[block.Index] = &ir.Condition{Position: p.PositionOf(c.pos), Text: contract.Shown(c.text), Negated: c.negated}
		}
	}
	return found
}

func sameEdges(a, b *ssa.BasicBlock) bool {
	return a.Comment == b.Comment && slices.EqualFunc(a.Succs, b.Succs, func(x, y *ssa.BasicBlock) bool { return x.Index == y.Index })
}

// twinOf gives a function as it is built for debugging. That is in a program of its own, so that no verdict changes.
func (p *Program) twinOf(pkg *load.Package, syntax ast.Node) *ssa.Function {
	if p.twins[pkg] == nil {
		program, twins := ssa.NewProgram(p.Source.Fset, ssa.GlobalDebug|ssa.BareInits), map[ast.Node]*ssa.Function{}
		for _, imported := range pkg.Types.Imports() {
			program.CreatePackage(imported, nil, nil, true)
		}
		program.CreatePackage(pkg.Types, pkg.Files, pkg.Info, false).Build()
		var fns []*ssa.Function
		for _, object := range pkg.Info.Defs {
			if declared, ok := object.(*types.Func); ok && program.FuncValue(declared) != nil {
				fns = append(fns, program.FuncValue(declared))
			}
		}
		for i := 0; i < len(fns); i++ {
			twins[fns[i].Syntax()], fns = fns[i], append(fns, fns[i].AnonFuncs...)
		}
		p.twins[pkg] = twins
	}
	return p.twins[pkg][syntax]
}

type condition struct {
	pos     token.Pos
	text    string
	negated bool
}

// writtenConditions are those of some syntax.
type writtenConditions struct {
	negated map[ast.Expr]bool
	// cases are the comparisons that a switch makes, by the positions of their values.
	cases map[token.Pos]string
}

func conditionsIn(syntax ast.Node) writtenConditions {
	w := writtenConditions{map[ast.Expr]bool{}, map[token.Pos]string{}}
	for node := range ast.Preorder(syntax) {
		switch n := node.(type) {
		case *ast.ParenExpr:
			w.negated[n.X] = w.negated[n]
		case *ast.UnaryExpr:
			w.negated[n.X] = n.Op == token.NOT && !w.negated[n]
		case *ast.BinaryExpr:
			if n.Op == token.LAND || n.Op == token.LOR {
				w.negated[n.X], w.negated[n.Y] = w.negated[n], w.negated[n]
			}
		case *ast.SwitchStmt:
			for _, clause := range n.Body.List {
				for _, value := range clause.(*ast.CaseClause).List {
					if n.Tag != nil {
						w.cases[value.Pos()] = operandText(n.Tag) + " == " + operandText(value)
					}
				}
			}
		}
	}
	return w
}

func operandText(e ast.Expr) string {
	if binary, ok := e.(*ast.BinaryExpr); ok && binary.Op.Precedence() <= token.EQL.Precedence() {
		e = &ast.ParenExpr{X: e}
	}
	return types.ExprString(e)
}

// at finds the one that ends a block which is built for debugging.
func (w writtenConditions) at(block *ssa.BasicBlock) (c condition, ok bool) {
	test, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If)
	if !ok || len(block.Instrs) < 2 {
		return c, false
	}
	switch in := block.Instrs[len(block.Instrs)-2].(type) {
	case *ssa.DebugRef:
		return condition{in.Expr.Pos(), types.ExprString(in.Expr), w.negated[in.Expr]}, in.X == test.Cond
	case *ssa.BinOp:
		return condition{pos: in.Pos(), text: w.cases[in.Pos()]}, in == test.Cond && w.cases[in.Pos()] != ""
	case *ssa.Extract:
		if assertion, ok := in.Tuple.(*ssa.TypeAssert); ok && in == test.Cond {
			return condition{pos: assertion.Pos(), text: "case " + types.TypeString(assertion.AssertedType, (*types.Package).Name)}, true
		}
	}
	return c, false
}
