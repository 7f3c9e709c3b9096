package globals_test

import (
	"go/ast"
	"strings"
	"testing"

	"cosym/internal/lang/golang/globals"
	"cosym/internal/lang/golang/load/loadtest"
)

// Each variable in testdata has its class in a "// want" comment on its first line.
func TestClasses(t *testing.T) {
	p := loadtest.Load(t, "testdata/m", "./...")
	analysis := globals.New(p)
	for _, pkg := range p.Targets {
		for _, file := range pkg.Files {
			wants := make(map[int][]string)
			for _, group := range file.Comments {
				if classes, ok := strings.CutPrefix(group.Text(), "want "); ok {
					wants[p.Fset.Position(group.Pos()).Line] = strings.Fields(classes)
				}
			}
			for n := range ast.Preorder(file) {
				spec, ok := n.(*ast.ValueSpec)
				if !ok || pkg.Info.Defs[spec.Names[0]].Parent() != pkg.Types.Scope() {
					continue
				}
				at := p.Fset.Position(spec.Pos())
				for i, name := range spec.Names {
					if got, want := analysis.Class(pkg.SSA.Var(name.Name)), wants[at.Line][i]; got.String() != want {
						t.Errorf("%s: %s is %s, want %s", at, name, got, want)
					}
				}
			}
		}
	}
}

func TestStandardLibrary(t *testing.T) {
	p := loadtest.Load(t, "", "encoding/base64", "encoding/hex", "hash/crc32", "html")
	analysis := globals.New(p)
	for want, names := range map[globals.Class][]string{
		globals.Frozen: {
			"unicode.Upper", "unicode._Lu", "unicode.properties", "unicode.CaseRanges", "unicode.White_Space",
			"unicode.GraphicRanges", "unicode.caseOrbit", "unicode/utf8.first", "unicode/utf8.acceptRanges",
			"strconv.isPrint16", "strconv.ErrRange", "strings.asciiSpace", "math.pow10tab", "math/bits.deBruijn64tab",
			"encoding/base64.StdEncoding", "encoding/base64.RawURLEncoding", "encoding/hex.ErrLength", "io.EOF",
		},
		globals.Shallow: {"html.htmlEscaper"},
		globals.Mutable: {"os.Args", "fmt.ppFree", "hash/crc32.castagnoliTable", "math/bits.overflowError", "time.localLoc"},
	} {
		for _, name := range names {
			path, member, _ := strings.Cut(name, ".")
			g := p.Lookup(path).SSA.Var(member)
			if g == nil {
				t.Logf("this version of Go has no %s", name)
			} else if got := analysis.Class(g); got != want {
				t.Errorf("%s is %s, want %s", name, got, want)
			}
		}
	}
}

func TestImportersMayWriteTheStandardLibrarysTables(t *testing.T) {
	p := loadtest.Load(t, loadtest.Write(t, `-- go.mod --
module m
-- m.go --
package m

import (
	"encoding/base64"
	"hash/crc32"
	"unicode"
)

var tail = unicode.Lao.R16[1:]

func stop(t *unicode.RangeTable) { t.R16[0].Stride = 0 }

func Use(b []byte) (*base64.Encoding, uint32, bool) {
	stop(unicode.Thai)
	for _, table := range unicode.FoldScript {
		stop(table)
	}
	return base64.StdEncoding, crc32.Checksum(b, crc32.IEEETable), unicode.In('a', unicode.Han) && len(unicode.Han.R16) > 0
}
`), ".")
	analysis := globals.New(p)
	for name, frozen := range map[string]bool{
		"unicode.Thai": false, "unicode._Thai": false, "unicode.Lao": false, "unicode.foldGreek": false, "unicode.Han": true, "encoding/base64.StdEncoding": true,
	} {
		path, member, _ := strings.Cut(name, ".")
		if got := analysis.Class(p.Lookup(path).SSA.Var(member)); (got == globals.Frozen) != frozen {
			t.Errorf("%s is %s", name, got)
		}
	}
}
