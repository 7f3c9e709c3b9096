package objects

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cosym/test/driver"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the types")
	count = flag.Int("types", 12, "how many types to generate")
)

// In the templates, X is one of two objects that may be the same, and BLOCK some statements.
var (
	constructors = []string{
		"return &T{}", "return &T{s: make([]int, 3)}", "t := new(T); t.s, t.p = []int{1}, new(int); return t",
		"if n < 1 || n > 4 { n = 2 }; return &T{s: make([]int, n), b: n}", "t := &T{s: []int{1, 2}}; for i := 0; i < n && i < 1; i++ { t.a++ }; return t",
	}
	simple = []string{
		"X.a = 0", "X.a, X.b = 0, 0", "if X.a < len(X.s) { X.a++ }", "if X.a+1 < len(X.s) { X.a++ }", "if X.a > 0 { X.a-- }", "if X.a < X.b { X.a++ }",
		"if X.b < len(X.s) { X.b++ }", "if n >= 0 && n < len(X.s) { X.a = n }", "X.a = (X.a + 1) % 3", "X.s = append(X.s, n)",
		"X.s, X.a, X.b = make([]int, 2), 0, 0", "X.p, X.set = new(int), true", "X.p, X.set = nil, false", "cb()", "cb()", "X.step(); X.a--",
		"if X.a < len(X.s) { X.step() }", "if n == 2 { return }",
	}
	risky = []string{
		"X.a++", "X.a = X.b", "X.set = true", "X.p = nil", "if len(X.s) > 0 { X.s = X.s[1:] }", "*X = *X", "*X = T{}", "X.a++; cb(); X.a--",
		"if X.a < len(X.s) { cb(); X.a++ }", "if X.a+1 < len(X.s) { X.a++; X.a = X.a }", "{ k := X.a; BLOCK; X.a = k }", "{ k := X.p; X.p = nil; BLOCK; X.p = k }",
	}
	compound = []string{"for i := 0; i < n; i++ { BLOCK }", "if n > 0 { BLOCK }", "if X.set { BLOCK }", "for _, t := range []*T{t, o}[:n&1+1] { _ = t; BLOCK }", "if n > 0 { X.M0(n-1, o, cb) }"}
	probes   = []string{
		"_ = X.s[X.a]", "_ = X.s[X.a:]", "_ = make([]int, X.b-X.a)", "if X.set { _ = *X.p }", "_ = *X.p", "_ = [3]int{}[X.a]", "_ = X.s[0]",
		"cb(); _ = X.s[X.a:]", "for range n { cb(); _ = X.s[X.b:] }",
	}
)

type generator struct{ *rand.Rand }

func (g generator) pick(list []string) string { return list[g.IntN(len(list))] }

func (g generator) expand(template string, depth int) string {
	oneObject := g.pick([]string{"t", "t", "o"})
	for mixed := g.IntN(8) == 0; strings.Contains(template, "X"); {
		if mixed {
			oneObject = g.pick([]string{"t", "o"})
		}
		template = strings.Replace(template, "X", oneObject, 1)
	}
	if before, after, found := strings.Cut(template, "BLOCK"); found {
		return before + g.block(depth+1) + after
	}
	return template
}

func (g generator) block(depth int) string {
	var statements []string
	for range 1 + g.IntN(2) {
		list := simple
		if roll := g.IntN(10); roll == 0 && depth < 3 {
			list = risky
		} else if roll < 4 && depth < 2 {
			list = compound
		}
		statements = append(statements, g.expand(g.pick(list), depth))
	}
	return strings.Join(statements, "; ")
}

// declare writes a type, and the call that walks over it.
func (g generator) declare(name string) (source, walk string) {
	source = "type T struct { a, b int; s []int; p *int; set bool }\nfunc NewT(n int) *T { " + g.pick(constructors) + " }\nfunc (t *T) step() { t.a++ }\n"
	bodies := []string{g.block(0), g.block(0), g.block(0)}
	for _, probe := range probes {
		bodies = append(bodies, g.expand(probe, 0))
	}
	for i, body := range bodies {
		source += fmt.Sprintf("func (t *T) M%d(n int, o *T, cb func()) { if o == nil || cb == nil { return }; %s }\n", i, body)
		walk += fmt.Sprintf(", (*m.T).M%d", i)
	}
	return strings.ReplaceAll(source, "T", name), strings.ReplaceAll("walk(`T`, m.NewT"+walk+")\n", "T", name)
}

// walker prints the methods that fail. A callback makes calls too, and nothing is used after a panic.
const walker = `package main

import ("fmt"; "math/rand/v2"; "m")

func walk[T any](name string, create func(int) *T, methods ...func(*T, int, *T, func())) {
	random, failed := rand.New(rand.NewPCG(1, 1)), map[int]bool{}
	for range 4000 {
		pool, running := []*T{create(random.IntN(5)), create(random.IntN(5))}, []int{}
		var call func()
		call = func() {
			i := random.IntN(3)
			if random.IntN(4) == 0 {
				i = random.IntN(len(methods))
			}
			if len(running) < 3 && (!failed[i] || i < 3) {
				running = append(running, i)
				methods[i](pool[random.IntN(2)], random.IntN(5)-1, pool[random.IntN(2)], call)
				running = running[:len(running)-1]
			}
		}
		func() {
			defer func() {
				if recover() != nil {
					failed[running[len(running)-1]] = true
				}
			}()
			for range 12 {
				call()
			}
		}()
	}
	for i := range failed {
		fmt.Printf("(*m.%s).M%d\n", name, i)
	}
}

func main() {
`

func TestNoMethodThatCanFailIsProved(t *testing.T) {
	dir, g := t.TempDir(), generator{rand.New(rand.NewPCG(*seed, 0))}
	library, program, sources := "package m\n", walker, map[string]string{}
	for i := range *count {
		name := fmt.Sprint("C", i)
		source, walk := g.declare(name)
		library, program, sources[name] = library+source, program+walk, source
	}
	for name, text := range map[string]string{"go.mod": "module m\ngo 1.24\n", "m.go": library, "walk/main.go": program + "}\n"} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	walk := exec.CommandContext(t.Context(), "go", "run", "./walk")
	walk.Dir = dir
	failing, err := walk.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, failing)
	}
	cosym, err := driver.Build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	report, err := cosym.Check(t.Context(), dir, "--timeout", "300ms", "--no-clock", "--run", `\)\.M`, ".")
	if err != nil {
		t.Fatal(err)
	}
	var safe, proved int
	for _, r := range report.Results {
		name, _, _ := strings.Cut(strings.TrimPrefix(r.Function, "(*m."), ")")
		fails := strings.Contains(string(failing), r.Function+"\n")
		if r.Defective() || fails && r.Verdict == driver.Proved {
			t.Errorf("%s\n%s", r, sources[name])
		} else if !fails {
			if safe++; r.Verdict == driver.Proved {
				proved++
			}
		}
	}
	if t.Logf("of %d methods %d never failed, and %d are proved", len(report.Results), safe, proved); proved < safe/2 {
		t.Error("too few are proved for the test to mean much")
	}
}
