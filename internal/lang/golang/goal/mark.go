package goal

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
)

// name begins the names that Mark adds. The error needs no other, so that no declaration can hide one.
const name = "zcosymgoal"

type insertion struct {
	at   token.Pos
	text string
}

// marker finds the place for the error in one file.
type marker struct {
	*token.File
	line int
}

// Mark puts the error before the first statement that starts on a line. No line moves.
func Mark(path string, source []byte, line int) ([]byte, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, path, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	m := marker{fset.File(file.Pos()), line}
	if line > m.LineCount() {
		return nil, fmt.Errorf("%s has only %d lines", path, m.LineCount())
	}
	var insertions []insertion
	var around ast.Stmt
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		s, ok := n.(ast.Stmt)
		if ok && insertions == nil && m.lineOf(s.Pos()) == line {
			insertions = m.before(s, stack)
		} else if ok && m.lineOf(s.Pos()) < line && line <= m.lineOf(s.End()) {
			around = s
		}
		return insertions == nil
	})
	if insertions == nil {
		return nil, m.noStatement(path, around)
	}
	slices.SortFunc(insertions, func(a, b insertion) int { return cmp.Compare(b.at, a.at) })
	for _, in := range insertions {
		source = slices.Insert(source, m.Offset(in.at), []byte(in.text)...)
	}
	return source, nil
}

// lineOf goes by the file as it is, whatever its line directives say.
func (m marker) lineOf(pos token.Pos) int { return m.PositionFor(pos, false).Line }

func (m marker) noStatement(path string, around ast.Stmt) error {
	switch around.(type) {
	case nil, *ast.BlockStmt, *ast.CaseClause, *ast.CommClause, *ast.LabeledStmt:
		return fmt.Errorf("no statement starts at %s:%d", path, m.line)
	}
	return fmt.Errorf("%s:%d continues a statement; ask for line %d, where that starts", path, m.line, m.lineOf(around.Pos()))
}

func fatal(then string) string { return fmt.Sprintf("{ var %s func(); go %[1]s()%s }; ", name, then) }

// before returns nil if the statement is only a part of another, which starts on an earlier line.
func (m marker) before(s ast.Stmt, stack []ast.Node) []insertion {
	switch s := s.(type) {
	case *ast.CaseClause:
		return []insertion{{s.Colon + 1, fatal("")}}
	case *ast.CommClause:
		return []insertion{{s.Colon + 1, fatal("")}}
	}
	switch parent := stack[len(stack)-1].(type) {
	case *ast.FuncDecl:
		return []insertion{{s.Pos() + 1, fatal("")}}
	case *ast.IfStmt:
		if parent.Else == s {
			return []insertion{{s.Pos(), "{ " + fatal("")}, {s.End(), " }"}}
		}
	case *ast.LabeledStmt:
		return m.before(parent, stack[:len(stack)-1])
	case *ast.CommClause:
		if parent.Comm != s {
			return inList(s, stack)
		}
	case *ast.BlockStmt, *ast.CaseClause:
		return inList(s, stack)
	}
	return nil
}

// inList leaves labels on their statement, for break and continue, and sends each goto to a new label before the error.
func inList(s ast.Stmt, stack []ast.Node) (insertions []insertion) {
	var labels, keepUsed string
	for labelled, ok := s.(*ast.LabeledStmt); ok; labelled, ok = labelled.Stmt.(*ast.LabeledStmt) {
		jumps := gotos(labelled.Label.Name, stack)
		for _, jump := range jumps {
			insertions = append(insertions, insertion{jump.Label.Pos(), name})
		}
		if len(jumps) > 0 {
			labels, keepUsed = labels+name+labelled.Label.Name+": ", keepUsed+"; goto "+labelled.Label.Name
		}
	}
	return append(insertions, insertion{s.Pos(), labels + fatal(keepUsed)})
}

// gotos lists the jumps to a label in the innermost function of the stack.
func gotos(label string, stack []ast.Node) (jumps []*ast.BranchStmt) {
	function := innermost(stack)
	ast.Inspect(function, func(n ast.Node) bool {
		if jump, ok := n.(*ast.BranchStmt); ok && jump.Tok == token.GOTO && jump.Label.Name == label {
			jumps = append(jumps, jump)
		}
		return n == function || !isFunction(n)
	})
	return jumps
}

func isFunction(n ast.Node) bool {
	switch n.(type) {
	case *ast.FuncDecl, *ast.FuncLit:
		return true
	}
	return false
}

// innermost returns nil outside all functions.
func innermost(stack []ast.Node) ast.Node {
	for _, n := range slices.Backward(stack) {
		if isFunction(n) {
			return n
		}
	}
	return nil
}
