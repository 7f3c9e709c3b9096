package contract_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"cosym/internal/lang/golang/contract"
)

// checked returns nil if the source does not compile.
func checked(source string) *contract.Package {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "a.go", source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{},
		Scopes: map[ast.Node]*types.Scope{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	pkg, err := new(types.Config).Check("p", fset, []*ast.File{file}, info)
	if err != nil {
		return nil
	}
	return &contract.Package{Fset: fset, Types: pkg, Info: info, Files: []*ast.File{file}, Sources: [][]byte{[]byte(source)}}
}

func TestOnlyPlainLoopsBecomeQuantifiers(t *testing.T) {
	for loop, want := range map[string]bool{
		"for i := range a { if a[i] < 0 { return false } }":                          true,
		"for _, x := range a { y := x * 2; if reads(a, y) { return true } }":         true,
		"for i := 1; i < len(a)-1; i++ { if a[i] < 0 { n++ } }":                      true,
		"for i := range a { if a[i] < n { n++ } }":                                   false,
		"for i := 0; i < n; i++ { if a[i] < 0 { n++ } }":                             false,
		"for i := 0; i < len(a); i++ { if a[i] < 0 { return false }; i++ }":          false,
		"for i := 0; i < len(a)-i; i++ { if a[i] < 0 { return false } }":             false,
		"for i := 0; i <= n; i++ { if a[i] < 0 { return false } }":                   false,
		"for i := range a { if a[i] < 0 { return false }; if a[i] > 0 { break } }":   false,
		"for _, x := range a { if x < 0 { return false } else { return true } }":     false,
		"for i := range a { if a[i] < n { return false }; n = a[i] }":                false,
		"for i := range a { if writes(a, i) { return false } }":                      false,
		"for n = range a { if a[n] < 0 { return false } }":                           false,
		"for _, r := range \"é\" { if r < 0 { return false } }":                      false,
		"p := &n; for i := range a { if a[i] < *p { n++ } }":                         false,
		"for i := range a { if false := a[i] < 0; false || i > 3 { return false } }": false,
	} {
		set, errs := contract.Read(*checked(`package p
func reads(a []int, i int) bool { return a[0] == i }
func writes(a []int, i int) bool { a[0] = i; return true }
func holds(a []int, n int) bool { ` + loop + `; return n > 0 }
//cosym:requires holds(a, 0)
func F(a []int) {}`))
		source := string(set.Sources["a.go"])
		if got := !strings.Contains(source, loop); errs != nil || got != want || checked(source) == nil {
			t.Errorf("%s: rewritten: %t, want %t; errors: %v\n%s", loop, got, want, errs, source)
		}
	}
}

// A clause is an error in its own line, or becomes code that leaves the rest of the file where it was.
func FuzzClause(f *testing.F) {
	for _, seed := range []string{
		"x > 0 // why", "forall(k, 0, len(a), exists(j, k, x, old(a)[j] == a[k]))", "count(k, 0, old(x), a[k] > 0) == 1",
		"true }; func G() { x", "old(old(x))", "`", "x /* */ > 0", "func() bool { return old(x) > 0 }()", "",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		pkg := checked("package p\n//cosym:ensures " + text + "\nfunc F(a []int, x int) int {\n//cosym:invariant " + text + "\nfor range a {}\nreturn x }\nvar last int\n")
		if pkg == nil || strings.Contains(text, "\n") {
			return
		}
		set, errs := contract.Read(*pkg)
		for _, err := range errs {
			if line := pkg.Fset.Position(err.Pos).Line; line != 2 && line != 4 {
				t.Errorf("%v is in no clause", err)
			}
		}
		if errs != nil {
			return
		}
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "a.go", set.Sources["a.go"], parser.SkipObjectResolution)
		if err != nil {
			return // the loader reports it
		}
		if at := fset.Position(file.Decls[len(file.Decls)-1].Pos()); len(file.Decls) != 3 || at.String() != "a.go:7:1" {
			t.Errorf("%d declarations, the last at %s:\n%s", len(file.Decls), at, set.Sources["a.go"])
		}
		set.Transformed(pkg.Types.Scope().Lookup("F").(*types.Func))
	})
}
