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
	for _, decl := range tree.Decls {
		if _, ok := decl.(*ast.FuncDecl); !ok {
			continue
		}
		for node := range ast.Preorder(decl) {
			edits := append(mistaken(node, nearMisses), mistaken(node, bitMisses)...)
			if number, ok := node.(*ast.BasicLit); ok && number.Kind != token.STRING {
				edits = []edit{{node.Pos(), node.End(), "(" + number.Value + " + 1)"}, {node.Pos(), node.End(), "(" + number.Value + " - 1)"}}
			}
			for _, e := range edits {
				mutants = append(mutants, func() string { return source[:e.from-tree.FileStart] + e.text + source[e.to-tree.FileStart:] })
			}
		}
	}
	return mutants, nil
}
