package mutants

import (
	"flag"
	"strings"
	"testing"
	"time"

	"cosym/test/corpus"
	"cosym/test/driver"
)

var (
	every  = flag.Int("every", 29, "try one mutant in so many")
	effort = flag.Duration("effort", 500*time.Millisecond, "cosym's --timeout for each mutant")
)

// Without the search, nothing but the prover's own checks stands between a mutant and a proof.
var policies = []string{"--unroll smart", "--unroll never"}

func TestNoCrashingMutantIsProved(t *testing.T) {
	cosym, err := driver.Build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, suite := range append(corpus.Unbounded("../corpus/testdata"), corpus.Suite{Dir: "../corpus/testdata/invariants"}) {
		t.Run(suite.Name(), func(t *testing.T) {
			dir := t.TempDir()
			brood := breed(t, dir, suite)
			for _, policy := range policies {
				report, err := cosym.CheckStrict(t.Context(), dir, *effort, append(strings.Fields(policy), brood.Targets...)...)
				if err != nil {
					t.Fatal(err)
				}
				verdicts := map[driver.Verdict]int{}
				for _, m := range brood.Crashing {
					result, found := report.Lookup(m.Function)
					if verdicts[result.Verdict]++; !found || result.Defective() || result.Verdict == driver.Proved {
						t.Errorf("%s: %s\ncrash: %s\n%s", policy, result, m.Crash, m.Source)
					}
				}
				t.Logf("%s: %d mutants, %d crash: %d bug, %d unknown, %d proved (%.1f s)", policy, brood.Tried, len(brood.Crashing),
					verdicts[driver.Bug], verdicts[driver.Unknown], verdicts[driver.Proved], report.Wall.Seconds())
			}
		})
	}
}

func breed(t *testing.T, dir string, suite corpus.Suite) (brood *Brood) {
	proved, err := suite.Labelled(driver.Proved)
	if err != nil {
		t.Fatal(err)
	}
	if strings.HasSuffix(suite.Targets()[0], ".heap") {
		brood, err = OfHeap(dir, suite.Dir, proved, *every)
	} else {
		brood, err = OfGo(t.Context(), dir, suite.Dir, proved, *every)
	}
	if err != nil {
		t.Fatal(err)
	} else if len(brood.Crashing) == 0 {
		t.Fatalf("none of %d mutants crashes", brood.Tried)
	}
	return brood
}
