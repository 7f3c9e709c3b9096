package trust

import (
	"testing"

	"cosym/test/driver"
)

func TestVerdicts(t *testing.T) {
	cosym, err := driver.Build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	labels, err := driver.ReadLabels("testdata")
	if err != nil {
		t.Fatal(err)
	}
	cosym.Cache = t.TempDir()
	// With other flags, the second run is no repeat of the first, and takes each function's result from the cache.
	for _, flags := range [][]string{nil, {"--run", "."}} {
		report, err := cosym.Check(t.Context(), "testdata", append(flags, "--timeout", "3s", "./...")...)
		if err != nil {
			t.Fatal(err)
		}
		for _, unmet := range labels.Unmet(report.Results) {
			t.Errorf("with %s: %s", flags, unmet)
		}
	}
}

// The facts alone, and the engine alone, may know less. Neither may prove what can fail.
func TestEachStageAloneProvesNothingWrong(t *testing.T) {
	cosym, err := driver.Build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	labels, err := driver.ReadLabels("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, flags := range [][]string{{"--timeout", "0"}, {"--timeout", "200ms", "--calls", "inline", "--no-confirm"}} {
		report, err := cosym.Check(t.Context(), "testdata", append(flags, "./...")...)
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range report.Results {
			if want := labels.Of(r); r.Verdict == driver.Proved && want != "" && want != driver.Proved {
				t.Errorf("with %s: want %s, got %s", flags, want, r)
			}
		}
	}
}

// One badly made stream is held against all the checked code, so each package is checked alone.
func TestStreamsThatMayBeMadeBadly(t *testing.T) {
	cosym, err := driver.Build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	const module = "streams/testdata"
	labels, err := driver.ReadLabels(module)
	if err != nil {
		t.Fatal(err)
	}
	for _, timeout := range []string{"0", "300ms"} {
		var results []driver.Result
		for _, pkg := range []string{"./wrapped", "./looped", "./boxed", "./bare", "./listed", "./nested", "./counts", "./sound"} {
			report, err := cosym.Check(t.Context(), module, "--timeout", timeout, "--no-confirm", pkg)
			if err != nil {
				t.Fatal(err)
			}
			results = append(results, report.Results...)
		}
		for _, unmet := range labels.Unmet(results) {
			t.Errorf("with --timeout %s: %s", timeout, unmet)
		}
	}
}
