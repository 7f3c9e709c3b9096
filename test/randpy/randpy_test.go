package randpy

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"cosym/internal/check"
	"cosym/internal/lang/minipy"
	"cosym/internal/schedule"
	"cosym/internal/smt/z3"
	"cosym/internal/verdict"
	"cosym/test/soak"
)

var programs = flag.Uint64("programs", 300, "how many programs to generate")

func TestAgreesWithCPython(t *testing.T) { compareRuns(t, 0, *programs) }

func TestNoProofContradictsCPython(t *testing.T) { compareVerdicts(t, 0, *programs/10, check.Never) }

func TestSoak(t *testing.T) {
	soak.Run(t, 200, func(t *testing.T, first, count uint64) {
		compareRuns(t, first, count)
		compareVerdicts(t, first, count, check.Never)
		compareVerdicts(t, first, count, check.DefaultPolicy.Unroll)
	})
}

// In a generator, CPython calls the read of an unbound variable by the name of the base class.
const oracle = `
import json, sys
getattr(sys, "set_int_max_str_digits", id)(0)
for program in json.load(sys.stdin):
    scope = {}
    exec(program["Source"], scope)
    try:
        print(eval("main(" + ", ".join(program["Args"]) + ")", scope))
    except NameError:
        print("UnboundLocalError")
    except Exception as e:
        print(type(e).__name__)
`

// generate gives programs, and the result or the exception of each in one run of CPython.
func generate(t *testing.T, first, count uint64) (all []Program, answers []string) {
	python, err := exec.LookPath("python3")
	if err != nil {
		t.Skip(err)
	}
	for i := range count {
		all = append(all, Generate(first+i))
	}
	batch, _ := json.Marshal(all)
	cmd := exec.CommandContext(t.Context(), python, "-W", "ignore", "-c", oracle)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(batch), t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return all, strings.Split(string(out), "\n")
}

func compareRuns(t *testing.T, first, count uint64) {
	all, answers := generate(t, first, count)
	exceptions := map[string]int{}
	for i, p := range all {
		seed := first + uint64(i)
		program, err := minipy.Compile("random.minipy", p.Source)
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, p.Source)
		}
		var out strings.Builder
		status, err := program.Interpret(t.Context(), Entry, p.Args, &out, &out)
		got := strings.TrimSpace(out.String())
		if status != 0 {
			got = strings.Split(got, ": ")[1]
			exceptions[got]++
		}
		if err != nil || got != answers[i] {
			t.Fatalf("seed %d: got %s (%v), want %s, of %v\n%s", seed, got, err, answers[i], p.Args, p.Source)
		}
	}
	t.Logf("%d programs agree; exceptions: %v", len(all), exceptions)
}

// A function that denies what CPython has computed must stay unproved, even with no search to refute it first.
func compareVerdicts(t *testing.T, first, count uint64, unroll check.When) {
	solver, err := z3.Find()
	if err != nil {
		t.Fatal(err)
	}
	all, answers := generate(t, first, count)
	options := schedule.Options{Policy: check.DefaultPolicy, Z3: solver, Timeout: 200 * time.Millisecond, Budget: time.Hour, Jobs: 1}
	options.Unroll = unroll
	var denials []check.Function
	for i, p := range all {
		seed := first + uint64(i)
		denial := "main(a, b, p, t)"
		if !strings.HasSuffix(answers[i], "Error") {
			denial = "assert " + denial + " != " + answers[i]
		}
		source := fmt.Sprintf("%sdef deny(%s):\n    assume a == %s and b == %s and p == %s and t == %s\n    %s\n",
			p.Source, Params, p.Args[0], p.Args[1], p.Args[2], p.Args[3], denial)
		program, err := minipy.Compile(fmt.Sprint("seed", seed), source)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		f, _ := program.Find("deny")
		denials = append(denials, f)
	}
	schedule.Run(t.Context(), denials, options, func(r verdict.Result) {
		if r.Verdict == verdict.Proved || r.Cause == verdict.InternalError || r.Cause == verdict.Vacuous {
			t.Errorf("%s: %s %s", r.Function, r.Verdict, r.Reason)
		}
	})
}
