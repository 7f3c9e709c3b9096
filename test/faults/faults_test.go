//go:build linux

package faults

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"cosym/test/driver"
)

var built driver.Cosym

func TestMain(m *testing.M) {
	flag.Parse()
	dir, err := os.MkdirTemp("", "faults")
	if err == nil {
		defer os.RemoveAll(dir)
		built, err = driver.Build(context.Background(), dir)
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// withProgram puts a shell script in the place of a program. $REAL is the real one.
func withProgram(t *testing.T, cosym driver.Cosym, name, script string) driver.Cosym {
	real, err := exec.LookPath(name)
	dir := t.TempDir()
	must(t, err, os.WriteFile(filepath.Join(dir, name), fmt.Appendf(nil, "#!/bin/sh\nREAL=%q\n%s\n", real, script), 0o777))
	cosym.Env = append(cosym.Env, "PATH="+dir+string(filepath.ListSeparator)+os.Getenv("PATH"))
	return cosym
}

func check(t *testing.T, cosym driver.Cosym, dir string, args ...string) driver.Report {
	t.Helper()
	report, err := cosym.Check(t.Context(), dir, args...)
	must(t, err)
	for _, r := range report.Results {
		if r.Cause == "internal-error" {
			t.Error(r)
		}
	}
	return report
}

func TestABrokenSolverMakesNoVerdictWrong(t *testing.T) {
	const eachQuery = `while read -r line; do case $line in *'(echo '*) %s; echo end;; esac; done`
	for name, script := range map[string]string{
		"is gone at once":     `exit 1`,
		"is killed":           `head -c 700 | "$REAL" "$@"; kill -9 $$`,
		"hangs":               `sleep 1000`,
		"prints without end":  `yes unsat`,
		"prints nonsense":     fmt.Sprintf(eachQuery, `echo 'unsat ((('`),
		"runs out of memory":  fmt.Sprintf(eachQuery, `echo '(:rlimit 1)'; echo '(error "out of memory")'; echo unsat; echo '(:rlimit 2)'`),
		"makes up its models": `"$REAL" "$@" | sed -u -E 's/^unsat/sat/; s/#x[0-9a-f]/#x7/; s/ [0-9]+\)/ 5)/'`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report := check(t, withProgram(t, built, "z3", script), "testdata", "--strict", "--no-confirm", "--timeout", "300ms", "./solved")
			for _, r := range report.Results {
				if fails := strings.Contains(r.Function, "Fails"); r.Verdict != driver.Unknown && fails != (r.Verdict == driver.Bug) {
					t.Error(r)
				}
			}
			if len(report.Results) != 4 {
				t.Errorf("there are %d results", len(report.Results))
			}
		})
	}
}

// marked lists the processes that have a setting in their environment.
func marked(setting string) (commands []string) {
	paths, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, path := range paths {
		if environment, _ := os.ReadFile(path); strings.Contains(string(environment), setting) {
			command, _ := os.ReadFile(filepath.Join(filepath.Dir(path), "cmdline"))
			commands = append(commands, strings.ReplaceAll(string(command), "\x00", " "))
		}
	}
	return commands
}

// eventually waits for something that needs no more than its turn on the machine.
func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func TestNothingStaysHoweverItEnds(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			temp, cosym := t.TempDir(), built
			cosym.Env = []string{"TMPDIR=" + temp}
			// The build that confirms an input never ends, and meanwhile a solver is at work.
			cosym = withProgram(t, cosym, "go", `[ "$1" != build ] || exec sleep 1001; exec "$REAL" "$@"`)
			cmd := cosym.Command(t.Context(), "testdata", "check", "--no-cache", "--jobs", "2", "--timeout", "1h", "--run", "FailsLate|Factors", "./solved", "./wearing")
			must(t, cmd.Start())
			running := func() string { return strings.Join(marked("TMPDIR="+temp), "\n") }
			if !eventually(func() bool { return strings.Contains(running(), "sleep 1001") }) {
				t.Fatal("no build has started")
			}
			must(t, cmd.Process.Signal(signal))
			_ = cmd.Wait()
			var files []os.DirEntry
			if !eventually(func() bool { files, _ = os.ReadDir(temp); return running() == "" && len(files) == 0 }) {
				t.Errorf("left: %v\n%s", files, running())
			}
		})
	}
}

func TestAnInterruptPrintsWhatIsKnown(t *testing.T) {
	cmd := built.Command(t.Context(), "testdata", "check", "--no-cache", "--json", "--timeout", "1h", "./wearing")
	out, err := cmd.StdoutPipe()
	must(t, err, cmd.Start())
	lines := bufio.NewScanner(out)
	if !lines.Scan() || !strings.Contains(lines.Text(), `Easy","verdict":"proved"`) {
		t.Errorf("the first result is %s", lines.Text())
	}
	must(t, cmd.Process.Signal(os.Interrupt))
	if !lines.Scan() || !strings.Contains(lines.Text(), `Factors","verdict":"unknown"`) {
		t.Errorf("the second result is %s", lines.Text())
	}
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 2 {
		t.Errorf("it ended with %v", cmd.ProcessState)
	}
}

