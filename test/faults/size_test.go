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

func TestTheMemoryLimitHolds(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	must(t, corpus.Giants[slices.IndexFunc(corpus.Giants, func(g corpus.Giant) bool { return g.Name == "nested loops" })].Write(dir, 30))
	report := check(t, built, dir, "--memory", "128MiB", "--timeout", "1m", "--no-clock")
	if top := report.Results[0]; top.Cause != "memory" || report.PeakRSS > 128<<20*11/10 {
		t.Errorf("it took %d MiB: %s", report.PeakRSS>>20, top)
	}
}
