//go:build linux

package faults

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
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

// The solver refuses a query of this size at once, so what each round does besides must be counted.
func TestEffortAloneEndsTheRoundsOfATangledFunction(t *testing.T) {
	var source strings.Builder
	source.WriteString("package m\n\nfunc Top(x uint8) uint8 {\nvar v [5]uint8\n")
	random := rand.New(rand.NewPCG(1, 1))
	for range 240 {
		fmt.Fprintf(&source, "if x&%d != 0 { v[%d] = (v[%d] + %d) & 15 } else if v[%d] == %d { v[%d] ^= 1 }\n",
			1<<random.IntN(8), random.IntN(5), random.IntN(5), 1+random.IntN(9), random.IntN(5), random.IntN(16), random.IntN(5))
	}
	source.WriteString("return x / (v[0]*v[1] ^ v[2]*v[3] ^ x ^ 251 | x>>7 ^ 1)\n}\n")
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module m\n"), 0o600), os.WriteFile(filepath.Join(dir, "m.go"), []byte(source.String()), 0o600))
	if top := check(t, built, dir, "--no-clock", "--no-confirm", "--timeout", "700ms", "--budget", "4s").Results[0]; top.Cause != "timeout" {
		t.Errorf("want its own effort to run out, got %s", top)
	}
}
