package mutants

import (
	"go/ast"
	"go/token"
)

// nearMisses are what an operator may be mistaken for.
var nearMisses = map[string][]string{
	"<": {"<=", ">"}, "<=": {"<", ">="}, ">": {">=", "<"}, ">=": {">", "<="}, "==": {"!="}, "!=": {"=="},
	"+": {"-"}, "-": {"+"}, "*": {"+"}, "/": {"*"}, "%": {"/"}, "&&": {"||"}, "||": {"&&"},
	"++": {"--"}, "--": {"++"}, "+=": {"-="}, "-=": {"+="},
}

// mistaken replaces the operator of a node, if it has one.
func mistaken(node ast.Node, misses map[string][]string) (edits []edit) {
	var at token.Pos
	var op token.Token
	switch node := node.(type) {
	case *ast.BinaryExpr:
		at, op = node.OpPos, node.Op
	case *ast.IncDecStmt:
		at, op = node.TokPos, node.Tok
	case *ast.AssignStmt:
		at, op = node.TokPos, node.Tok
	}
	for _, other := range misses[op.String()] {
		edits = append(edits, edit{at, at + token.Pos(len(op.String())), other})
	}
	return edits
}

// mutations lists small changes to operators, bounds, guards and assignments. Some do not compile.
func (f *file) mutations() (all []edit) {
	surround := func(node ast.Node, before string, afters ...string) {
		for _, after := range afters {
			all = append(all, edit{node.Pos(), node.End(), before + f.slice(node.Pos(), node.End()) + after})
		}
	}
	for node := range ast.Preorder(f.tree) {
		all = append(all, mistaken(node, nearMisses)...)
		switch node := node.(type) {
		case *ast.AssignStmt:
			surround(node, "if false { ", " }")
		case *ast.BasicLit:
			surround(node, "(", " + 1)", " - 1)")
		case *ast.CallExpr:
			if name, ok := node.Fun.(*ast.Ident); ok && name.Name == "len" {
				surround(node, "(", " + 1)", " - 1)")
			}
		case *ast.IfStmt:
			surround(node.Cond, "(", ") && false", ") || true")
		}
	}
	return all
}

// metered is the file with a call of tick on every cycle, as a mutant may never end.
func (f *file) metered() string {
	var ticks []edit
	for node := range ast.Preorder(f.tree) {
		switch node := node.(type) {
		case *ast.BlockStmt:
			if len(node.List) == 0 || !isClause(node.List[0]) {
				ticks = append(ticks, edit{node.Lbrace + 1, node.Lbrace + 1, "tick();"})
			}
		case *ast.BranchStmt:
			ticks = append(ticks, edit{node.Pos(), node.Pos(), "tick();"})
		}
	}
	return f.edited(f.tree, ticks...)
}

func isClause(s ast.Stmt) bool {
	switch s.(type) {
	case *ast.CaseClause, *ast.CommClause:
		return true
	}
	return false
}
