package contract

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"
)

// Kind is the word of a directive, or says what else a generated function is.
type Kind string

// The kinds.
const (
	Requires  Kind = "requires"
	Ensures   Kind = "ensures"
	Invariant Kind = "invariant"
	Assert    Kind = "assert"
	Assume    Kind = "assume"
	ForAll    Kind = "forall"
	Count     Kind = "count"
	// Body is the code of a function, without the postconditions that are checked around it.
	Body Kind = "body"
)

var clauseKinds = []Kind{Requires, Ensures, Invariant, Assert, Assume}

// otherDirectives are read elsewhere: by the reports, and in package models.
var otherDirectives = []string{"ignore", "model", "concrete", "contract", "link", "unroll", "promise", "outside"}

const directive = "//cosym:"

// Mentioned reports whether a file may have contracts.
func Mentioned(source []byte) bool { return bytes.Contains(source, []byte("cosym:")) }

// Clause is one directive, or a part of the code that is generated for some.
type Clause struct {
	Kind     Kind
	Text     string
	Position token.Position

	at token.Pos // of Text
}

// Package is a package as it was written, without errors.
type Package struct {
	Fset  *token.FileSet
	Types *types.Package
	Info  *types.Info
	Files []*ast.File
	// Sources has the text of each file. Those that Mentioned accepts must have been parsed with their comments.
	Sources [][]byte
}

// Set is the contracts of a package.
type Set struct {
	// Sources has the new text of the files that have contracts, by path.
	Sources map[string][]byte

	pkg       Package
	functions map[types.Object]*function
	written   []*Clause
	numbered  []*Clause
	generated map[ast.Node]*Clause
	copies    []token.Pos
	errors    []types.Error
}

// function is a declaration, and the clauses on and in it.
type function struct {
	*ast.FuncDecl
	file              *file
	requires, ensures []*Clause
	statements        []*Clause
	loops             []*loop
}

type loop struct {
	ast.Stmt
	invariants []*Clause
}

// Read finds the contracts, and those of their mistakes that need no type checker.
func Read(pkg Package) (*Set, []types.Error) {
	s := &Set{Sources: map[string][]byte{}, pkg: pkg, functions: map[types.Object]*function{}}
	var files []*file
	for i, syntax := range pkg.Files {
		f := &file{Set: s, syntax: syntax, lines: pkg.Fset.File(syntax.Package), source: pkg.Sources[i]}
		files = append(files, f)
		for _, decl := range syntax.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
				s.functions[pkg.Info.Defs[decl.Name]] = &function{FuncDecl: decl, file: f}
			}
		}
		for _, group := range syntax.Comments {
			for _, comment := range group.List {
				f.read(comment, group)
			}
		}
	}
	predicates := s.predicates()
	for _, f := range files {
		f.rewrite(predicates)
	}
	return s, s.errors
}

func (s *Set) errorf(at token.Pos, format string, args ...any) {
	s.errors = append(s.errors, types.Error{Fset: s.pkg.Fset, Pos: at, Msg: fmt.Sprintf(format, args...)})
}

func (f *file) read(comment *ast.Comment, group *ast.CommentGroup) {
	rest, found := strings.CutPrefix(strings.TrimLeft(comment.Text[2:], " \t"), directive[2:])
	verb := rest[:strings.IndexFunc(rest+" ", func(r rune) bool { return !unicode.IsLetter(r) })]
	text, exact := strings.TrimLeft(rest[len(verb):], " \t"), strings.HasPrefix(comment.Text, directive)
	switch isClause := slices.Contains(clauseKinds, Kind(verb)); {
	case !found || slices.Contains(otherDirectives, verb) || !exact && !isClause:
	case !exact:
		// A comment that only shows a directive is indented by a tab. Any other would look checked, and not be.
		if !strings.HasPrefix(comment.Text, "//\t") {
			f.errorf(comment.Pos(), "this is no contract unless it starts with exactly %s%s", directive, verb)
		}
	case !isClause:
		f.errorf(comment.Pos(), "unknown directive %s%s; a contract is requires, ensures, invariant, assert or assume", directive, verb)
	default:
		at := comment.Pos() + token.Pos(len(comment.Text)-len(text))
		c := &Clause{Kind: Kind(verb), Text: strings.TrimSpace(text), Position: f.pkg.Fset.Position(comment.Pos()), at: at}
		f.written = append(f.written, c)
		f.place(c, comment, group)
	}
}

