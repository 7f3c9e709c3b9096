package attack

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"cosym/internal/sandbox"
	"cosym/test/attack/harness"
	"cosym/test/driver"
)

var (
	dir      = flag.String("dir", "../../examples", "the module whose packages are attacked")
	patterns = flag.String("packages", "./...", "which of them, or \"standard\" for the twenty that the figures are about")
	each     = flag.Duration("each", 20*time.Millisecond, "how long to attack each function")
	effort   = flag.Duration("effort", 0, "cosym's --timeout for each function")
	seed     = flag.Uint64("seed", 1, "of the inputs")
)

func TestNoProvedFunctionCrashes(t *testing.T) {
	cosym, err := driver.Build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	packages := strings.Fields(*patterns)
	if *patterns == "standard" {
		packages = driver.StandardPackages
	}
	report, err := cosym.Check(t.Context(), *dir, append([]string{"--no-confirm", "--timeout", effort.String()}, packages...)...)
	if err != nil {
		t.Fatal(err)
	}
	var total tally
	for _, target := range targetsOf(report.Results) {
		for _, crash := range target.attack(t, *dir, &total) {
			t.Error(crash)
		}
	}
	t.Logf("%d proved functions survived %d calls; not attacked to the end: %s", total.attacked, total.calls, total.missed)
	if total.calls == 0 {
		t.Error("nothing was attacked")
	}
}

func TestAWrongProofIsCaught(t *testing.T) {
	var results []driver.Result
	names := []string{"wrong.Initial", "wrong.Divider", "wrong.NewStack", "(*wrong.Stack).Drop", "(*wrong.Stack).Top"}
	for _, name := range names {
		results = append(results, driver.Result{Function: name, Verdict: driver.Proved})
	}
	crashes := strings.Join(targetsOf(results)[0].attack(t, "testdata", new(tally)), "\n")
	for _, name := range names {
		isWrong := !strings.Contains(name, "New") && !strings.Contains(name, "Drop")
		if strings.Contains(crashes, harness.Crashed+name+"(") != isWrong {
			t.Errorf("%s: want a crash to be %t, got:\n%s", name, isWrong, crashes)
		}
	}
}

type tally struct {
	attacked, calls int
	missed          []string
}

// target is a package, and the results for the functions that an importer can name without type arguments.
type target struct {
	path    string
	results []driver.Result
	table   string
}

var nameable = regexp.MustCompile(`^(?:([^()\[]+)\.([A-Z]\w*)|\((\*?)([^()\[]+)\.([A-Z]\w*)\)\.([A-Z]\w*))$`)

func targetsOf(results []driver.Result) (targets []*target) {
	byPath := map[string]*target{}
	for _, r := range results {
		name := nameable.FindStringSubmatch(r.Function)
		if name == nil || r.Cause == "generic" || strings.Contains(r.Position, "_test.go:") {
			continue
		}
		path, value := name[1], "target."+name[2]
		if path == "" {
			path, value = name[4], fmt.Sprintf("(%starget.%s).%s", name[3], name[5], name[6])
		}
		if byPath[path] == nil {
			byPath[path] = &target{path: path}
			targets = append(targets, byPath[path])
		}
		byPath[path].results = append(byPath[path].results, r)
		byPath[path].table += fmt.Sprintf("\t\t{%q, %s, %t},\n", r.Function, value, name[1] == "")
	}
	return targets
}

func (p *target) attack(t *testing.T, module string, total *tally) (crashes []string) {
	program, err := p.build(t, module)
	if err != nil {
		t.Logf("%s is not attacked: %v", p.path, err)
		return nil
	}
	for i, r := range p.results {
		isStated := func(assumed string) bool { return strings.HasPrefix(assumed, "as stated") }
		if r.Verdict != driver.Proved || slices.ContainsFunc(r.Assumes, isStated) {
			continue
		}
		if calls, printed := runRounds(t, program, i); hasCrashed(printed) {
			crashes = append(crashes, r.Function+": "+printed)
		} else if calls > 0 {
			total.attacked++
			total.calls += calls
		} else { // it has no arguments, or has exited, or has run out of time or memory
			first, _, _ := strings.Cut(printed, "\n")
			total.missed = append(total.missed, "\n"+r.Function+": "+cmp.Or(first, "no answer"))
		}
	}
	return crashes
}

// build puts the harness into the module by an overlay, so that it can import what the module does.
func (p *target) build(t *testing.T, module string) (program string, err error) {
	temp, overlay := t.TempDir(), map[string]string{}
	add := func(name, text string) {
		inModule, _ := filepath.Abs(filepath.Join(module, "cosymattack", name))
		overlay[inModule] = filepath.Join(temp, name)
		write(t, overlay[inModule], text)
	}
	for _, name := range []string{"harness.go", "values.go"} {
		text, err := os.ReadFile(filepath.Join("harness", name))
		if err != nil {
			t.Fatal(err)
		}
		add(name, strings.Replace(string(text), "package harness", "package main", 1))
	}
	add("main.go", fmt.Sprintf("package main\n\nimport target %q\n\nfunc main() {\n\tMain([]Function{\n%s\t})\n}\n", p.path, p.table))
	encoded, _ := json.Marshal(map[string]any{"Replace": overlay})
	write(t, filepath.Join(temp, "overlay.json"), string(encoded))
	program = filepath.Join(temp, "attack")
	_, err = driver.Go(t.Context(), module, "build", "-overlay", filepath.Join(temp, "overlay.json"), "-o", program, "./cosymattack")
	return program, err
}

func write(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func hasCrashed(printed string) bool {
	return strings.Contains(printed, harness.Crashed) || strings.Contains(printed, "fatal error: sync")
}

const (
	longestRound = 250 * time.Millisecond
	mostThinning = 16
)

// runRounds attacks one function, and gives what the last round prints.
// A call that prepares objects may exit or hang, so each round that is lost leaves out more of those.
func runRounds(t *testing.T, program string, index int) (calls int, printed string) {
	end, oneIn := time.Now().Add(*each), 1
	for round := uint64(0); !hasCrashed(printed) && (round == 0 || time.Now().Before(end)); round++ {
		printed = run(t, program, strconv.Itoa(index), fmt.Sprint(*seed+round<<32), min(*each, longestRound).String(), strconv.Itoa(oneIn))
		_, count, survived := strings.Cut(printed, harness.Survived)
		if made, _ := strconv.Atoi(count); survived {
			calls += made
		} else {
			oneIn = min(2*oneIn, mostThinning)
		}
	}
	return calls, printed
}

func run(t *testing.T, program string, args ...string) string {
	ctx, cancel := context.WithTimeout(t.Context(), 4*longestRound)
	defer cancel()
	var printed strings.Builder
	folder := t.TempDir()
	cmd, err := sandbox.Command{
		Path: program, Args: args,
		Folder: folder, Dir: folder, Stderr: &printed, AddressSpace: 3 << 30,
	}.Start(ctx)
	if errors.Is(err, sandbox.ErrUnavailable) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	_ = cmd.Wait() // what it has printed says how it ended
	return printed.String()
}
