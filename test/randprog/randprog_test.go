package randprog

import (
	"slices"
	"testing"
)

// A generator that drifts to functions that all panic, or that none do, would
// let the soundness test pass while it tests little.
func TestBalance(t *testing.T) {
	programs := generate(t, 1, 200)
	safe, rare := 0, 0
	for _, p := range programs {
		if p.Panics == 0 {
			safe++
		} else if 50*p.Panics <= p.Inputs {
			rare++
		}
	}
	failing := len(programs) - safe
	t.Logf("%d never panic; %d do, %d of them on at most 2%% of their inputs", safe, failing, rare)
	if 10*min(safe, failing) < 4*len(programs) || 10*rare < 4*failing {
		t.Error("want at least 40% of each kind, and at least 40% of the failing ones to fail rarely")
	}
}

// The optimiser is free in the order of evaluation and in capacities, so this
// also catches some dependence on what the language leaves open.
func TestSeedDeterminesProgram(t *testing.T) {
	optimised := generate(t, 1000, 40)[10:]
	t.Setenv("GOFLAGS", "-gcflags=-N")
	if plain := generate(t, 1010, 30); !slices.Equal(optimised, plain) {
		t.Error("the same seeds gave different programs or outcomes")
	}
}

func generate(t *testing.T, first uint64, n int) []Program {
	t.Helper()
	programs, err := Generate(t.Context(), t.TempDir(), first, n)
	if err != nil {
		t.Fatal(err)
	}
	return programs
}
