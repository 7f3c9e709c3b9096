//go:build linux

package faults

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"cosym/test/driver"
)

// module writes some files, by their paths, into a module named m.
func module(t *testing.T, files map[string]string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	files["go.mod"] = "module m\n\ngo 1.26\n"
	for name, text := range files {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666))
	}
	return dir
}

// ends runs a command that must exit with a status, and print a text.
func ends(t *testing.T, cosym driver.Cosym, dir string, status int, text string, args ...string) (output string) {
	t.Helper()
	cmd := cosym.Command(t.Context(), dir, args...)
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status || !strings.Contains(string(out), text) {
		t.Errorf("%s: want status %d and %q, got %v:\n%s", args, status, text, cmd.ProcessState, out)
	}
	return string(out)
}

func matches(t *testing.T, output string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(output) {
			t.Errorf("nothing matches %s in:\n%s", pattern, output)
		}
	}
}

func lookPath(t *testing.T, program string) string {
	path, err := exec.LookPath(program)
	must(t, err)
	return path
}

const readsRandomSeed = `package m

import (
	"bufio"
	"crypto/rand"
	"encoding/binary"
)

var seed, _ = binary.ReadVarint(bufio.NewReader(rand.Reader))
var table = []int{1, 2, 3}

func Get(i uint8) int {
	if table[i%3] == 7 {
		return 0
	}
	return 1
}
`

func TestAnInitialiserThatReadsAStreamEnds(t *testing.T) {
	t.Parallel()
	dir := module(t, map[string]string{"a.go": readsRandomSeed})
	r := check(t, built, dir, "--no-clock", "--budget", "1m").Results[0]
	if r.Cause == "budget" || r.Cause == "memory" || r.Verdict == driver.Bug {
		t.Error(r)
	}
}

func TestALiteralOfMegabytesIsKnownExactly(t *testing.T) {
	t.Parallel()
	const size = 5 << 20
	source := fmt.Sprintf(`package m

var data = []byte{%s 9}

func Fails() byte { return 1 / (data[%d] - 9) }

func Safe(i uint) int { return [1]int{}[cap(data)-len(data)] + [10]int{}[data[i%%uint(len(data))]] }
`, strings.Repeat("1,2,3,4,5,6,7,8,\n", size/8), size)
	dir := module(t, map[string]string{"a.go": source})
	report := check(t, built, dir, "--no-clock", "--no-confirm", "--memory", "256MiB")
	if got := report.Results; len(got) != 3 || got[0].Verdict != driver.Bug || got[1].Verdict != driver.Proved {
		t.Error(got)
	}
}

func oversize(t *testing.T) (dir string) {
	return module(t, map[string]string{"a.go": `package m

var divisor = 1

func init() { fill() }

func fill() []int16 {
	divisor = 0
	return []int16{` + strings.Repeat("1,", 200_001) + `}
}
`, "b.go": "package m\n\nfunc Divide() int { return 1 / divisor }\n"})
}

func TestAnOversizeFunctionIsUnmodelled(t *testing.T) {
	t.Parallel()
	got := check(t, built, oversize(t), "--all", "--run", "fill|Divide", "--no-clock", "--timeout", "1m").Results
	if len(got) != 2 || got[0].Cause != "unmodelled" || !strings.Contains(got[0].Reason, "over 400000 instructions") {
		t.Fatal(got)
	} else if got[1].Verdict != driver.Unknown {
		t.Errorf("an initialiser that was not followed has written the variable: %s", got[1])
	}
}

func TestTheMemoryLimitEndsALoad(t *testing.T) {
	t.Parallel()
	dir := module(t, map[string]string{"a.go": "package m\n\nvar a = []int{" + strings.Repeat("1,", 3<<20) + "}\n"})
	ends(t, built, dir, 2, "--memory 64 MiB ran out", "check", "--memory", "64MiB")
}

// Reading a pipe stands for any work that cannot be interrupted.
func TestWorkThatCannotBeInterruptedDoesNotHoldTheProcess(t *testing.T) {
	stuck := func(t *testing.T) (dir string) {
		t.Parallel()
		dir = module(t, map[string]string{"a.go": "package m\n\nfunc F() {}\n"})
		must(t, syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600))
		return dir
	}
	t.Run("budget", func(t *testing.T) {
		ends(t, built, stuck(t), 2, "--budget ended", "check", "--no-clock", "--budget", "1s", "--baseline", "pipe")
	})
	t.Run("signal", func(t *testing.T) {
		dir := stuck(t)
		cmd := built.Command(t.Context(), dir, "check", "--no-clock", "--budget", "1h", "--baseline", "pipe")
		must(t, cmd.Start())
		pipe, err := os.OpenFile(filepath.Join(dir, "pipe"), os.O_WRONLY, 0) // waits for the reader
		must(t, err, cmd.Process.Signal(syscall.SIGTERM))
		defer pipe.Close()
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 2 {
			t.Errorf("it ended with %v", cmd.ProcessState)
		}
	})
}
