package mutants

import (
	"go/ast"
	"go/parser"
	"go/token"
)

// bitMisses are nearMisses for the operators that the checks of proofs leave alone.
var bitMisses = map[string][]string{"&": {"|"}, "|": {"&"}, "^": {"&"}, "<<": {">>"}, ">>": {"<<"}, "|=": {"&="}, "<<=": {">>="}, ">>=": {"<<="}}

// Simple lists the ways to change one operator, or one number or character by one, in the functions of a file. Some do not compile.
func Simple(source string) (mutants []func() string, err error) {
	tree, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	replace := func(at token.Pos, old string, texts ...string) {
		for _, text := range texts {
			offset := int(at - tree.FileStart)
			mutants = append(mutants, func() string { return source[:offset] + text + source[offset+len(old):] })
		}
	}
	operator := func(at token.Pos, op token.Token) {
		replace(at, op.String(), nearMisses[op.String()]...)
		replace(at, op.String(), bitMisses[op.String()]...)
	}
	for _, decl := range tree.Decls {
		if _, ok := decl.(*ast.FuncDecl); !ok {
			continue
		}
		for node := range ast.Preorder(decl) {
			switch node := node.(type) {
			case *ast.BinaryExpr:
				operator(node.OpPos, node.Op)
			case *ast.IncDecStmt:
				operator(node.TokPos, node.Tok)
			case *ast.AssignStmt:
				operator(node.TokPos, node.Tok)
			case *ast.BasicLit:
				if node.Kind != token.STRING {
					replace(node.Pos(), node.Value, "("+node.Value+" + 1)", "("+node.Value+" - 1)")
				}
			}
		}
	}
	return mutants, nil
}
