package golang

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"

	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/lang/golang/input"
	"cosym/internal/lang/golang/models"
	"cosym/internal/lang/golang/scenario"
	"cosym/internal/lang/golang/testfile"
	"cosym/internal/verdict"
)

// writeRegressions gives each bug a file of its own, which stays when the bug is gone.
func (t *tester) writeRegressions(bugs map[string][]verdict.Finding, tests *lang.Tests) {
	written := map[ir.Position]bool{}
	for _, d := range t.declarations(false) {
		for _, bug := range bugs[d.fn.String()] {
			if written[bug.Position] {
				continue
			}
			file, err := t.regression(d, bug)
			if err != nil {
				tests.Problems = append(tests.Problems, fmt.Sprintf("no test for the bug at %s: %v", bug.Position.Short(), err))
				continue
			}
			written[bug.Position], tests.Files = true, append(tests.Files, file)
		}
	}
}

func (t *tester) regression(d declaration, bug verdict.Finding) (file lang.TestFile, err error) {
	if bug.Kind.IsBreach() {
		return file, fmt.Errorf("go test does not check contracts; the input is %s", bug.Call)
	} else if d.syntax.Recv == nil && d.fn.Name() == "main" {
		return file, fmt.Errorf("a test cannot run main; the input is %s", bug.Call)
	} else if strings.Contains(bug.Recipe, models.SampleFunc) {
		return file, fmt.Errorf("it needs a package that is not loaded; the input is %s", bug.Call)
	}
	// The name has nothing that moves when lines do, so that a later run knows the file.
	id := fmt.Sprintf("%06x", ir.Hash([]byte(bug.Call))&0xffffff)
	about := fmt.Sprintf("This input made %s fail in %s: %s", d.testName(), filepath.Base(bug.Position.File), bug.Message)
	name := strings.ReplaceAll(d.testName(), ".", "_")
	file = lang.TestFile{Name: "cosym_bug_" + strings.ToLower(name) + "_x" + id + "_test.go", Bug: &bug}
	// Only compiling the input tells whether an importer can write it.
	for _, inside := range []bool{t.names.Inside, true} {
		names := t.testNames(inside)
		var decls, body, trial string
		if decls, body, err = t.respell(bug, names); err != nil {
			break
		} else if trial, err = names.File(decls + "\nfunc _() { " + body + " }"); err == nil {
			_, err = t.snippetOf(trial, inside)
		}
		if err == nil {
			// The user may have moved the test, and a second of its name would not compile.
			file.Name = cmp.Or(t.declaredBeside(inside)["TestBug_"+name+"_"+id], file.Name)
			file.Content, err = testfile.Regression(names, "Bug_"+name+"_"+id, about, decls, body)
			file.Content = append([]byte(testfile.Constraint(t.program.source, t.pkg, []string{t.program.lowered.PositionOf(d.syntax.Pos()).File})), file.Content...)
			break
		}
	}
	return file, err
}

// respell gives the input of a bug with the names that a test has for packages. As it is shown, it does not tell two of one name apart.
func (t *tester) respell(bug verdict.Finding, names *scenario.Names) (decls, body string, err error) {
	source, compiled := strings.CutPrefix(bug.Recipe, aboutInput.question(""))
	if !compiled {
		split := strings.LastIndex(bug.Call, "\n") + 1
		return bug.Call[:split], bug.Call[split:], nil
	}
	snippet, err := t.snippetOf(source, true)
	if err != nil {
		return "", "", err
	}
	text := func(node ast.Node) (spelled string) {
		from := node.Pos()
		copyUpTo := func(to token.Pos) { spelled += source[from-snippet.Files[0].FileStart : to-snippet.Files[0].FileStart] }
		for part := range ast.Preorder(node) {
			id, _ := part.(*ast.Ident)
			if imported, ok := snippet.Info.Uses[id].(*types.PkgName); ok {
				copyUpTo(id.Pos())
				spelled, from = spelled+names.Of(imported.Imported()), id.End()
			} else if id != nil && !names.Inside && snippet.Info.Uses[id] != nil && snippet.Info.Uses[id] == t.pkg.Types.Scope().Lookup(id.Name) {
				copyUpTo(id.Pos())
				spelled, from = spelled+names.Of(t.pkg.Types)+".", id.Pos()
			}
		}
		copyUpTo(node.End())
		return spelled
	}
	for _, decl := range snippet.Files[0].Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Name.Name == input.FuncName {
			body = text(fn.Body)
			body = strings.TrimSpace(body[1 : len(body)-1])
		} else if group, ok := decl.(*ast.GenDecl); !ok || group.Tok != token.IMPORT {
			decls += text(decl) + "\n"
		}
	}
	return decls, body, nil
}
