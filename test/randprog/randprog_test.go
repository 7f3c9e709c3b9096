package randprog

import (
	"regexp"
	"slices"
	"testing"
)

// A generator that drifts to functions that all panic, or that none do, would
// let the soundness test pass while it tests little.
func TestBalance(t *testing.T) {
	programs := generate(t, Generate, 1, 200)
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

func TestCallsAreBalancedAndVaried(t *testing.T) {
	programs := generate(t, GenerateCalls, 1, 150)
	count := func(holds func(Program) bool) (n int) {
		for _, p := range programs {
			if holds(p) {
				n++
			}
		}
		return n
	}
	safe := count(func(p Program) bool { return p.Panics == 0 })
	t.Logf("%d of %d never panic", safe, len(programs))
	if 10*min(safe, len(programs)-safe) < 4*len(programs) {
		t.Error("want at least 40% of each kind")
	}
	for construct, pattern := range map[string]string{
		"an error result": `err\d+ != nil`, "an ok result": `!ok\d+`, "an index": `v\d+\[v\d+\]`, "a constructor": `= newStore`,
		"recursion": `depth-1`, "mutual recursion": `partner`, "a loop": `for range`, "a closure": `:= func\(`,
		"a deferred call": `defer `, "recover": `recover\(\)`, "an interface": `\)\.step\(`, "a package variable": `\nvar v\d+_`,
	} {
		has := regexp.MustCompile(pattern)
		if n := count(func(p Program) bool { return has.MatchString(p.Source) }); 10*n < len(programs) {
			t.Errorf("only %d programs have %s", n, construct)
		}
	}
}

// The optimiser is free in the order of evaluation and in capacities, so this
// also catches some dependence on what the language leaves open.
func TestSeedDeterminesProgram(t *testing.T) {
	for name, family := range map[string]Family{"bodies": Generate, "calls": GenerateCalls} {
		t.Run(name, func(t *testing.T) {
			optimised := generate(t, family, 1000, 40)[10:]
			t.Setenv("GOFLAGS", "-gcflags=-N")
			if plain := generate(t, family, 1010, 30); !slices.Equal(optimised, plain) {
				t.Error("the same seeds gave different programs or outcomes")
			}
		})
	}
}

func generate(t *testing.T, family Family, first uint64, n int) []Program {
	t.Helper()
	programs, err := family(t.Context(), t.TempDir(), first, n)
	if err != nil {
		t.Fatal(err)
	}
	return programs
}
