package native

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/load/loadtest"
)

const (
	goMod     = "-- go.mod --\nmodule m\n\ngo 1.22\n"
	functions = "\nfunc At(i int) int { return at(i) }\nfunc at(i int) int { return make([]int, 3)[i] }\n"
	library   = "package lib\n" + functions
	badIndex  = "runtime error: index out of range [3] with length 3"
)

func inside(body string, imports ...string) Case {
	s := Source{Body: body, Imports: make(map[string]string)}
	for _, path := range imports {
		s.Imports[path] = filepath.Base(path)
	}
	return Case{Inside: s}
}

func outside(path, body string) Case {
	return Case{Outside: &Source{Imports: map[string]string{path: "lib"}, Body: body}}
}

func target(t testing.TB, dir, pattern string) *load.Package {
	t.Helper()
	return loadtest.Load(t, dir, pattern).Targets[0]
}

func mustRun(t testing.TB, dir string, pkg *load.Package, caps limits, cases ...Case) []Outcome {
	t.Helper()
	outcomes, err := runBatches(t.Context(), Options{Dir: dir, Harmless: true}, batches(pkg, cases), len(cases), caps)
	if err != nil {
		t.Fatal(err)
	}
	return outcomes
}

func listing(t *testing.T, dir string) (paths []string) {
	t.Helper()
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func TestOutcomes(t *testing.T) {
	panics := func(message string) Outcome { return Outcome{Failed: true, Message: message} }
	rows := []struct {
		c    Case
		want Outcome // Problem is a substring
	}{
		{inside("at(0)", "strings"), Outcome{}},
		{inside("at(3)"), panics(badIndex)},
		{inside("var p *int; *p = 1"), panics("runtime error: invalid memory address or nil pointer dereference")},
		{inside(`print("panic: no"); panic("a panic: b\n\nc")`), panics("a panic: b\n\nc")},
		{inside(`panic("")`), panics("")},
		{inside(`defer func() { recover(); at(3) }(); panic("first")`), panics(badIndex)},
		{inside(`defer func() { panic(recover()) }(); panic("again")`), panics("again")},
		{inside(`for range 50000 { println("` + strings.Repeat("x", 60) + `") }; panic(7)`), panics("7")},
		{inside(`go at(3); select {}`), panics(badIndex)},
		{inside(`print("x"); new(sync.Mutex).Unlock()`, "sync"), Outcome{Failed: true, Fatal: true, Message: "sync: unlock of unlocked mutex"}},
		{inside(`println("panic: no"); os.Exit(2)`, "os"), Outcome{}},
		{inside(`if files, _ := os.ReadDir("."); len(files) > 0 || os.Getenv("PATH") != "" { panic(0) }`, "os"), Outcome{}},
		{inside("select {}"), Outcome{}},
		{inside("nothing()"), Outcome{Problem: "undefined: nothing"}},
		{inside("at("), Outcome{Problem: "did not compile"}},
		{inside("user.F()", "m/user"), Outcome{Problem: "import cycle"}},
		{inside("debug.SetMaxStack(1 << 16); var f func(); f = func() { f() }; f()", "runtime/debug"), Outcome{Problem: "stack"}},
	}
	dir := loadtest.Write(t, goMod+"-- lib.go --\n"+library+"-- user/a.go --\npackage user\nimport _ \"m\"\nfunc F() {}\n")
	var cases []Case
	for _, row := range rows {
		cases = append(cases, row.c)
	}
	for i, got := range mustRun(t, dir, target(t, dir, "."), defaultLimits, cases...) {
		want := rows[i].want
		if got.Failed != want.Failed || got.Fatal != want.Fatal || got.Message != want.Message || got.Failed != (got.Stack != nil) ||
			!strings.Contains(got.Problem, want.Problem) || want.Problem == "" && got.Problem != "" {
			t.Errorf("%s:\ngot  %+v\nwant %+v", rows[i].c.Inside.Body, got, want)
		}
	}
}

func TestLayouts(t *testing.T) {
	const vendored = goMod + "require example.com/dep v1.0.0\n" +
		"-- vendor/modules.txt --\n# example.com/dep v1.0.0\n## explicit; go 1.22\nexample.com/dep/internal/lib\n" +
		"-- vendor/example.com/dep/internal/lib/lib.go --\n" + library
	const workspace = "-- go.work --\ngo 1.22\nuse ./w\n-- w/go.mod --\nmodule w\ngo 1.22\n-- w/lib.go --\n" + library
	const command = "package main\n" + functions + "var n int\nfunc init() { n = 3 }\nfunc main() { at(n) }\nfunc print() {}\n"
	both := func(path string) []Case { return []Case{outside(path, "lib.At(3)"), inside("at(3)")} }
	for _, c := range []struct {
		name, archive, pattern string
		cases                  []Case
	}{
		{"internal", goMod + "-- a/internal/lib/lib.go --\n" + library, "./...", both("m/a/internal/lib")},
		{"vendor", vendored, "example.com/dep/internal/lib", both("example.com/dep/internal/lib")},
		{"workspace", workspace, "./w", both("w")},
		{"old go line", "-- go.mod --\nmodule m\ngo 1.12\n-- lib.go --\n" + library, ".",
			[]Case{inside("at(any(3).(int))"), outside("m", "lib.At(any(3).(int))")}},
		{"command", goMod + "-- lib.go --\n" + command, ".", []Case{inside("at(n)"), inside("main()")}},
		{"command file", "-- lib.go --\n" + command, "lib.go", []Case{inside("main()")}},
		{"library file", goMod + "-- lib.go --\n" + library, "lib.go", []Case{inside("at(3)")}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir := loadtest.Write(t, c.archive)
			pkg, before := target(t, dir, c.pattern), listing(t, dir)
			for _, one := range c.cases {
				got := mustRun(t, dir, pkg, defaultLimits, one)[0]
				if got.Message != badIndex || got.Stack[0].File != pkg.GoFiles[0] || got.Stack[0].Line != 4 ||
					!strings.HasSuffix(got.Stack[0].Function, ".at") || !strings.Contains(got.Stack[len(got.Stack)-1].Function, caseFunction) {
					t.Errorf("%+v: got %+v", one, got)
				}
			}
			if after := listing(t, dir); !slices.Equal(before, after) {
				t.Errorf("the tree is now %q", after)
			}
		})
	}
}

