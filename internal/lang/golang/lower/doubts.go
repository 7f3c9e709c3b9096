package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"cosym/internal/lang/golang/query"

	"golang.org/x/tools/go/ssa"
)

// This file knows the operands whose turn cannot be told from the source. Where one reads memory before a call, nothing is proved.

// doubts reports whether an instruction that waits for an event is a read of a doubted operand that stands before that event.
func (s postponements) doubts(in ssa.Instruction, event token.Pos) bool {
	load, isUnary := in.(*ssa.UnOp)
	if _, looksUp := in.(*ssa.Lookup); !looksUp && (!isUnary || load.Op != token.MUL) {
		return false
	}
	for e := range s.doubted {
		if at := readPosition(in); e.Pos() <= at && at < e.End() && e.End() <= event {
			return true
		}
	}
	return false
}

// isOpen reports whether the size of a type may depend on type arguments.
func (s postponements) isOpen(t types.Type) bool {
	return s.declaration.TypeParams().Len() > 0 && query.IsOpen(t)
}

// doubt notes an operand that is copied early only if its type is of some sizes.
func (s postponements) doubt(e ast.Expr) {
	if !s.info.Types[e].Addressable() {
		s.doubted[e] = true
	}
}

// noteReceiver doubts the x of x.M(f()) if f may assign to it. The optimiser reads a local interface early if it knows the type in it.
func (s postponements) noteReceiver(call *ast.CallExpr) {
	method, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if method == nil || s.declaration.Syntax() == nil || !slices.ContainsFunc(call.Args, s.hasCall) {
		return
	}
	name, _ := ast.Unparen(method.X).(*ast.Ident)
	if v, ok := s.info.Uses[name].(*types.Var); ok && v.Kind() != types.PackageVar && types.IsInterface(v.Type()) && s.closureAssigns(v) {
		s.doubted[name] = true
	}
}

func (s postponements) closureAssigns(v *types.Var) (assigns bool) {
	isVariable := func(e ast.Expr) bool {
		name, _ := ast.Unparen(e).(*ast.Ident)
		return s.info.Uses[name] == v
	}
	ast.PreorderStack(s.declaration.Syntax(), nil, func(node ast.Node, around []ast.Node) bool {
		if assignment, ok := node.(*ast.AssignStmt); ok && slices.ContainsFunc(assignment.Lhs, isVariable) {
			assigns = assigns || slices.ContainsFunc(around, func(outer ast.Node) bool { return v.Pos() < outer.Pos() && s.isClosure(outer) })
		}
		return !assigns
	})
	return assigns
}

func (s postponements) isClosure(node ast.Node) (is bool) {
	if loop, ok := node.(*ast.RangeStmt); ok {
		_, is = s.info.TypeOf(loop.X).Underlying().(*types.Signature)
	} else {
		_, is = node.(*ast.FuncLit)
	}
	return is
}
