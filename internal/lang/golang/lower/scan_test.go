package lower

import (
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/models"
)

// scans are the questions about a whole program, of which "no" lets a proof rely on something.
var scans = map[string]func(p *Program) bool{
	"random": (*Program).replacesRandom,
	"log":    (*Program).redirectsLog,
	"zero":   func(p *Program) bool { return p.makesZero(libraryType(p, "regexp", "Regexp")) },
	"nil":    func(p *Program) bool { return p.mayWrapNil(libraryType(p, "bufio", "Writer")) },
	"digits": (*Program).findsSharedDigits,
	"sign":   func(p *Program) bool { return p.maySignZero(p.scanValues()) },
	"hazard": (*Program).declaresHazard,
	"unseen": func(p *Program) bool { return len(p.scanValues().unseen) > 0 },
	"funcs":  func(p *Program) bool { return len(p.scanValues().unlisted) > 0 },
}

func libraryType(p *Program, path, name string) *types.Named {
	return p.Source.Lookup(path).Types.Scope().Lookup(name).Type().(*types.Named)
}

const stringer = "type T struct{ w io.Writer; s sort.Interface; m sync.Mutex }; func (t *T) String() string "

var scanned = []struct {
	scan string
	may  bool
	code string
}{
	{"random", false, "func F(b []byte) { r := rand.Reader; r.Read(b) }"},
	{"random", true, "func F(all []io.Reader) { for _, rand.Reader = range all {} }"},
	{"random", true, "func F(c chan io.Reader) { select { case rand.Reader = <-c: } }"},
	{"random", true, "var p = &rand.Reader"},
	{"random", true, "func F[T io.Reader](r T) { func() { rand.Reader = r }() }"},

	{"log", false, "func F() { log.SetOutput(os.Stdout); log.SetFlags(0); log.New(nil, ``, 0).Print() }"},
	{"log", true, "func F(w io.Writer) { defer log.SetOutput(w) }"},
	{"log", true, "var set = log.SetOutput"},
	{"log", true, "func F() { log.SetOutput(new(os.File)) }"},
	{"log", true, "var l = log.Default()"},

	{"zero", false, "type T struct{ re *regexp.Regexp }; func F(t *T) { " +
		"t.re = regexp.MustCompile(``); fmt.Print(t, t.re) }"},
	{"zero", true, "var re = new(regexp.Regexp)"},
	{"zero", true, "func F(re *regexp.Regexp) { *re = regexp.Regexp{} }"},
	{"zero", true, "func F(n *int) *regexp.Regexp { return (*regexp.Regexp)(unsafe.Pointer(n)) }"},
	{"zero", true, "type T struct{ Re *regexp.Regexp }; func F(b []byte, t *T) { json.Unmarshal(b, t) }"},

	{"nil", false, "func F(w io.Writer, b *bufio.Writer) { bufio.NewWriter(w).Reset(os.Stdout); b.ReadFrom(nil) }"},
	{"nil", true, "var b = bufio.NewWriter(nil)"},
	{"nil", true, "func F(b *bufio.Writer) { *b = bufio.Writer{} }"},
	{"nil", true, "func F(b interface{ Reset(io.Writer) }) { b.Reset(nil) }"},

	{"digits", false, "func F(x *big.Int) { fmt.Print(x.Add(x, x)) }"},
	{"digits", true, "func F(x, y *big.Int) { *x = *y }"},
	{"digits", true, "func F(x *big.Int) { *(*bool)(unsafe.Pointer(x)) = true }"},
	{"digits", true, "func F(x, y *big.Int) { reflect.ValueOf(x).Elem().Set(reflect.ValueOf(y).Elem()) }"},

	{"sign", false, "func F(s string) { x, _ := new(big.Int).SetString(s, 0); fmt.Print(x.Neg(x)) }"},
	{"sign", true, "func F(s string, x *big.Int) { x.SetString(s, 0) }"},
	{"sign", true, "func F(r interface{ Load(int); Into(any) }, x *big.Int) { r.Into(x) }"},
	{"sign", true, "func F(b []byte, x *big.Int) { json.Unmarshal(b, x) }"},

	{"hazard", false, stringer + "{ var b strings.Builder; fmt.Fprint(&b, 1); " +
		"return strings.Map(func(r rune) rune { return r }, b.String()) }"},
	{"hazard", true, stringer + "{ t.m.Unlock(); return `` }"},
	{"hazard", true, stringer + "{ go func() { var p *int; *p = 1 }(); return `` }"},
	{"hazard", true, stringer + "{ sort.Sort(t.s); return `` }"},
	{"hazard", true, stringer + "{ fmt.Fprint(t.w); return `` }"},
	{"hazard", true, stringer + "{ time.AfterFunc(0, func() {}); return `` }"},

	{"unseen", false, "type T int; func F(x any) bool { return reflect.ValueOf(x).IsZero() }"},
	{"unseen", true, "type T int; func F(x, y any) { reflect.ValueOf(x).Elem().Set(reflect.ValueOf(y).Field(0)) }"},
	{"funcs", false, "func F(s string) { for range strings.Lines(s) {} }"},
	{"funcs", true, "func F(x any) { reflect.ValueOf(x).Method(0).Interface().(func())() }"},
	{"funcs", true, "var once = sync.OnceFunc"},
}

var scannedImports = map[string]string{
	"bufio": "bufio", "big": "math/big", "fmt": "fmt", "io": "io", "json": "encoding/json", "log": "log", "os": "os",
	"rand": "crypto/rand", "reflect": "reflect", "regexp": "regexp", "sort": "sort", "strings": "strings",
	"sync": "sync", "time": "time", "unsafe": "unsafe",
}

// TestScansFailClosed loads all the programs as packages of one, and then shows the scans one of them at a time.
func TestScansFailClosed(t *testing.T) {
	dir := t.TempDir()
	files := map[string]string{"go.mod": "module m\n\ngo 1.26\n"}
	for i, c := range scanned {
		source := "package p\n"
		for name, path := range scannedImports {
			if regexp.MustCompile(`\b` + name + `\.`).MatchString(c.code) {
				source += fmt.Sprintf("import %q\n", path)
			}
		}
		files[fmt.Sprintf("p%d/p.go", i)] = source + c.code
	}
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	source, err := load.Load(t.Context(), load.Options{Dir: dir, Patterns: []string{"./..."}, Models: models.Source})
	if err != nil {
		t.Fatal(err)
	} else if len(source.Broken) > 0 {
		t.Fatal(source.Broken)
	}
	library := slices.DeleteFunc(slices.Clone(source.Packages), func(pkg *load.Package) bool { return !pkg.Standard })
	for i, c := range scanned {
		source.Packages = append(slices.Clip(library), source.Lookup(fmt.Sprint("m/p", i)))
		if may := scans[c.scan](New(source)); may != c.may {
			t.Errorf("%s: got %t for %s", c.scan, may, c.code)
		}
	}
}
