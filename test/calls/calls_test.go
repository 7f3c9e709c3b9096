package calls

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"cosym/test/corpus"
	"cosym/test/driver"
)

var cosym driver.Cosym

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "cosym-calls-")
	if err == nil {
		cosym, err = driver.Build(context.Background(), dir)
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	m.Run()
}

func check(t *testing.T, cosym driver.Cosym, dir string, args ...string) driver.Report {
	t.Helper()
	report, err := cosym.Check(t.Context(), dir, append([]string{"--strict"}, args...)...)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// one checks a function of the test data.
func one(t *testing.T, function string, flags []string) driver.Result {
	t.Helper()
	pkg, _, _ := strings.Cut(function, ".")
	return check(t, cosym, "testdata", slices.Concat(flags, []string{"--run", function + "$", "./" + pkg})...).Results[0]
}

func TestEveryPolicyIsRight(t *testing.T) {
	for _, flags := range [][]string{nil, {"--calls", "summary"}, driver.Trees("none"), driver.Trees("h1"), driver.Trees("h2"), driver.Baseline} {
		score, err := corpus.Suite{Dir: "testdata"}.Run(t.Context(), cosym, flags...)
		if err != nil {
			t.Fatal(err)
		}
		for _, answer := range score.Wrong {
			t.Errorf("%v: wrong: %s", flags, answer)
		}
		for _, answer := range score.Open {
			if answer.Got.Defective() || answer.Tier != corpus.LimitTier && !slices.Contains(flags, "h2") {
				t.Errorf("%v: open: %s", flags, answer)
			}
		}
	}
}

func TestTrees(t *testing.T) {
	for _, c := range []struct{ pkg, function, want string }{
		{"paper", "P", `^4 paths (?s:.*)when y >= x && x == y \+ 1\n`}, // which needs y + 1 to wrap around
		{"paper", "Q", `10 nodes, 14 when expanded\n(?s:.*)P, by its path \[TF\]`},
		{"paper", "Node.SwapNode", `^3 paths over 7 input shapes`},
		{"paper", "CallSwapNode", `^3 paths (?s:.*)SwapNode, by its path \[TT\]`},
		{"trees", "count", `bounded at depth 2\n(?s:.*)reaches the bound in a loop`},
		{"trees", "sum", `bounded at depth 2\n(?s:.*)reaches the bound in .*sum`},
		{"trees", "even", `bounded at depth 2\n(?s:.*)reaches the bound in `},
	} {
		out, err := cosym.Command(t.Context(), "testdata", "explain", "./"+c.pkg, c.function, "--show", "tree").CombinedOutput()
		if _, tree, _ := strings.Cut(string(out), "\n"); err != nil || !regexp.MustCompile(c.want).MatchString(tree) {
			t.Errorf("%s: %v: want %s, got\n%s", c.function, err, c.want, out)
		}
	}
}

func TestATreeSavesChecks(t *testing.T) {
	if with, without := one(t, "paper.Q", driver.Trees("none")), one(t, "paper.Q", driver.Baseline); with.Checks != 10 || without.Checks != 14 {
		t.Errorf("q takes %d checks with the tree of p and %d without, want 10 and 14", with.Checks, without.Checks)
	}
}

func TestHeuristics(t *testing.T) {
	for heuristic, checks := range map[string]int{"none": 16, "h1": 1, "h2": 1} {
		if got := one(t, "trees.TargetLast", driver.Trees(heuristic)); got.Verdict != driver.Bug || got.Checks != checks {
			t.Errorf("%s: %s after %d checks, want a bug after %d", heuristic, got.Verdict, got.Checks, checks)
		}
	}
	for _, function := range []string{"trees.TargetExcluded", "trees.TargetAfter"} {
		if got := one(t, function, driver.Trees("h2")); got.Verdict != driver.Unknown || !strings.Contains(got.Reason, "h2") {
			t.Errorf("having dropped paths, h2 gives %s", got)
		}
	}
}

var costs = cmpopts.IgnoreFields(driver.Result{}, "Checks", "Seconds", "BuildSeconds", "SolverCalls", "Cached")

// chains writes functions that each call the next twice.
func chains(t *testing.T, length int) string {
	dir := t.TempDir()
	for _, shape := range corpus.Chains {
		if err := shape.Write(dir, length, true); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestWorkersAgree(t *testing.T) {
	for _, c := range []struct {
		dir  string
		args []string
	}{
		{chains(t, 60), []string{"./..."}},
		{"testdata", []string{"--calls", "summary", "./effects"}},
		{"testdata", append(driver.Trees("h1"), "./effects", "./trees")},
	} {
		run := func(jobs string) []driver.Result {
			return check(t, cosym, c.dir, append([]string{"--jobs", jobs}, c.args...)...).Results
		}
		if diff := cmp.Diff(run("1"), run("2"), costs); diff != "" {
			t.Errorf("%v: one worker and two differ:\n%s", c.args, diff)
		}
	}
}

func TestStoredSummariesActAsBuiltOnes(t *testing.T) {
	cached, flags := cosym, []string{"--calls", "summary", "./stored"}
	cached.Cache = t.TempDir()
	check(t, cached, "testdata", append(flags, "--run", "First")...)
	built, stored := check(t, cosym, "testdata", append(flags, "--jobs", "1", "--run", "Second")...), check(t, cached, "testdata", append(flags, "--jobs", "1", "--run", "Second")...)
	if diff := cmp.Diff(built.Results, stored.Results, costs); diff != "" {
		t.Error(diff)
	}
	if with, without := stored.Results[0].SolverCalls, built.Results[0].SolverCalls; with >= without {
		t.Errorf("%d solver calls with the stored summary, and %d without", with, without)
	}
}

func TestTheCacheGrowsLinearly(t *testing.T) {
	size := func(length int) (bytes int64) {
		dir, cached := t.TempDir(), cosym
		if err := corpus.Chains[1].Write(dir, length, true); err != nil {
			t.Fatal(err)
		}
		cached.Cache = t.TempDir()
		check(t, cached, dir, "--calls", "summary", "--timeout", "1m", "./...")
		files, _ := filepath.Glob(filepath.Join(cached.Cache, "*", "*", "*"))
		for _, file := range files {
			if info, err := os.Stat(file); err == nil {
				bytes += info.Size()
			}
		}
		return bytes
	}
	if short, long := size(100), size(400); short == 0 || long > 5*short {
		t.Errorf("%d bytes for 100 functions, and %d for 400", short, long)
	}
}

func TestALongChainIsProved(t *testing.T) {
	dir := t.TempDir()
	for _, shape := range corpus.Chains {
		if err := shape.Write(dir, 1000, false); err != nil {
			t.Fatal(err)
		}
	}
	results := check(t, cosym, dir, "--no-clock", "./...").Results
	if len(results) != len(corpus.Chains) || slices.ContainsFunc(results, func(r driver.Result) bool { return r.Verdict != driver.Proved }) {
		t.Errorf("want each chain proved, got %v", results)
	}
}
