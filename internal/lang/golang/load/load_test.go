package load_test

import (
	"go/build"
	"go/types"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/load/loadtest"
)

const goMod = "-- go.mod --\nmodule m\n\ngo 1.22\n"

const hello = goMod + `
-- main.go --
package main

import "fmt"

func main() { fmt.Println("hello") }
`

func TestBodiesAreLazyOrStripped(t *testing.T) {
	p := loadtest.Load(t, loadtest.Write(t, hello), "main.go")
	fmtPkg, osPkg := p.Lookup("fmt"), p.Lookup("os")
	if target := p.Targets[0]; target.Standard || !slices.Contains(target.Imports, fmtPkg) {
		t.Errorf("target = %+v", target)
	}
	if !fmtPkg.Standard || fmtPkg.Stripped || !osPkg.Stripped || p.PackageOf(osPkg.Types) != osPkg {
		t.Errorf("fmt = %+v\nos = %+v", fmtPkg, osPkg)
	}
	if fmtPkg.SSA.Func("Println").Blocks != nil {
		t.Error("fmt was built before it was needed")
	}
	p.SSA.Build()
	if fmtPkg.SSA.Func("Println").Blocks == nil || osPkg.SSA.Func("Open").Blocks != nil {
		t.Error("want a body for fmt.Println and none for os.Open")
	}
	if got := osPkg.SSA.Var("Stdout").Type().String(); got != "**os.File" {
		t.Errorf("&os.Stdout has type %s", got)
	}
}

func TestStrippingKeepsTheInterface(t *testing.T) {
	paths := []string{"os", "reflect", "runtime", "syscall"}
	stripped := loadtest.Load(t, loadtest.Write(t, hello), ".")
	for _, whole := range loadtest.Load(t, "", paths...).Targets {
		if diff := cmp.Diff(exported(whole), exported(stripped.Lookup(whole.Path))); diff != "" {
			t.Errorf("%s (-whole +stripped):\n%s", whole.Path, diff)
		}
	}
}

func exported(pkg *load.Package) (api []string) {
	for _, name := range pkg.Types.Scope().Names() {
		if obj := pkg.Types.Scope().Lookup(name); obj.Exported() {
			api = append(api, obj.String(), types.NewMethodSet(types.NewPointer(obj.Type())).String())
		}
	}
	return api
}

func TestBrokenTargetsSpareTheRest(t *testing.T) {
	dir := loadtest.Write(t, goMod+`
-- good/a.go --
package good
-- onlytests/a_test.go --
package onlytests
-- typo/a.go --
package typo

func F() int { return x }
-- syntax/a.go --
package syntax

var x = )
-- user/a.go --
package user

import _ "m/typo"
-- missing/a.go --
package missing

import _ "m/nowhere"
-- good/internal/x/a.go --
package x
-- nosy/a.go --
package nosy

import _ "m/good/internal/x"
-- cycle/a.go --
package cycle

import _ "m/cycle"
`)
	p, err := load.Load(t.Context(), load.Options{Dir: dir, Patterns: []string{"./..."}})
	if err != nil {
		t.Fatal(err)
	}
	if len(p.Targets) != 2 || p.Targets[0].Path != "m/good" || p.Targets[0].ModuleDir != dir {
		t.Errorf("targets = %+v", p.Targets)
	}
	want := map[string]string{
		"m/cycle":   "import cycle not allowed",
		"m/missing": "a.go:3:8: package m/nowhere is not in std",
		"m/nosy":    "use of internal package",
		"m/syntax":  "a.go:3:9: syntax error",
		"m/typo":    "a.go:3:23: undefined: x",
		"m/user":    "depends on m/typo, which does not compile\ntypo",
	}
	if len(p.Broken) != len(want) {
		t.Errorf("broken = %q", p.Broken)
	}
	for _, problem := range p.Broken {
		if got := strings.Join(problem.Messages, "\n"); !strings.Contains(got, want[problem.Package]) {
			t.Errorf("%s: got %q, want %q in it", problem.Package, got, want[problem.Package])
		}
	}
}

func TestNothingToLoad(t *testing.T) {
	for _, c := range []struct{ name, archive, pattern, want string }{
		{"no module", "-- a.go --\npackage a\n", "./...", "main module"},
		{"no module for dot", "-- a.go --\npackage a\n", ".", "go.mod file not found"},
		{"no packages", goMod, "./...", "no Go packages match ./..."},
		{"no directory", goMod, "./nowhere", "directory not found"},
		{"no file", goMod, "nowhere.go", "nowhere.go"},
		{"bad go.mod", "-- go.mod --\nmodul m\n", "./...", "unknown directive"},
	} {
		_, err := load.Load(t.Context(), load.Options{Dir: loadtest.Write(t, c.archive), Patterns: []string{c.pattern}})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q in it", c.name, err, c.want)
		}
	}
	t.Setenv("PATH", "")
	if _, err := load.Load(t.Context(), load.Options{}); err == nil || !strings.Contains(err.Error(), "install Go") {
		t.Errorf("no go command: got %v", err)
	}
}

