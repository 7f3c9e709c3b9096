//go:build linux

package faults

import (
	"slices"
	"testing"

	"cosym/test/corpus"
	"cosym/test/driver"
)

func TestGiantsAreProved(t *testing.T) {
	t.Parallel()
	for _, giant := range corpus.Giants {
		dir := t.TempDir()
		must(t, giant.Write(dir, giant.Size))
		if top, _ := check(t, built, dir, "--no-clock").Lookup("giant.Top"); top.Verdict != driver.Proved {
			t.Errorf("%s: %s", giant.Name, top)
		}
	}
}

func giant(t *testing.T, name string, size int) (dir string) {
	dir = t.TempDir()
	must(t, corpus.Giants[slices.IndexFunc(corpus.Giants, func(g corpus.Giant) bool { return g.Name == name })].Write(dir, size))
	return dir
}

// These take exponential or quadratic effort unless the engine takes care.
func TestLargerGiantsAreProved(t *testing.T) {
	t.Parallel()
	for name, size := range map[string]int{"nested loops": 10, "branches": 5000} {
		if top := check(t, built, giant(t, name, size), "--no-clock").Results[0]; top.Verdict != driver.Proved {
			t.Errorf("%s: %s", name, top)
		}
	}
}

func TestTheMemoryLimitHolds(t *testing.T) {
	t.Parallel()
	report := check(t, built, giant(t, "nested loops", 30), "--memory", "128MiB", "--timeout", "1m", "--no-clock")
	if top := report.Results[0]; top.Cause != "memory" || report.PeakRSS > 128<<20*11/10 {
		t.Errorf("it took %d MiB: %s", report.PeakRSS>>20, top)
	}
}