// The module cache is tried on dependencies of this very module.
func TestReadOnlyTrees(t *testing.T) {
	const diff = "github.com/google/go-cmp/cmp/internal/diff"
	for path, cases := range map[string][]Case{
		"container/list":             {outside("container/list", "(*lib.List)(nil).Init()"), inside("(*List)(nil).lazyInit()")},
		"internal/byteorder":         {outside("internal/byteorder", "lib.BEUint16(nil)")},
		"golang.org/x/tools/txtar":   {outside("golang.org/x/tools/txtar", "lib.Format(nil)")},
		"golang.org/x/sync/errgroup": {inside("(*Group)(nil).done()")},
		diff:                         {outside(diff, "lib.Difference(1, 1, nil)")},
	} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			pkg := target(t, ".", path)
			for _, got := range mustRun(t, ".", pkg, defaultLimits, cases...) {
				if !got.Failed || !slices.Contains(pkg.GoFiles, got.Stack[0].File) {
					t.Errorf("got %+v", got)
				}
			}
		})
	}
}

func TestLimits(t *testing.T) {
	dir := loadtest.Write(t, goMod+"-- lib.go --\n"+library)
	pkg := target(t, dir, ".")
	slow := limits{time: 100 * time.Millisecond, memory: 1 << 30}
	if got := mustRun(t, dir, pkg, slow, inside("for {}"))[0]; !strings.Contains(got.Problem, "timed out") {
		t.Errorf("got %+v", got)
	}
	small := limits{time: 5 * time.Second, memory: 32 << 20}
	got := mustRun(t, dir, pkg, small,
		inside("b := make([]byte, 64<<20); for i := range b { b[i]++ }; time.Sleep(time.Minute); at(int(b[0]))", "time"),
		inside("b := make([]byte, 1<<29); at(len(b))"))
	if got[0].Problem != outOfMemory || !got[1].Failed {
		t.Errorf("got %+v", got)
	}
}

func TestFailingInitialiser(t *testing.T) {
	dir := loadtest.Write(t, goMod+"-- lib.go --\n"+library+"var _ = at(3)\n")
	got := mustRun(t, dir, target(t, dir, "."), defaultLimits, inside("at(3)"))[0]
	if got.Failed || !strings.Contains(got.Problem, "during initialisation") {
		t.Errorf("got %+v", got)
	}
}

func TestCancellingLeavesNothing(t *testing.T) {
	dir, temp := loadtest.Write(t, goMod+"-- lib.go --\n"+library), t.TempDir()
	pkg := target(t, dir, ".")
	t.Setenv("TMPDIR", temp)
	ctx, cancel := context.WithTimeout(t.Context(), 400*time.Millisecond)
	defer cancel()
	_, err := Run(ctx, Options{Dir: dir, Harmless: true}, pkg, []Case{inside("for {}")})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func BenchmarkRun(b *testing.B) {
	dir := loadtest.Write(b, goMod+"-- lib.go --\n"+library)
	pkg, n := target(b, dir, "."), 0
	for b.Loop() {
		n++ // so that the build cache has no answer
		mustRun(b, dir, pkg, defaultLimits, slices.Repeat([]Case{inside(fmt.Sprintf("at(%d)", n+2))}, 20)...)
	}
}