// place files a clause under the function, and the loop, that it belongs to.
func (f *file) place(c *Clause, comment *ast.Comment, group *ast.CommentGroup) {
	var fn *function
	if i := f.declarationAt(comment.Pos()); i >= 0 {
		fn = f.functionOf(f.syntax.Decls[i])
	}
	if c.Kind == Requires || c.Kind == Ensures {
		if fn == nil || fn.Doc != group {
			f.errorf(comment.Pos(), "%s must be in the comment directly above a function declaration that has a body", c.Kind)
		} else if c.Kind == Requires {
			fn.requires = append(fn.requires, c)
		} else {
			fn.ensures = append(fn.ensures, c)
		}
		return
	}
	var next ast.Stmt
	var among bool
	if fn != nil {
		next, among = statementAfter(fn.Body, comment.Pos())
	}
	switch {
	case c.Kind != Invariant && among:
		fn.statements = append(fn.statements, c)
	case c.Kind != Invariant:
		f.errorf(comment.Pos(), "%s must be where a statement could be, in a function declaration", c.Kind)
	case bodyOf(unlabelled(next)) == nil:
		f.errorf(comment.Pos(), "invariant must be directly above a for statement, in a function declaration")
	default:
		if n := len(fn.loops); n == 0 || fn.loops[n-1].Stmt != unlabelled(next) {
			fn.loops = append(fn.loops, &loop{Stmt: unlabelled(next)})
		}
		l := fn.loops[len(fn.loops)-1]
		l.invariants = append(l.invariants, c)
	}
}

func (f *file) functionOf(decl ast.Decl) *function {
	if syntax, ok := decl.(*ast.FuncDecl); ok {
		return f.functions[f.pkg.Info.Defs[syntax.Name]]
	}
	return nil
}

// declarationAt is the index of the one around or after a position, or -1.
func (f *file) declarationAt(at token.Pos) int {
	return slices.IndexFunc(f.syntax.Decls, func(d ast.Decl) bool { return at < d.End() })
}

// statementAfter finds the statement that follows a position, and tells whether another could be put there.
func statementAfter(root ast.Node, at token.Pos) (next ast.Stmt, among bool) {
	ast.PreorderStack(root, nil, func(n ast.Node, stack []ast.Node) bool {
		if at < n.Pos() || n.End() <= at {
			return false
		}
		var list []ast.Stmt
		switch among = false; n := n.(type) {
		case *ast.LabeledStmt:
			list = []ast.Stmt{n.Stmt}
		case *ast.BlockStmt:
			list, among = n.List, len(stack) == 0 || !hasCases(stack[len(stack)-1])
		case *ast.CaseClause:
			list, among = n.Body, n.Colon < at
		case *ast.CommClause:
			list, among = n.Body, n.Colon < at
		}
		if len(stack) > 0 && hasCases(stack[len(stack)-1]) && len(list) > 0 {
			among = list[0].Pos() < at // at the end of a case
		}
		if next = nil; len(list) > 0 && at < list[len(list)-1].Pos() {
			next = list[slices.IndexFunc(list, func(s ast.Stmt) bool { return at < s.Pos() })]
		}
		return true
	})
	return next, among
}

func hasCases(n ast.Node) bool {
	switch n.(type) {
	case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		return true
	}
	return false
}

func unlabelled(s ast.Stmt) ast.Stmt {
	if labelled, ok := s.(*ast.LabeledStmt); ok {
		return unlabelled(labelled.Stmt)
	}
	return s
}

// bodyOf is nil for what is no loop.
func bodyOf(n ast.Node) *ast.BlockStmt {
	switch n := n.(type) {
	case *ast.ForStmt:
		return n.Body
	case *ast.RangeStmt:
		return n.Body
	}
	return nil
}
