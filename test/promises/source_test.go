package promises

import (
	"flag"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cosym/test/driver"
)

var fromSource = flag.Duration("source", 0, "cosym's --timeout for proving the contracts over plain data from their source; 0 skips that")

var plainPackages = []string{"bytes", "path", "strconv", "strings", "unicode/utf8"}

// A function that is checked runs its own code, and only its callees are their contracts. This proves that it does
// not fail. What a contract says of the results is left to the other test.
func TestContractsOverPlainDataCannotFail(t *testing.T) {
	if *fromSource == 0 {
		t.Skip("-source asks for it")
	}
	var names []string
	for _, name := range slices.Sorted(maps.Keys(contracts(t))) {
		if path, _, _ := strings.Cut(name, "."); slices.Contains(plainPackages, path) {
			names = append(names, regexp.QuoteMeta(name))
		}
	}
	cosym, err := driver.Build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	flags := []string{"--timeout", fromSource.String(), "--budget", "1h", "--run", "^(" + strings.Join(names, "|") + ")$"}
	report, err := cosym.Check(t.Context(), ".", append(flags, plainPackages...)...)
	if err != nil {
		t.Fatal(err)
	}
	counts := map[driver.Verdict]int{}
	for _, r := range report.Results {
		if counts[r.Verdict]++; r.Verdict == driver.Bug || r.Defective() {
			t.Error(r)
		} else if r.Verdict != driver.Proved {
			t.Log(r)
		}
	}
	if t.Log(counts); 2*counts[driver.Proved] < len(report.Results) || len(report.Results) == 0 {
		t.Error("want at least half of them proved")
	}
}
