package facts

import (
	"testing"

	"cosym/test/driver"
)

func TestVerdictsOfTheFactsAlone(t *testing.T) {
	cosym, err := driver.Build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	report, err := cosym.Check(t.Context(), "testdata", "--timeout", "0", "./...")
	if err != nil {
		t.Fatal(err)
	}
	labels, err := driver.ReadLabels("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, unmet := range labels.Unmet(report.Results) {
		t.Error(unmet)
	}
	for _, r := range report.Results {
		if r.SolverCalls > 0 {
			t.Errorf("want no solver, got %s", r)
		}
	}
}

// The facts rule out the sites of the deferred calls, but for a panic that is already under way.
func TestASecondFailureHidesNoFirst(t *testing.T) {
	cosym, err := driver.Build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	report, err := cosym.Check(t.Context(), "testdata", "--strict", "--no-confirm", "./twice")
	if err != nil || len(report.Results) == 0 {
		t.Fatal(report, err)
	}
	for _, r := range report.Results {
		if r.Verdict != driver.Bug {
			t.Errorf("want a bug, got %s", r)
		}
	}
}
