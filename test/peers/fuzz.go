package main

import (
	"cmp"
	"context"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/packages"

	"cosym/test/driver"
)

// fuzz compares the times to a crash. A function whose arguments the fuzzer cannot make is left out.
func (p peers) fuzz(ctx context.Context) error {
	dir := filepath.Join(p.temp, "fuzzed")
	if err := os.CopyFS(dir, os.DirFS(cmp.Or(p.corpus, p.testdata("go")))); err != nil {
		return err
	}
	cases, err := p.cases(dir)
	if err != nil {
		return err
	}
	loaded, err := packages.Load(&packages.Config{Context: ctx, Dir: dir, Mode: packages.NeedName | packages.NeedFiles | packages.NeedTypes}, "./...")
	if err != nil {
		return err
	}
	fmt.Printf("%-32s %8s %8s\n", "fuzz", "cosym", "fuzzer")
	var both ratios
	for _, c := range cases {
		path, name := split(c)
		at := slices.IndexFunc(loaded, func(pkg *packages.Package) bool { return pkg.PkgPath == path })
		if c.Want != driver.Bug || at < 0 {
			continue
		}
		source, ok := harness(loaded[at].Types, name)
		if !ok {
			continue
		}
		own, err := p.decide(ctx, dir, c, time.Minute)
		if err != nil {
			return err
		}
		seconds, found, err := p.runFuzzer(ctx, loaded[at].Dir, source)
		if err != nil {
			return err
		}
		if fmt.Printf("%-32s %8s %8s\n", c.Function, own, cell(seconds, found)); found {
			both = append(both, seconds/own.seconds)
		}
	}
	fmt.Printf("where the fuzzer finds it: %s\n", both)
	return nil
}

// runFuzzer gives each run a corpus of its own. The first also compiles the library for fuzzing, which is not timed.
func (p peers) runFuzzer(ctx context.Context, dir, source string) (seconds float64, found bool, err error) {
	defer os.RemoveAll(filepath.Join(dir, "testdata"))
	for _, step := range []struct{ source, flag string }{{source + "// to warm up\n", "-fuzztime=1x"}, {source, "-fuzztime=" + p.fuzzTime.String()}} {
		if err := os.WriteFile(filepath.Join(dir, "harness_test.go"), []byte(step.source), 0o666); err != nil {
			return 0, false, err
		}
		var text string
		_ = os.RemoveAll(filepath.Join(dir, "testdata"))
		seconds, text, _ = timed(ctx, 2*time.Minute+p.fuzzTime, dir, nil, "go", "test", "-vet=off", "-run=^$", "-fuzz=FuzzCase", "-fuzzminimizetime=0", step.flag,
			"-test.fuzzcachedir="+filepath.Join(dir, "testdata", "cache"))
		// The fuzzer sometimes reports the end of its own time as a failure.
		found = strings.Contains(text, "--- FAIL") && !strings.Contains(text, "context deadline exceeded")
		if strings.Contains(text, "[build failed]") {
			return 0, false, fmt.Errorf("%s\n%s", source, text)
		}
	}
	return seconds, found, nil
}

// harness passes the fuzzer's own values, and makes structs, arrays and lists of numbers out of them.
func harness(pkg *types.Package, name string) (source string, ok bool) {
	var params []string
	param := func(typ string) string {
		params = append(params, fmt.Sprint("a", len(params), " ", typ))
		return fmt.Sprint("a", len(params)-1)
	}
	ok = true
	var value func(t types.Type) string
	value = func(t types.Type) string {
		var parts []string
		switch typ := types.TypeString(t, types.RelativeTo(pkg)); u := t.Underlying().(type) {
		case *types.Basic:
			ok = ok && u.Info()&types.IsComplex == 0 && u.Kind() != types.Uintptr
			return typ + "(" + param(u.Name()) + ")"
		case *types.Slice:
			elem, _ := u.Elem().Underlying().(*types.Basic)
			if ok = ok && elem != nil && elem.Info()&types.IsInteger != 0; ok && u.Elem() == types.Typ[types.Byte] || typ == "[]byte" {
				return fmt.Sprintf("%s[:len(%[1]s):len(%[1]s)]", param("[]byte"))
			}
			return fmt.Sprintf("numbers[%s](%s)", types.TypeString(u.Elem(), types.RelativeTo(pkg)), param("[]byte"))
		case *types.Array:
			for range min(u.Len(), 64) {
				parts = append(parts, value(u.Elem()))
			}
		case *types.Struct:
			for field := range u.Fields() {
				parts = append(parts, value(field.Type()))
			}
		default:
			ok = false
		}
		return types.TypeString(t, types.RelativeTo(pkg)) + "{" + strings.Join(parts, ", ") + "}"
	}
	sig := pkg.Scope().Lookup(name).(*types.Func).Signature()
	var args []string
	for v := range sig.Params().Variables() {
		args = append(args, value(v.Type()))
	}
	return fmt.Sprintf(harnessFormat, pkg.Name(), strings.Join(params, ", "), name, strings.Join(args, ", ")), ok && len(params) > 0 && !sig.Variadic()
}

const harnessFormat = `package %s

import "testing"

func FuzzCase(f *testing.F) { f.Fuzz(func(_ *testing.T, %s) { %s(%s) }) }

func numbers[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64](data []byte) []T {
	list := make([]T, len(data))
	for i, b := range data {
		list[i] = T(int8(b))
	}
	return list
}
`
