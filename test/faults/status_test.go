//go:build linux

package faults

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cosym/test/driver"
)

func TestABrokenSolverIsAnErrorAndLeavesNothingStored(t *testing.T) {
	for name, script := range map[string]string{
		"exits":   `exit 3`,
		"garbage": `while read -r line; do echo garbage; echo end; done`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sound := built
			sound.Cache = t.TempDir()
			// With the version of the real one, the two share what is stored.
			broken := withProgram(t, sound, "z3", `[ "$1" != -version ] || exec "$REAL" "$@"; `+script)
			args := []string{"--strict", "--no-confirm", "--no-clock", "./solved"}
			out := ends(t, broken, "testdata", 2, "the solver is broken", append([]string{"check"}, args...)...)
			if strings.Contains(out, "ran out of time") || strings.Contains(out, "--budget") {
				t.Errorf("it blames the time:\n%s", out)
			}
			after := check(t, sound, "testdata", args...).Results
			if slices.ContainsFunc(after, func(r driver.Result) bool { return r.Verdict == driver.Unknown }) {
				t.Errorf("with a sound solver: %v", after)
			}
			args = []string{"test", "--no-cache", "--out", t.TempDir(), "./solved"}
			ends(t, broken, "testdata", 2, "the solver is broken", args...)
		})
	}
}

func TestInputsThatCannotBeRunAreAnError(t *testing.T) {
	t.Parallel()
	dir := module(t, map[string]string{"a.go": firstByte})
	homeless := built
	// The go command has a temporary directory of its own, so only the confirming run lacks one.
	homeless.Env = []string{"TMPDIR=" + filepath.Join(dir, "missing"), "GOTMPDIR=" + t.TempDir()}
	failing := withProgram(t, built, "go", `[ "$1" != build ] || { echo disk full >&2; exit 1; }; exec "$REAL" "$@"`)
	for cause, cosym := range map[string]driver.Cosym{"missing": homeless, "disk full": failing} {
		matches(t, ends(t, cosym, dir, 2, `"cause":"fault"`, "check", "--no-cache", "--json"),
			"cosym: the run is incomplete: the inputs of 1 of 1 functions could not be run.*"+cause)
		ends(t, cosym, dir, 2, cause, "reach", "a.go:3")
	}
	ends(t, failing, dir, 2, "disk full", "test", "--no-cache", "--out", t.TempDir())
}

func TestReachNamesAnInitialiser(t *testing.T) {
	t.Parallel()
	// The loop would keep a search busy, had it not found the line.
	const exits = `package m

import "os"

func F(b []byte) (n int) {
	for i := range b {
		if b[i] == 7 && b[i/2] == 3 {
			return -1
		}
		n += int(b[i])
	}
	return n
}

func init() { os.Exit(3) }
`
	ends(t, built, module(t, map[string]string{"a.go": exits}), 3, "during initialisation", "reach", "a.go:8")
	dir := module(t, map[string]string{"a.go": readsRandomSeed})
	ends(t, built, dir, 3, "the initialiser of m", "reach", "a.go:14")
}