func TestVersionsAndSizes(t *testing.T) {
	t.Setenv("GOOS", "linux")
	t.Setenv("GOARCH", "386")
	p := loadtest.Load(t, loadtest.Write(t, `
-- go.mod --
module m

go 1.21
-- a.go --
package a

import _ "m/dep"
-- dep/new.go --
//go:build go1.22

package dep
-- dep/old.go --
package dep
`), ".")
	dep := p.Lookup("m/dep")
	for i, want := range []string{"go1.22", "go1.21"} {
		if got := dep.Info.FileVersions[dep.Files[i]]; got != want {
			t.Errorf("%s has version %s, want %s", dep.GoFiles[i], got, want)
		}
	}
	if size := p.Sizes.Sizeof(types.Typ[types.Int]); p.GOARCH != "386" || size != 4 {
		t.Errorf("int has %d bytes on %s", size, p.GOARCH)
	}
}

func TestCgo(t *testing.T) {
	if !build.Default.CgoEnabled || testing.Short() {
		t.Skip("needs cgo")
	}
	p, err := load.Load(t.Context(), load.Options{Dir: loadtest.Write(t, goMod+`
-- a.go --
package a

// static int twice(int x) { return 2*x; }
import "C"

func Twice(x int) int { return int(C.twice(C.int(x))) }
`)})
	if err != nil && strings.Contains(err.Error(), "build constraints exclude") {
		t.Skip("needs a C compiler")
	}
	if err != nil || len(p.Targets) != 1 {
		t.Fatalf("got %+v, %v", p, err)
	}
	pkg := p.Targets[0]
	pkg.SSA.Build()
	if at := p.Fset.Position(pkg.SSA.Func("Twice").Pos()); !pkg.Cgo || at.Filename != pkg.GoFiles[0] || at.Line != 6 {
		t.Errorf("Cgo = %v, Twice is at %s", pkg.Cgo, at)
	}
}

func TestModels(t *testing.T) {
	models := fstest.MapFS{
		"bits.go":      {Data: []byte("package models\nimport (\"math/bits\"; _ \"unsafe\")\nfunc Len() int { return bits.Len(1) }")},
		"json.go":      {Data: []byte("package models\nimport \"encoding/json\"\nvar Valid = json.Valid")},
		"bits_test.go": {Data: []byte("not Go")},
	}
	o := load.Options{Patterns: []string{"math/bits"}, Models: models}
	p, err := load.Load(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	if got := p.Models.Types.Scope().Names(); !slices.Equal(got, []string{"Len"}) {
		t.Errorf("models declare %v", got)
	}
	models["bad.go"] = &fstest.MapFile{Data: []byte("package models\nvar _ = x")}
	if _, err := load.Load(t.Context(), o); err == nil || !strings.Contains(err.Error(), "bad.go:2:9: undefined: x") {
		t.Errorf("got %v", err)
	}
}

const ring = goMod + `
-- a.go --
package a

import _ "math/bits"

type ring[T any] struct{ items []T }

func (r *ring[T]) at(i int) T { return r.items[i] }

type sealed interface{ at(int) int }

var count, bits int

func input() {}
`

const ringSnippet = `package a

import "math/bits"

func input() int {
	var s sealed = &ring[int]{items: []int{count}}
	return s.at(bits.Len(0))
}`

func TestSnippet(t *testing.T) {
	p := loadtest.Load(t, loadtest.Write(t, ring), ".")
	target := p.Targets[0]
	before := target.Types.Scope().String()
	for range 2 {
		s, err := p.Snippet(target, ringSnippet)
		if err != nil {
			t.Fatal(err)
		}
		if s.SSA.Func("input").Blocks == nil || p.PackageOf(s.Types) != s {
			t.Error("the snippet is not built and registered")
		}
	}
	if target.Types.Scope().String() != before || p.SSA.ImportedPackage("m") != target.SSA {
		t.Error("the target changed")
	}
	if _, err := p.Snippet(target, "package a\nvar _ string = count"); err == nil {
		t.Error("a type error went unnoticed")
	}
}

func BenchmarkLoad(b *testing.B) {
	dir := loadtest.Write(b, hello)
	for _, pattern := range []string{"main.go", "encoding/hex", "unicode/utf8", "net/http"} {
		b.Run(pattern, func(b *testing.B) {
			for b.Loop() {
				loadtest.Load(b, dir, pattern)
			}
		})
	}
}

func BenchmarkSnippet(b *testing.B) {
	p := loadtest.Load(b, loadtest.Write(b, ring), ".")
	for b.Loop() {
		if _, err := p.Snippet(p.Targets[0], ringSnippet); err != nil {
			b.Fatal(err)
		}
	}
}
