package load

import (
	"bytes"
	"go/ast"
	"go/constant"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var manyBytes = strings.Repeat("0x00, 255, 0o17, 0b1, // four\n", leastPacked/4)

func TestWhichListsArePacked(t *testing.T) {
	for source, want := range map[string]int{
		"var a = []byte{LIST}":                      1,
		"var a, b = f([]uint8{LIST}), []byte{LIST}": 2,
		"var a = T{b: []byte{LIST 7}}":              1,
		"var a = []byte{1, 2}":                      0,
		"var a = &[]byte{LIST}":                     0,
		"var a = &([]byte{LIST})":                   0,
		"var a = [][]byte{LIST}":                    0,
		"var a = []byte{LIST 256}":                  0,
		"var a = []byte{LIST 1 + 1}":                0,
		"var a = []byte{LIST 70000: 1}":             0,
		"var a = []byte{LIST 1\n}":                  0,
		"var a = []byte{LIST\n//line b.go:1\n}":     0,
		"var a = `= []byte{LIST}`":                  0,
	} {
		if got := findByteLists([]byte(strings.ReplaceAll(source, "LIST", manyBytes))); len(got) != want {
			t.Errorf("%q has %d, want %d", source, len(got), want)
		}
	}
}

func loadFiles(t *testing.T, files map[string]string) *Program {
	dir := t.TempDir()
	files["go.mod"] = "module m\n"
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	p, err := Load(t.Context(), Options{Dir: dir})
	if err != nil || p.Broken != nil {
		t.Fatal(err, p)
	}
	return p
}

func TestPackingKeepsValuesAndLines(t *testing.T) {
	p := loadFiles(t, map[string]string{"a.go": "package m\nvar a = []byte{\n" + manyBytes + "}\nvar after int\n"})
	pkg := p.Targets[0]
	text := pkg.Info.InitOrder[0].Rhs.(*ast.SliceExpr).X.(*ast.CallExpr).Args[0]
	if constant.StringVal(pkg.Info.Types[text].Value) != string(bytes.Repeat([]byte{0, 255, 15, 1}, leastPacked/4)) {
		t.Error("the bytes differ")
	}
	if line := p.Fset.Position(pkg.Types.Scope().Lookup("after").Pos()).Line; line != leastPacked/4+4 {
		t.Errorf("the next declaration is on line %d", line)
	}
}

func TestAnotherMeaningOfByteIsNotPacked(t *testing.T) {
	pkg := loadFiles(t, map[string]string{
		"a.go": "package m\nvar a = []byte{\n" + manyBytes + "}\n",
		"b.go": "package m\ntype byte = rune\n",
	}).Targets[0]
	if literal, ok := pkg.Info.InitOrder[0].Rhs.(*ast.CompositeLit); !ok || len(literal.Elts) != leastPacked {
		t.Error("it is not as it was written")
	}
}
