package cil

import (
	"cmp"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"cosym/internal/ir"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/native"
)

var every = flag.Int("every", 16, "lower one in so many methods of the core library")

// lowerAll lowers each method whose number is a multiple of step. It lists the reasons, without their names, for the paths that were given up.
func lowerAll(t *testing.T, p *Program, step int) (bodies, whole int, reasons map[string]int) {
	target, reasons := p.lowered.Target, map[string]int{}
	names := regexp.MustCompile(`\S*[.<]\S*`)
	for _, row := range target.TypeRows() {
		for _, d := range target.Def(row).Methods() {
			if !target.HasBody(d.Row) || d.Row.Row()%step != 0 {
				continue
			}
			var f *ir.Func
			bodies++
			if err := md.Try(func() { d.Code() }); err != nil {
				t.Errorf("%s.%s is not decoded: %v", d.Def.Name, d.Name, err)
			} else if err := p.lowered.Exclusively(func() { f = p.lowered.Entry(d.Generic()) }); err != nil {
				reasons["signature: "+names.ReplaceAllString(err.Error(), "_")]++
			} else if reason := givenUp(f.Body()); reason != "" {
				reasons[names.ReplaceAllString(reason, "_")]++
			} else {
				whole++
			}
		}
	}
	return bodies, whole, reasons
}

// givenUp finds an Opaque that stands for code, as opposed to one behind a test that the lowering has added.
func givenUp(body *ir.Body) string {
	for _, block := range body.Blocks {
		for _, in := range block.Instrs {
			if in.Kind == ir.Opaque && in.Text != ir.Lost && !guard.MatchString(in.Text) {
				return in.Text
			}
		}
	}
	return ""
}

var guard = regexp.MustCompile(`^(a body that|a pointer (that|into|made)|an address used|memory viewed|the distance|a comparison of pointers|an object viewed|a question about|a subclass of|the exact value|a call through a function)`)

// Lowering must never make invalid IR, which Body would panic on.
func TestCoreLibraryLowers(t *testing.T) {
	runtime, err := native.Find("")
	if err != nil || runtime == nil {
		t.Fatal("the test needs mono or dotnet: ", err)
	}
	core := filepath.Join(runtime.Library[0], "System.Private.CoreLib.dll")
	if _, err := os.Stat(core); err != nil {
		core = filepath.Join(runtime.Library[0], "mscorlib.dll")
	}
	p, err := Load(core)
	if err != nil {
		t.Fatal(err)
	}
	bodies, whole, reasons := lowerAll(t, p, *every)
	none, unlowered := 0, regexp.MustCompile(`^signature|invalid CIL`)
	for _, reason := range slices.SortedFunc(maps.Keys(reasons), func(a, b string) int { return cmp.Compare(reasons[b], reasons[a]) }) {
		t.Logf("%5d %s", reasons[reason], reason)
		if unlowered.MatchString(reason) {
			none += reasons[reason]
		}
	}
	t.Logf("%s: %d bodies decoded, %d lowered to valid IR, %d of them with no instruction left out", filepath.Base(core), bodies, bodies-none, whole)
	if none*100 > bodies {
		t.Errorf("%d of %d bodies were not lowered", none, bodies)
	}
}
