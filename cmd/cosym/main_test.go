package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"cosym/internal/sandbox/sandboxtest"
	"cosym/test/driver"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"cosym": main, "unconfined": unconfined})
}

// unconfined COMMAND ARG... runs a command as on a system with no sandbox.
func unconfined() {
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := sandboxtest.RunWithout(sandboxtest.Seccomp, cmd); cmd.ProcessState == nil {
		panic(err)
	}
	os.Exit(cmd.ProcessState.ExitCode())
}

// TestScripts runs each script in a module named m, with a cache of its own.
func TestScripts(t *testing.T) {
	buildCache, err := driver.Go(t.Context(), "", "env", "GOCACHE")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GOCACHE", buildCache)
			env.Setenv("COSYM_CACHE", filepath.Join(env.WorkDir, ".cache"))
			return os.WriteFile(filepath.Join(env.WorkDir, "go.mod"), []byte("module m\n\ngo 1.26\n"), 0o666)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "results": results, "spoil": spoil, "only": only, "which": which, "replace": replace, "sarif": validSARIF},
	})
}

// exits STATUS COMMAND ARG... runs a command that must end with the status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

var cost = regexp.MustCompile(`"seconds":[^,]*,"solver_calls":\d+,.*"cached":\w+,`)

// results TO FROM... concatenates JSON outputs, sorted and without what they cost.
func results(ts *testscript.TestScript, _ bool, args []string) {
	var text string
	for _, from := range args[1:] {
		text += ts.ReadFile(from)
	}
	lines := slices.Sorted(strings.Lines(cost.ReplaceAllString(text, "")))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Join(lines, "")), 0o666))
}

var spoilers = map[string]func(path string, data []byte) error{
	"halve": func(path string, data []byte) error { return os.Truncate(path, int64(len(data)/2)) },
	"flip": func(path string, data []byte) error {
		data[len(data)/2] ^= 1
		return os.WriteFile(path, data, 0o666)
	},
	"age": func(path string, _ []byte) error {
		then := time.Now().AddDate(0, 0, -7)
		return os.Chtimes(path, then, then)
	},
	"protect": func(path string, _ []byte) error {
		return errors.Join(os.Chmod(path, 0o444), os.Chmod(filepath.Dir(path), 0o555))
	},
	// Unlike permissions, this makes the writes of root fail too, as on a full disk.
	"block": func(path string, _ []byte) error { return errors.Join(os.Remove(path), os.Mkdir(path, 0o777)) },
}

// spoil HOW changes every file of the cache.
func spoil(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(filepath.WalkDir(ts.Getenv("COSYM_CACHE"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return spoilers[args[0]](path, []byte(ts.ReadFile(path)))
	}))
}

// replace FILE OLD NEW edits the first place that has a text.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
	if !found {
		ts.Fatalf("%s does not have %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+args[2]+after), 0o666))
}

// which PROGRAM sets the variable of that name to its path.
func which(ts *testscript.TestScript, _ bool, args []string) {
	path, err := exec.LookPath(args[0])
	ts.Check(err)
	ts.Setenv(args[0], path)
}

// only PROGRAM... leaves just these programs on the PATH.
func only(ts *testscript.TestScript, _ bool, programs []string) {
	bin := ts.MkAbs(".bin")
	ts.Check(os.Mkdir(bin, 0o777))
	for _, program := range programs {
		path, err := exec.LookPath(program)
		ts.Check(err)
		ts.Check(os.Symlink(path, filepath.Join(bin, program)))
	}
	ts.Setenv("PATH", bin)
}

// sarif FILE checks a log against the schema, and prints a line for each result, with the fingerprints also in FILE.prints.
func validSARIF(ts *testscript.TestScript, _ bool, args []string) {
	log, err := sarif.FromString(ts.ReadFile(args[0]), sarif.WithStrictValidation())
	ts.Check(err)
	ts.Check(log.Validate())
	place := func(l *sarif.Location) string {
		at := l.PhysicalLocation
		return fmt.Sprintf("%s:%d:%d", *at.ArtifactLocation.URI, *at.Region.StartLine, *at.Region.StartColumn)
	}
	var prints []string
	for _, r := range log.Runs[0].Results {
		line := fmt.Sprint(*r.RuleID, " ", r.Level, " ", place(r.Locations[0]))
		for _, flow := range r.CodeFlows {
			line += " flow"
			for _, step := range flow.ThreadFlows[0].Locations {
				line += " " + place(step.Location)
			}
		}
		for _, s := range r.Suppressions {
			line += fmt.Sprintf(" %s(%s)", *s.Kind, *s.Justification)
		}
		fmt.Fprintln(ts.Stdout(), line)
		if prints = append(prints, r.PartialFingerprints["cosym/v1"]); slices.Index(prints, prints[len(prints)-1]) < len(prints)-1 {
			ts.Fatalf("two results have the fingerprint %s", prints[len(prints)-1])
		}
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]+".prints"), []byte(strings.Join(prints, "\n")), 0o666))
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for commands := []*cobra.Command{rootCommand()}; len(commands) > 0; commands = append(commands[1:], commands[0].Commands()...) {
		if cmd := commands[0]; !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has none", cmd.CommandPath())
		}
	}
}
