package native

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// Generated names begin with "zcosym", which no package is likely to use.
const (
	caseVariable = "COSYM_CASE"
	caseFunction = "Zcosymcase"
	caseFile     = "zcosymcase"
	mainFile     = "zcosymmain.go"
	mainDir      = "zcosymrun"

	// The marks, on standard error, set the runtime's report apart from what an
	// initialiser or the case itself prints.
	startMark = "\x00cosym: start\n"
	endMark   = "\x00cosym: end\n"
)

// There is no underscore before the number, for "_386" would be a build constraint.
func caseFileName(i int) string { return fmt.Sprintf("%s%d.go", caseFile, i) }

// caseSource returns the file of case i, or a syntax error in it.
func caseSource(header string, i int, s Source) (string, error) {
	code := fmt.Sprintf("%s\n\nfunc %s%d() {\n%s\n}\n", s.Decls, caseFunction, i, s.Body)
	file, err := parser.ParseFile(token.NewFileSet(), caseFileName(i), header+code, parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	used := map[string]bool{"": true, "_": true, ".": true}
	for n := range ast.Preorder(file) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if id, ok := selector.X.(*ast.Ident); ok {
				used[id.Name] = true
			}
		}
	}
	var imports strings.Builder
	for _, path := range slices.Sorted(maps.Keys(s.Imports)) {
		if name := s.Imports[path]; used[name] {
			fmt.Fprintf(&imports, "import %s %q\n", name, path)
		}
	}
	return header + imports.String() + code, nil
}

// The harness imports only syscall, which keeps linking short. It may be part of
// the user's package, where even print and os can mean something else. Its second
// call returns at once, so that a case can call the main function that called it.
const harnessFormat = `package main

import zcosymsys "syscall"
%s
var zcosymstarted bool

func zcosymrun() {
	if zcosymstarted {
		return
	}
	zcosymstarted = true
	zcosymsys.Write(zcosymsys.Stderr, []byte(%q))
	defer zcosymsys.Write(zcosymsys.Stderr, []byte(%q))
	switch id, _ := zcosymsys.Getenv(%q); id {
%s	}
	zcosymsys.Exit(0)
}
`

// harnessSource returns the file that picks a case. from is the package that holds
// the cases, or "" for its own.
func harnessSource(cases []int, from string, withMain bool) string {
	var imports, qualifier string
	if from != "" {
		imports, qualifier = fmt.Sprintf("import zcosymtarget %q\n", from), "zcosymtarget."
		if len(cases) == 0 {
			imports = fmt.Sprintf("import _ %q\n", from)
		}
	}
	var arms strings.Builder
	for _, i := range cases {
		fmt.Fprintf(&arms, "\tcase \"%d\":\n\t\t%s%s%d()\n", i, qualifier, caseFunction, i)
	}
	source := fmt.Sprintf(harnessFormat, imports, startMark, endMark, caseVariable, arms.String())
	if withMain {
		source += "\nfunc main() { zcosymrun() }\n"
	}
	return source
}

// divert makes src a file of package main whose main function, if it has one,
// enters the harness first. Line numbers stay as they are.
func divert(name string, src []byte) (diverted string, hasMain bool, err error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, src, parser.SkipObjectResolution)
	if err != nil {
		return "", false, err
	}
	offset := fset.File(file.Pos()).Offset
	diverted = string(src)
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && fn.Name.Name == "main" && fn.Body != nil {
			at := offset(fn.Body.Lbrace) + 1
			diverted, hasMain = diverted[:at]+"zcosymrun();"+diverted[at:], true
		}
	}
	return diverted[:offset(file.Name.Pos())] + "main" + diverted[offset(file.Name.End()):], hasMain, nil
}
