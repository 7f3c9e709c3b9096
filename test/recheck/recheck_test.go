package recheck

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"cosym/test/driver"
)

var (
	seed     = flag.Uint64("seed", 1, "the seed of the programs and of the edits")
	rounds   = flag.Int("rounds", 6, "how many times to edit and check again")
	programs = flag.Int("programs", 4, "how many functions to generate")
)

const timeout = time.Second

func TestCachedResultsEqualUncachedOnes(t *testing.T) {
	uncached, err := driver.Build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	cached := uncached
	cached.Cache = t.TempDir()
	m, random := newModule(t), rand.New(rand.NewPCG(*seed, 0))
	// What the clock has cut short may differ from run to run.
	clocked := map[string]bool{}
	check := func(cosym driver.Cosym) []driver.Result {
		report, err := cosym.Check(t.Context(), m.dir, "--timeout", timeout.String(), "./...")
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range report.Results {
			if !r.Cached && (cosym.Cache != "" || !clocked[r.Function]) {
				clocked[r.Function] = r.Seconds >= timeout.Seconds()
			}
		}
		return report.Results
	}
	m.write(t)
	before := check(cached)
	var hits, changes int
	for round := 1; round <= *rounds && !t.Failed(); round++ {
		affected := append(m.edit(random), "init") // it runs the declarations of all the variables
		m.write(t)
		got, want := check(cached), check(uncached)
		if len(got) != len(before) || len(want) != len(before) {
			t.Fatalf("round %d: %d and %d results, want %d", round, len(got), len(want), len(before))
		}
		for i, r := range got {
			diff := cmp.Diff(want[i], r, cmpopts.IgnoreFields(r, "Seconds", "SolverCalls", "Checks", "BuildSeconds", "Cached"))
			switch {
			case diff != "" && !clocked[r.Function]:
				t.Errorf("round %d: %s (-uncached +cached):\n%s", round, r.Function, diff)
			case r.Cached:
				hits++
			case r.Verdict != before[i].Verdict && slices.Contains(affected, bareName(r.Function)):
				changes++
			case r.Seconds > 0 && !slices.Contains(affected, bareName(r.Function)): // the facts stage runs each time, and costs a function nothing
				t.Errorf("round %d: a miss, though no edit concerns it: %s", round, r)
			}
		}
		before = got
	}
	if t.Logf("%d hits, %d verdicts changed", hits, changes); hits == 0 || changes == 0 {
		t.Error("the edits tested nothing")
	}
}
