package models

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// tried lists the promises, each with the function that has its terms if those can be run natively.
func tried(t *testing.T) map[Promise]string {
	names, _ := fs.Glob(Source, "*.go")
	promises := map[Promise]string{}
	for _, name := range names {
		source, _ := Source.ReadFile(name)
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		terms := map[*ast.CommentGroup]string{}
		for _, decl := range file.Decls {
			// Terms that make up results, or have effects, are for the engine alone.
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Type.Results.NumFields() <= 1 &&
				!regexp.MustCompile(`\b(any[A-Z]|inner|known|forgetPrivate|isCompiled|testRunes|decodes|encodesPlainly|instant|loggerPrints)`).Match(source[fn.Pos()-1:fn.End()-1]) {
				terms[fn.Doc] = fn.Name.Name
			}
		}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				for _, promise := range Promised(comment.Text) {
					promises[promise] = terms[group]
				}
			}
		}
	}
	return promises
}

// TestPromises writes a table of the real functions, which only the compiler can find by name, and runs testdata/keep_test.go on it.
func TestPromises(t *testing.T) {
	qualified := regexp.MustCompile(`^(\(\*?)?([\w/]+)\.(\w+\)\.)?(\w+)$`)
	imports, table := map[string]string{}, ""
	for promise, terms := range tried(t) {
		parts := qualified.FindStringSubmatch(promise.Name)
		if parts == nil {
			t.Fatalf("%q is no name of a function", promise.Name)
		} else if !token.IsExported(parts[4]) {
			continue
		}
		imports[parts[2]] = "p_" + strings.ReplaceAll(parts[2], "/", "_")
		if terms == "" {
			terms = "nil"
		}
		table += fmt.Sprintf("{%#v, %s, %s},\n", promise, parts[1]+imports[parts[2]]+"."+parts[3]+parts[4], terms)
	}
	source := "package models\n"
	for _, path := range slices.Sorted(maps.Keys(imports)) {
		source += fmt.Sprintf("import %s %q\n", imports[path], path)
	}
	source += "var promised = []promisedFunc{\n" + strings.ReplaceAll(table, "models.Promise", "Promise") + "}\n"

	dir := t.TempDir()
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": {
		"table_test.go": filepath.Join(dir, "table.go"), "keep_test.go": filepath.Join("testdata", "keep_test.go"),
	}})
	for name, content := range map[string][]byte{"table.go": []byte(source), "overlay.json": overlay} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-count=1", "-overlay", filepath.Join(dir, "overlay.json"), "-run", "TestKept", ".")
	if out, err := run.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