func TestASolverThatHangsEndsTheRun(t *testing.T) {
	t.Parallel()
	cosym := withProgram(t, built, "z3", `sleep 1000`)
	args := []string{"check", "--no-cache", "--timeout", "200ms", "--budget", "10s", "--run", "Last", "./guarded"}
	matches(t, ends(t, cosym, "testdata", 2, "unknown: ", args...), "cosym: the run is incomplete: ")
}

func TestTheBudgetEndsABuildThatDoesNot(t *testing.T) {
	t.Parallel()
	cosym := withProgram(t, built, "go", `[ "$1" != build ] || exec sleep 1000; exec "$REAL" "$@"`)
	args := []string{"check", "--no-cache", "--budget", "4s", "--run", "FailsLate", "./solved"}
	matches(t, ends(t, cosym, "testdata", 2, "unknown: ", args...), "cosym: the run is incomplete: .*--budget ended")
}

func TestTheBudgetEndsALoadThatDoesNot(t *testing.T) {
	t.Parallel()
	cosym := withProgram(t, built, "go", `exec sleep 1000`)
	for command, target := range map[string]string{"check": "./solved", "test": "./solved", "reach": "solved/solved.go:1"} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			if out, _ := cosym.Command(t.Context(), "testdata", command, "--budget", "200ms", target).CombinedOutput(); !strings.Contains(string(out), "--budget ended") {
				t.Errorf("it prints %s", out)
			}
		})
	}
}

func TestRunsThatAreKilledLeaveASoundCache(t *testing.T) {
	t.Parallel()
	const dir = "../corpus/testdata/go"
	args := []string{"--strict", "--no-confirm", "--no-clock", "--timeout", "300ms", "./arith", "./pointers"}
	cosym := built
	cosym.Cache = t.TempDir()
	// Results are stored as they come, so each run dies amid its writes, at another one.
	var runs sync.WaitGroup
	for _, results := range []int{1, 3, 6, 10} {
		runs.Go(func() {
			cmd := cosym.Command(t.Context(), dir, append([]string{"check", "--json"}, args...)...)
			out, err := cmd.StdoutPipe()
			if err = errors.Join(err, cmd.Start()); err != nil {
				t.Error(err)
				return
			}
			for lines := bufio.NewScanner(out); results > 0 && lines.Scan(); {
				results--
			}
			_, _ = cmd.Process.Kill(), cmd.Wait()
		})
	}
	runs.Wait()
	got, want := check(t, cosym, dir, args...).Results, check(t, built, dir, args...).Results
	if !slices.EqualFunc(got, want, func(a, b driver.Result) bool { return a.Function == b.Function && a.Verdict == b.Verdict }) {
		t.Errorf("with the cache:\n%v\nwithout:\n%v", got, want)
	}
	if !slices.ContainsFunc(got, func(r driver.Result) bool { return r.Cached }) {
		t.Error("the killed runs have stored nothing")
	}
}

func TestHarmfulCodeDoesNoHarm(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	precious, socket := filepath.Join(dir, "precious"), filepath.Join(dir, "socket")
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: socket})
	source, readErr := os.ReadFile("testdata/harmful/harmful.go")
	must(t, err, readErr, os.WriteFile(precious, nil, 0o666), os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module m\n\ngo 1.26\n"), 0o666))
	defer listener.Close()
	harmful := strings.NewReplacer("PRECIOUS", precious, "SOCKET", socket).Replace(string(source))
	packages := map[string]string{"direct": harmful}
	packages["eager"] = harmful + "\nfunc init() { Deletes() }\n\nfunc Plain() { panic(0) }\n"
	for name, text := range packages {
		must(t, os.Mkdir(filepath.Join(dir, name), 0o777), os.WriteFile(filepath.Join(dir, name, "a.go"), []byte(text), 0o666))
	}
	for _, r := range check(t, built, dir, "--strict", "--timeout", "200ms", "--run", "direct|Plain", "./...").Results {
		if r.Verdict != driver.Unknown {
			t.Error(r)
		}
	}
	if _, err := os.Stat(precious); err != nil {
		t.Error(err)
	}
	must(t, listener.SetDeadline(time.Now().Add(10*time.Millisecond)))
	if _, err := listener.Accept(); err == nil {
		t.Error("a socket was opened")
	}
}

func TestTwoRunsPrintTheSame(t *testing.T) {
	t.Parallel()
	var outputs [2]string
	for i, jobs := range []string{"1", "3"} {
		for _, r := range check(t, built, "../corpus/testdata/go", "--strict", "--no-confirm", "--no-clock", "--timeout", "500ms", "--jobs", jobs, "./parsers", "./maps", "./text", "./pointers").Results {
			outputs[i] += r.String() + "\n"
		}
	}
	if outputs[0] != outputs[1] || !strings.Contains(outputs[0], "input") {
		t.Errorf("one job:\n%s\nthree:\n%s", outputs[0], outputs[1])
	}
}
