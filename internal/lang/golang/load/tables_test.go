package load

import (
	"go/ast"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestWhichTablesAreFound(t *testing.T) {
	list := strings.Repeat("1, 0x2, 5 - 2, 4, // four\n", leastTable/4)
	for source, want := range map[string]int{
		"var a = [...]uint16{LIST}":          leastTable,
		"var a = [600]uint32{LIST}":          600,
		"var a = []uint64{LIST 1000: 7}":     1001,
		"var a = []uint16{1, 2}":             0,
		"var a = [...]uint8{LIST 256}":       0,
		"var a = [...]uint16{LIST 1 - 2}":    0,
		"var a = [...]uint16{LIST other}":    0,
		"var a = [...]int{LIST}":             0,
		"var a = &[...]uint16{LIST}":         0,
		"var a = `= [...]uint16{LIST}`":      0,
		"var a = [...]uint16{LIST 1<<30: 1}": 0,
	} {
		var got []uint64
		for _, found := range findTables([]byte(strings.ReplaceAll(source, "LIST", list))) {
			got = found.numbers
		}
		if len(got) != want || want > 0 && !slices.Equal(got[:5], []uint64{1, 2, 3, 4, 1}) {
			t.Errorf("%q has %d numbers, want %d", source, len(got), want)
		}
	}
}

func loadDependency(t *testing.T, source string, o Options) *Package {
	o.Dir = t.TempDir()
	if err := os.Mkdir(filepath.Join(o.Dir, "dep"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"go.mod": "module m\n", "m.go": "package m\nimport _ \"m/dep\"\n", "dep/dep.go": source} {
		if err := os.WriteFile(filepath.Join(o.Dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	p, err := Load(t.Context(), o)
	if err != nil || p.Broken != nil {
		t.Fatal(err, p)
	}
	return p.Lookup("m/dep")
}

func TestAPackedTableKeepsItsTypeAndIsData(t *testing.T) {
	pkg := loadDependency(t, "package dep\nvar A = [...]uint16{"+strings.Repeat("300,\n", leastTable)+"}\n", Options{})
	if _, isPacked := pkg.Info.InitOrder[0].Rhs.(*ast.CallExpr); !isPacked || pkg.FirstStep(nil).IsValid() {
		t.Error("it is not a call that counts as data")
	}
	if got := pkg.Types.Scope().Lookup("A").Type().String(); got != "[512]uint16" {
		t.Errorf("its type is %s", got)
	}
}

func TestOnlyConstantsAreDroppedFromABulkyDependency(t *testing.T) {
	source := "package dep\ntype pair struct{ a, b int }\nvar x int\nvar Mixed = []pair{{1, x}}\nvar Rows = [...]pair{" +
		strings.Repeat("{1, 2},\n", bulkyNodes/3) + "}\n"
	for _, drops := range []bool{false, true} {
		pkg := loadDependency(t, source, Options{DropBulk: drops})
		mixed, rows := pkg.Info.InitOrder[0].Rhs.(*ast.CompositeLit), pkg.Info.InitOrder[1].Rhs.(*ast.CompositeLit)
		if pkg.Bulky != drops || len(mixed.Elts) != 1 || (rows.Elts == nil) != drops {
			t.Errorf("with DropBulk %t: bulky %t, %d and %d elements", drops, pkg.Bulky, len(mixed.Elts), len(rows.Elts))
		}
		pkg.SSA.Build()
	}
}
