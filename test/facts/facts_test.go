package facts

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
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
	wanted := labels(t)
	for _, r := range report.Results {
		line := r.Position[:strings.LastIndex(r.Position, ":")]
		if want, labelled := wanted[line]; labelled && r.Verdict != want || r.Defective() || r.SolverCalls > 0 {
			t.Errorf("%s: want %s with no solver, got %s", line, want, r)
		}
		delete(wanted, line)
	}
	for line := range wanted {
		t.Errorf("%s: no verdict", line)
	}
}

// labels are by FILE:LINE.
func labels(t *testing.T) map[string]driver.Verdict {
	all := map[string]driver.Verdict{}
	err := fs.WalkDir(os.DirFS("testdata"), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join("testdata", path))
		for i, line := range strings.Split(string(text), "\n") {
			if _, want, labelled := strings.Cut(line, "// want "); labelled {
				all[fmt.Sprint(path, ":", i+1)] = driver.Verdict(want)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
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
