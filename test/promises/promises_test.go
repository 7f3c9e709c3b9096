package promises

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/models"
)

var (
	seeds = flag.Int("seeds", 1, "how many times to draw calls; one program of them all would not fit in memory")
	count = flag.Int("calls", 1, "for each contract, beside one for each way to panic")
	only  = flag.String("only", "", "a regular expression for the functions whose calls the engine is to run")
)

// call is one that the prober has made.
type call struct {
	Subject, Source, Panic, Obstacle string
	Zeroes                           bool
}

func TestContractsAllowWhatTheLibraryDoes(t *testing.T) {
	dir, all := t.TempDir(), contracts(t)
	fixtures, zeroes := read(t, "testdata/prober/fixtures.go"), read(t, "testdata/prober/zeroes.go")
	table, paths := subjectTable(t, all)
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	write(t, dir, "go.mod", "module m\n\ngo 1.26\n")
	write(t, dir, "prober/table.go", header(table, paths)+table+fixtureTable(fixtures+zeroes))
	build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", "bin/", "./prober")
	build.Dir = dir
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	write(t, dir, "made/fixtures.go", fixtures)
	write(t, dir, "zeroed/fixtures.go", fixtures)
	write(t, dir, "zeroed/zeroes.go", zeroes)
	for seed := 1; seed <= *seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { replay(t, dir, paths, probe(t, dir, seed)) })
	}
}

// replay writes the calls as two programs, of which one has the zero values, and judges them.
func replay(t *testing.T, dir string, paths []string, calls []call) {
	programs, wanted := map[string][]call{}, regexp.MustCompile(*only)
	for _, c := range calls {
		program := map[bool]string{false: "made", true: "zeroed"}[c.Zeroes]
		if c.Obstacle != "" {
			t.Errorf("%s was not called: %s", c.Subject, c.Obstacle)
		} else if wanted.MatchString(c.Subject) {
			programs[program] = append(programs[program], c)
		}
	}
	for _, program := range []string{"made", "zeroed"} {
		text := bytes.NewBufferString("func main() {}\n")
		for i, c := range programs[program] {
			fmt.Fprintf(text, "func Case%d() {\n%s\n}\n", i, c.Source)
		}
		write(t, dir, program+"/cases.go", header(text.String(), paths)+text.String())
	}
	options := load.Options{Dir: dir, Patterns: []string{"./made", "./zeroed"}, Models: models.Source}
	source, err := load.Load(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	} else if len(source.Broken) > 0 {
		t.Fatal(source.Broken)
	}
	judgeAll(t, source, programs)
}

func judgeAll(t *testing.T, source *load.Program, programs map[string][]call) {
	library := slices.DeleteFunc(slices.Clone(source.Packages), func(pkg *load.Package) bool { return !pkg.Standard })
	totals, tested := map[answer]int{}, map[string]bool{}
	for _, program := range slices.Sorted(maps.Keys(programs)) {
		pkg := source.Lookup("m/" + program)
		source.Packages = append(slices.Clip(library), pkg) // the scans must not see the other program
		engine, reported := newEngine(t, source), map[string]bool{}
		for i, c := range programs[program] {
			answer := engine.judge(pkg.SSA.Func(fmt.Sprint("Case", i)), c.Panic != "")
			totals[answer]++
			tested[c.Subject] = tested[c.Subject] || answer == allowed || answer == refuted
			if answer == refuted && !reported[c.Subject] {
				reported[c.Subject] = true
				t.Errorf("the contract of %s rules out this call:\n%s\n%s", c.Subject, c.Source, c.Panic)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(tested)) {
		if !tested[name] {
			t.Logf("not tested: %s: the engine made no claim about any of its calls", name)
		}
	}
	t.Logf("calls of %d functions: %v", len(tested), totals)
	if totals[allowed] < 4*(totals[unclaimed]+totals[undecided]) {
		t.Error("too few calls were decided for the test to mean much")
	}
}

// probe runs the prober in a folder of its own.
func probe(t *testing.T, dir string, seed int) (calls []call) {
	var stderr bytes.Buffer
	flags := []string{fmt.Sprint("-seed=", seed), fmt.Sprint("-calls=", *count)}
	run := exec.CommandContext(t.Context(), filepath.Join(dir, "bin", "prober"), flags...)
	run.Dir, run.Stderr = t.TempDir(), &stderr
	run.Env = []string{"TMPDIR=" + run.Dir, "TMP=" + run.Dir, "HOME=" + run.Dir}
	out, err := run.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, stderr.Bytes())
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var c call
		if err := decoder.Decode(&c); err != nil {
			t.Fatal(err)
		}
		calls = append(calls, c)
	}
	return calls
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, dir, name, text string) {
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}
