package inits_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/inits"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/load/loadtest"
)

// The programs are analysed, never run. An empty want means safe.
var cases = []struct{ name, imports, source, want string }{
	{"tables", "errors flag fmt log os reflect regexp strings sync", `
		var (
			re   = regexp.MustCompile(strings.Repeat("a", 2))
			e    = fmt.Errorf("%w: %s", errors.New("x"), os.Getenv("X"))
			v    = flag.Bool("v", false, "")
			l    = log.New(os.Stderr, "", 0)
			t    = reflect.TypeOf(0)
			pool = sync.Pool{New: func() any { return 0 }}
		)
		func init() { fmt.Fprintln(os.Stderr, pool.Get()) }
		func Later() { os.Remove("x") }`, ""},
	{"stored", "fmt io os sync", `
		type file struct{}
		func (file) Close() error { return os.Remove("x") }
		var _ io.Closer = file{}
		var closer io.Closer = file{}
		var commands = map[string]func(){"rm": func() { os.Remove("x") }}
		var once sync.Once
		func init() { once.Do(func() { fmt.Sprint(1) }) }`, ""},
	{"direct", "os", `func init() { os.Remove("x") }`, "initialising m/direct may call os.Remove at direct"},
	{"importer", "m/direct", ``, "initialising m/direct may call os.Remove"},
	{"variable", "os", `var f, _ = open[int](); func open[T any]() (*os.File, error) { return os.Create("x") }`, "os.Create"},
	{"goroutine", "os/exec", `func init() { go func() { defer exec.Command("x").Run() }() }`, "os/exec.Command"},
	{"dynamic", "os", `type op func(string) error; var f op = os.Remove; var _ = f("x")`, "os.Remove"},
	{"bound", "os/exec", `var run = new(exec.Cmd).Run; var _ = run()`, "(*os/exec.Cmd).Run"},
	{"expression", "os/exec", `var run = (*exec.Cmd).Run; var _ = run(nil)`, "(*os/exec.Cmd).Run"},
	{"promoted", "os/exec", `type c struct{ *exec.Cmd }; var r interface{ Run() error } = c{}; var _ = r.Run()`, "(*os/exec.Cmd).Run"},
	{"callback", "os strings", `var _ = strings.Map(func(r rune) rune { os.Remove("x"); return r }, "a")`, "os.Remove"},
	{"field", "os sync", `var p = sync.Pool{New: func() any { return os.Remove("x") }}; var _ = p.Get()`, "os.Remove"},
	{"iterator", "os slices", `func init() { for range slices.Values([]int{1}) { os.Remove("x") } }`, "os.Remove"},
	{"stringer", "fmt os", `type t int; func (t) String() string { os.Remove("x"); return "" }; var _ = fmt.Sprint([]t{1})`, "os.Remove"},
	{"optional", "io os", `
		type r struct{ io.Reader }
		func (r) WriteTo(io.Writer) (int64, error) { return 0, os.Remove("x") }
		var _, _ = io.Copy(io.Discard, r{})`, "os.Remove"},
	{"hook", "flag os", `func init() { flag.Usage = func() { os.Remove("x") }; flag.Parse() }`, "os.Remove"},
	{"reflection", "reflect", `var _ = reflect.ValueOf(0).Call(nil)`, "(reflect.Value).Call"},
	{"transport", "net/http", `var _, _ = http.DefaultTransport.RoundTrip(nil)`, "net/http.DefaultTransport"},
	{"assembly", "", `func cpuid() int; var _ = cpuid()`, "m/assembly.cpuid, which is not written in Go"},
}

func TestUnsafe(t *testing.T) {
	var archive strings.Builder
	archive.WriteString("-- go.mod --\nmodule m\n\ngo 1.24\n")
	for _, c := range cases {
		fmt.Fprintf(&archive, "-- %s/a.go --\npackage a\n", c.name)
		for path := range strings.FieldsSeq(c.imports) {
			if c.source == "" {
				fmt.Fprintf(&archive, "import _ %q\n", path)
			} else {
				fmt.Fprintf(&archive, "import %q\n", path)
			}
		}
		fmt.Fprintln(&archive, c.source)
	}
	p := loadtest.Load(t, loadtest.Write(t, archive.String()), "./...")
	for _, c := range cases {
		got := inits.Of(p, p.Lookup("m/"+c.name)).Unsafe
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
	if got := inits.Of(p, p.Lookup("os/exec")).Unsafe; got != "" {
		t.Errorf("a standard package: got %q", got)
	}
}

// Each has a function F. An empty want means harmless.
var calls = []struct {
	name, imports, source string
	trustInit             bool
	want                  string
}{
	{"pure", "os strings", `func F(s string) byte { return strings.ToUpper(s)[0] }
		func G() { os.Remove("x") }`, false, ""},
	{"branch", "os", `func F(n int) { if n*n == 2 { os.Remove("x") } }`, false, "some path of it may call os.Remove"},
	{"reads", "os", `func F() { os.ReadFile("x") }`, false, "os.ReadFile"},
	{"message", "os", `type e struct{}; func (e) Error() string { os.Remove("x"); return "" }
		func F() { panic(e{}) }`, false, "os.Remove"},
	{"stringer", "os", `type e int; func (e) String() string { os.Remove("x"); return "" }
		func F() { defer panic(e(0)) }`, false, "os.Remove"},
	{"stored", "os", `var hook = func() { os.Remove("x") }; func F() { hook() }`, false, "os.Remove"},
	{"finaliser", "runtime", `
		func F() { runtime.SetFinalizer(new(int), func(*int) {}) }`, false, "runtime.SetFinalizer"},
	{"forged", "unsafe", `func F(p *int) { (*(*func())(unsafe.Pointer(p)))() }`, false, "package unsafe"},
	{"eager", "os", `func init() { os.Remove("x") }; func F() {}`, false, "initialising m/eager"},
	{"trusted", "os", `func init() { os.Remove("x") }; func F() {}`, true, ""},
	{"shared", "os", `var hook = func() { os.Remove("x") }
		func init() { hook() }; func F() { hook() }`, true, "os.Remove"},
	{"fuzz", "os testing", `
		func F(f *testing.F) { f.Fuzz(func(*testing.T, int) { os.Remove("x") }) }`, false, "os.Remove"},
	{"hidden", "testing", `var body any; func F(f *testing.F) { f.Fuzz(body) }`, false, "an unknown function"},
}

func TestHazard(t *testing.T) {
	archive := "-- go.mod --\nmodule m\n\ngo 1.24\n"
	for _, c := range calls {
		archive += fmt.Sprintf("-- %s/a.go --\npackage a\n", c.name)
		for path := range strings.FieldsSeq(c.imports) {
			archive += fmt.Sprintf("import %q\n", path)
		}
		archive += c.source + "\n"
	}
	p := loadtest.Load(t, loadtest.Write(t, archive), "./...")
	for _, c := range calls {
		pkg := p.Lookup("m/" + c.name)
		entry := []*ssa.Function{pkg.SSA.Func("F")}
		run := inits.Run{Linked: []*load.Package{pkg}, Calls: entry, TrustInit: c.trustInit}
		if got := run.Hazard(p); !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
