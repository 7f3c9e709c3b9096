package inits_test

import (
	"fmt"
	"strings"
	"testing"

	"cosym/internal/lang/golang/inits"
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
