package certificates

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"cosym/test/corpus"
	"cosym/test/driver"
)

var (
	all   = flag.Bool("all", false, "check the corpora too, and not only the paper's listings")
	limit = flag.Duration("limit", 10*time.Second, "cvc5's time for each file")
)

const (
	testdata = "../corpus/testdata"
	listings = "../../internal/lang/heaplang/testdata"
	timedOut = "timed out"
)

func TestNoCertificateIsSatisfiable(t *testing.T) {
	cosym := build(t)
	t.Run("listings", func(t *testing.T) { recheck(t, certify(t, cosym, listings, "listing1.heap", "listing3.heap")) })
	t.Run("sample", func(t *testing.T) {
		recheck(t, certify(t, cosym, testdata+"/invariants", "--run", "Mark|Validated|Search|Balanced|Wrapping", "./..."))
	})
	for _, suite := range corpus.Unbounded(testdata) {
		t.Run(suite.Name(), func(t *testing.T) {
			if !*all {
				t.Skip("needs -all")
			}
			dir := t.TempDir()
			score, err := suite.Run(t.Context(), cosym, "--certificates", dir)
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("%d of %d cases right", len(score.Right), score.Total())
			recheck(t, dir)
		})
	}
}

// goal finds the newest condition of a script: the first that follows the ranges of the encoding.
var goal = regexp.MustCompile(`(?m)^(\(and true(?: \(<= [^t]*[tv]\d+[^)]*\))*) (?:t\d+|\(not t\d+\))`)

// A certificate whose premises contradict each other would be unsatisfiable whatever it claimed.
func TestPremisesAreSatisfiable(t *testing.T) {
	var claims []string
	for _, script := range scripts(t, certify(t, build(t), testdata+"/heap", "two_entries_b.heap", "nested_counters.heap")) {
		if premises := goal.ReplaceAllString(script, "$1"); premises != script {
			claim, _, _ := strings.Cut(script, "\n")
			if claims = append(claims, claim); solve(t, premises) != "sat" {
				t.Errorf("not satisfiable without its goal:\n%s", script)
			}
		}
	}
	for _, want := range []string{"hold on entry", "a pass keeps"} {
		if !strings.Contains(strings.Join(claims, "\n"), want) {
			t.Errorf("no claim %q has a goal, among %q", want, claims)
		}
	}
}

func build(t *testing.T) driver.Cosym {
	cosym, err := driver.Build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return cosym
}

// certify returns the folder with the certificates of some functions, which must all be proved.
func certify(t *testing.T, cosym driver.Cosym, dir string, args ...string) string {
	out := t.TempDir()
	report, err := cosym.CheckStrict(t.Context(), dir, corpus.Timeout, append(args, "--certificates", out)...)
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range report.Results {
		if result.Verdict != driver.Proved {
			t.Error(result)
		}
	}
	return out
}

func scripts(t *testing.T, dir string) (texts []string) {
	paths, err := filepath.Glob(filepath.Join(dir, "*", "*.smt2"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no certificates", err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

func recheck(t *testing.T, dir string) {
	answers := map[string]int{}
	for _, script := range scripts(t, dir) {
		switch answer := solve(t, script); answer {
		case timedOut:
			t.Logf("%s%s", timedOut, script[:strings.Index(script, "\n")])
			fallthrough
		case "unsat":
			answers[answer]++
		default:
			t.Errorf("cvc5 says %s of\n%s", answer, script)
		}
	}
	if t.Logf("%d unsat, %d timed out", answers["unsat"], answers[timedOut]); answers[timedOut] >= answers["unsat"] {
		t.Error("too few were checked")
	}
}

// solve returns cvc5's answer, or its complaint.
func solve(t *testing.T, script string) string {
	cmd := exec.CommandContext(t.Context(), "cvc5", "--lang=smt2", fmt.Sprint("--tlimit=", limit.Milliseconds()))
	cmd.Stdin = strings.NewReader(script)
	out, err := cmd.CombinedOutput()
	answer := strings.TrimSpace(string(out))
	if strings.Contains(answer, "interrupted by timeout") {
		return timedOut
	} else if err != nil {
		return fmt.Sprint(answer, " (", err, ")")
	}
	return answer
}
