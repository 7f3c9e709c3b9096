package native

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cosym/internal/lang/golang/load"
)

// A Seed is an input of a fuzz target.
type Seed struct {
	Package *load.Package
	Target  string
	Values  string // the arguments of F.Add
}

// RunSeeds is Run for fuzz targets. tests is a package with its tests, and then its external tests, if any.
// Only the one seed runs in each process, TestMain does not, and the first failure of the test is a fatal error.
func RunSeeds(ctx context.Context, options Options, tests []*load.Package, seeds []Seed) ([]Outcome, error) {
	all := []*batch{{target: tests[0], tests: tests, seeds: seeds}}
	return runBatches(ctx, options, all, len(seeds), defaultLimits)
}

// FailedTest reports whether the run ended in T.Fail, which T.Error and T.Fatal call.
func (o Outcome) FailedTest() bool {
	return o.Fatal && slices.ContainsFunc(o.Stack, func(f Frame) bool { return f.Function == "testing.(*common).Fail" })
}

// arguments selects case i in a test binary. The seeds that are added come first in their target.
func (b *batch) arguments(i int) []string {
	if b.seeds == nil {
		return nil
	}
	earlier := slices.DeleteFunc(slices.Clone(b.seeds[:i]), func(s Seed) bool { return s.Target != b.seeds[i].Target })
	return []string{fmt.Sprintf("-test.run=^%s$/^seed#%d$", regexp.QuoteMeta(b.seeds[i].Target), len(earlier))}
}

func (b *batch) buildTests(ctx context.Context) (map[int]string, error) {
	program, err := b.linkTests(ctx)
	programs := map[int]string{}
	for i := range b.seeds {
		if err != nil {
			b.outcomes[i] = brokenBuild(err)
		} else {
			programs[i] = program
		}
	}
	return programs, ctx.Err()
}

func (b *batch) linkTests(ctx context.Context) (string, error) {
	l := layout{files: map[string]string{}, args: []string{b.target.Path}}
	for _, pkg := range b.tests {
		for _, path := range pkg.GoFiles {
			if !strings.HasSuffix(path, "_test.go") {
				continue
			}
			source, err := pkg.Source(path)
			if err == nil {
				l.files[path], err = b.sow(pkg, path, string(source))
			}
			if err != nil {
				return "", err
			}
		}
	}
	root, err := b.goCommand(ctx, "env", "GOROOT")
	if err != nil {
		return "", err
	}
	path := filepath.Join(strings.TrimSpace(string(root)), "src", "testing", "testing.go")
	if l.files[path], err = stopAtFailure(b.target, path); err != nil {
		return "", err
	}
	return b.link(ctx, l, []string{"test", "-c", "-vet=off"}, b.tests...)
}

// stopAtFailure changes package testing, since a test goes on after T.Error, into code that the engine has not run.
// The runners call Fail after a panic, which they then raise again. The start mark follows the initialisers.
func stopAtFailure(target *load.Package, path string) (string, error) {
	source, err := target.ReadFile(path)
	text := string(source)
	for heading, added := range map[string]string{
		"func (c *common) Fail() {": `pc, _, _, _ := runtime.Caller(1); ` +
			`if by := runtime.FuncForPC(pc).Name(); !strings.HasPrefix(by, "testing.") || !strings.Contains(by, "Runner") && by != "testing.(*common).Fail" { var f func(); go f() };`,
		"func (m *M) Run() (code int) {": fmt.Sprintf("print(%q);", startMark),
	} {
		if err == nil && !strings.Contains(text, heading) {
			err = errors.New("cosym does not know this version of package testing")
		}
		text = strings.Replace(text, heading, heading+added, 1)
	}
	return text, err
}

// sow adds the seeds to the targets of a file, and renames TestMain. Line numbers stay as they are.
func (b *batch) sow(pkg *load.Package, path, source string) (string, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, path, source, parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	insert := func(at token.Pos, text string) {
		offset := fset.File(at).Offset(at)
		source = source[:offset] + text + source[offset:]
	}
	for _, decl := range slices.Backward(file.Decls) {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok || fn.Recv != nil {
			continue
		}
		for _, seed := range slices.Backward(b.seeds) {
			if seed.Package == pkg && seed.Target == fn.Name.Name {
				insert(fn.Body.Lbrace+1, fn.Type.Params.List[0].Names[0].Name+".Add("+seed.Values+");")
			}
		}
		// A target of the same name in the other package of the tests would be run too.
		isNamesake := func(s Seed) bool { return s.Package != pkg && s.Target == fn.Name.Name }
		if fn.Name.Name == "TestMain" || slices.ContainsFunc(b.seeds, isNamesake) {
			insert(fn.Name.Pos(), "zcosym")
		}
	}
	return source, nil
}
