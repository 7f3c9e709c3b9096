package impact

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"slices"
	"strings"
)

// wholePackage stands among names for what any function of a package may depend on.
const wholePackage = "init"

// version is a Go file at some time.
type version struct {
	header  string              // the build constraints, the package clause and the imports that have no name to be used by
	imports []string            // the others
	names   map[string][]string // what is declared or assigned, by the text of its declaration
	order   []string            // the texts of the variables and init functions, which run in this order
}

func parse(source []byte) (v version, ok bool) {
	v.names = map[string][]string{}
	if len(source) == 0 {
		return v, true
	}
	source = bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n"))
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return v, false
	}
	offset := fset.File(file.Package).Offset
	text := func(doc *ast.CommentGroup, n ast.Node) string {
		from := n.Pos()
		if doc != nil {
			from = doc.Pos()
		}
		restOfLine, _, _ := bytes.Cut(source[offset(n.End()):], []byte("\n"))
		return string(source[offset(from) : offset(n.End())+len(restOfLine)])
	}
	for line := range strings.Lines(string(source[:offset(file.Package)])) {
		if strings.HasPrefix(line, "//go:") {
			v.header += line
		}
	}
	for _, spec := range file.Imports {
		if spec.Name != nil && (spec.Name.Name == "_" || spec.Name.Name == ".") {
			v.header += text(nil, spec)
		} else {
			v.imports = append(v.imports, text(nil, spec))
		}
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if v.names[text(decl.Doc, decl)] = append(declared(decl), assigned(decl)...); decl.Recv == nil && decl.Name.Name == "init" {
				v.order = append(v.order, text(decl.Doc, decl))
			}
		case *ast.GenDecl:
			if decl.Tok == token.IMPORT && slices.ContainsFunc(decl.Specs, func(s ast.Spec) bool { return s.(*ast.ImportSpec).Path.Value == `"C"` }) {
				v.header += text(decl.Doc, decl)
			}
			if v.names[text(decl.Doc, decl)] = declared(decl); decl.Tok == token.VAR {
				v.order = append(v.order, text(decl.Doc, decl))
			}
		}
	}
	return v, true
}

// keptIn is the order of the initialisers that another version has too.
func (v version) keptIn(other version) []string {
	return slices.DeleteFunc(slices.Clone(v.order), func(text string) bool { return other.names[text] == nil })
}

// declared lists the names of a declaration. That of a method is "Type.Method".
func declared(decl ast.Decl) (names []string) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv != nil {
			for n := range ast.Preorder(decl.Recv) {
				if id, ok := n.(*ast.Ident); ok && !slices.Contains(decl.Recv.List[0].Names, id) {
					return []string{id.Name + "." + decl.Name.Name}
				}
			}
		}
		return []string{decl.Name.Name}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, id := range spec.Names {
					if names = append(names, id.Name); id.Name == "_" && slices.ContainsFunc(spec.Values, isCall) {
						names = append(names, wholePackage)
					}
				}
			}
		}
	}
	return names
}

// assigned lists the names that a function assigns to. If a write is gone, the new code no longer leads to them.
func assigned(fn *ast.FuncDecl) (names []string) {
	for n := range ast.Preorder(fn) {
		if assignment, ok := n.(*ast.AssignStmt); ok && assignment.Tok == token.ASSIGN {
			for _, target := range assignment.Lhs {
				if id, ok := target.(*ast.Ident); ok && id.Name != "_" {
					names = append(names, id.Name)
				}
			}
		}
	}
	return names
}

// isCall leaves out the conversion (*T)(nil), which only asserts that T implements an interface.
func isCall(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	return ok && ast.Unparen(call.Fun) == call.Fun
}

// changedNames lists what is declared otherwise in a file than in its old text, or in only one of them.
func changedNames(path string, old []byte) (names []string) {
	source, _ := os.ReadFile(path) // it may have been deleted
	before, parsedBefore := parse(old)
	after, parsedAfter := parse(source)
	if !parsedBefore || !parsedAfter || before.header != after.header || !slices.Equal(before.keptIn(after), after.keptIn(before)) {
		names = append(names, wholePackage)
	}
	lacksImportOf := func(v, other version) bool {
		return slices.ContainsFunc(other.imports, func(spec string) bool { return !slices.Contains(v.imports, spec) })
	}
	// If one import has replaced another, the same text may mean something else.
	reimported := lacksImportOf(before, after) && lacksImportOf(after, before)
	for _, pair := range [][2]version{{before, after}, {after, before}} {
		for text, declared := range pair[0].names {
			if _, same := pair[1].names[text]; !same || reimported {
				names = append(names, declared...)
			}
		}
	}
	return names
}
