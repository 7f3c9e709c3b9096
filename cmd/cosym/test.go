package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"cosym"
	"cosym/internal/check"
	"cosym/internal/cover"
	"cosym/internal/lang"
	"cosym/internal/lang/golang"
	"cosym/internal/project"
	"cosym/internal/report"
	"cosym/internal/schedule"
	"cosym/internal/target"
	"cosym/internal/verdict"
)

type testFlags struct {
	analysisFlags
	out                      string
	seeds, branches, noCache bool
	// written has the content of each file of this run, by its path.
	written map[string]string
	// omissions are those of the search for bugs.
	omissions verdict.Omissions
}

func testCommand() *cobra.Command {
	flags := testFlags{analysisFlags: analysisFlags{Options: schedule.Options{Policy: check.DefaultPolicy}}, written: map[string]string{}}
	cmd := &cobra.Command{
		Use:   "test [TARGET...]",
		Short: "Write tests that cover the feasible paths",
		Long: "Test writes table-driven tests with the results that the code gives today, and a failing test for each bug.\n" +
			"It replaces only files that it wrote and that nobody has edited since.\n" +
			"It exits with 0 if it wrote them, 1 if some of them fail of a bug, and 2 if it could not write them all.",
		Example:           "  cosym test ./...\n  cosym test --branches ./wire\n  cosym test --fuzz-seeds ./wire\n  cosym test --out tests Library.dll",
		ValidArgsFunction: completeTargets,
		RunE:              flags.execute,
	}
	set := cmd.Flags()
	set.StringVar(&flags.out, "out", "", "write under this `directory`, and not beside the code")
	set.BoolVar(&flags.seeds, "fuzz-seeds", false, "write inputs for the fuzz targets into testdata/fuzz, in place of tests")
	set.BoolVar(&flags.branches, "branches", false, "list the branches that no test takes")
	set.BoolVar(&flags.noCache, "no-cache", false, "neither read nor write stored results")
	set.BoolVar(&flags.trustInit, "trust-init", false, trustInitUsage)
	set.DurationVar(&flags.Timeout, "timeout", time.Second, "effort for the tests of one function, on average")
	set.DurationVar(&flags.Budget, "budget", 10*time.Minute, "time for the whole run")
	memoryFlag(set, &flags.Memory)
	set.IntVar(&flags.Jobs, "jobs", runtime.GOMAXPROCS(0), "functions to explore at once")
	return cmd
}

func (flags *testFlags) execute(cmd *cobra.Command, patterns []string) error {
	began := time.Now()
	defer flags.watch()()
	if err := flags.prepare(); err != nil {
		return err
	}
	return flags.guardingSolver(cmd, func() error { return flags.writeAll(cmd, patterns, began) })
}

func (flags *testFlags) writeAll(cmd *cobra.Command, patterns []string, began time.Time) error {
	options := golang.Options{TrustInit: flags.trustInit, ForTests: true}
	if flags.seeds {
		options.Fuzz = func(string) bool { return true }
	}
	loaded, err := withinBudget(cmd, flags.Budget, func() (target.Set, error) { return load(cmd, patterns, options) })
	if err != nil {
		return err
	}
	ctx, cancel := context.WithDeadline(cmd.Context(), began.Add(flags.Budget+flags.Budget/20))
	defer cancel()
	defer loaded.StopAfter(ctx, flags.Budget+flags.Budget/20)()
	request := lang.TestRequest{Options: cover.Options{Z3: flags.Z3, Jobs: flags.Jobs, Timeout: flags.Timeout}, Seeds: flags.seeds, Out: flags.out}
	if request.Bugs, err = flags.findBugs(cmd, loaded); err != nil {
		return err
	}
	request.Deadline = began.Add(flags.Budget)
	dir, _ := os.Getwd() // loading has succeeded there
	text, units := report.Tests{Out: os.Stdout, Dir: dir, Branches: flags.branches}, 0
	for _, program := range loaded.Programs {
		tester, ok := program.(lang.Tester)
		if !ok {
			return errors.New("cosym test writes tests for Go packages, assemblies and .minipy files")
		}
		tester.WriteTests(ctx, request, func(tests lang.Tests) {
			units++
			if ctx.Err() != nil { // a part of the tests must not replace the whole
				tests.Files, tests.Problems, tests.Cases = nil, nil, 0
				tests.Err = errors.New("the run ended before its tests were ready; a larger --budget gives it time")
			}
			if cmd.Context().Err() == nil {
				flags.write(tests, &text)
			}
		})
	}
	switch {
	case units == 0 && flags.seeds && !loaded.Broken:
		return errors.New("--fuzz-seeds: there is no fuzz target")
	case flags.omissions.Err() != nil:
		return flags.omissions.Err()
	case text.Incomplete || loaded.Broken || cmd.Context().Err() != nil:
		return exitStatus(statusCannotRun)
	case text.Bugs > 0:
		return exitStatus(statusFound)
	}
	return nil
}

// findBugs checks as cosym check does, in at most half of the time.
func (flags *testFlags) findBugs(cmd *cobra.Command, loaded target.Set) (map[string][]verdict.Finding, error) {
	options, bugs := flags.Options, map[string][]verdict.Finding{}
	options.Timeout, options.Budget = max(options.Timeout, cosym.DefaultTimeout), options.Budget/2
	if !flags.noCache {
		defer options.UseCache(cmd.Context(), func(warning string) { cmd.PrintErrln(warning) })()
	}
	suppressions, err := project.New(loaded.Programs, project.Baseline{}, false)
	if err != nil {
		return nil, err
	} else if suppressions.Suppresses() {
		options.Accepted = suppressions.Accepts
	}
	var functions []check.Function
	for _, f := range loaded.Functions(false) {
		if f.Harnessed == flags.seeds {
			functions = append(functions, f)
		}
	}
	progress := report.NewProgress(len(functions))
	options.Progress = progress.Step
	schedule.Run(cmd.Context(), functions, options, func(r verdict.Result) {
		suppressions.Annotate(&r)
		flags.omissions.Add(r)
		for _, f := range r.Findings {
			if f.IsBug() {
				bugs[r.Function] = append(bugs[r.Function], f)
			}
		}
	})
	return bugs, context.Cause(cmd.Context())
}

func (flags *testFlags) write(tests lang.Tests, text *report.Tests) {
	writing.Lock()
	defer writing.Unlock()
	if flags.out != "" {
		tests.Dir = filepath.Join(flags.out, filepath.FromSlash(tests.Below))
	} else if tests.Foreign {
		tests.Files, tests.Err = nil, errors.New("it is not a part of this module; --out says where to write its tests")
	}
	for _, file := range tests.Files {
		if file.Bug != nil && file.Bug.Suppressed != "" {
			continue
		}
		path := filepath.Join(tests.Dir, filepath.FromSlash(file.Name))
		if earlier, ok := flags.written[path]; ok && earlier != string(file.Content) {
			text.File(path, file, false, fmt.Errorf("another target's tests have that name; give %s an --out of its own", tests.Unit))
			continue
		}
		flags.written[path] = string(file.Content)
		fate, err := project.WriteGenerated(path, file.Content, file.Comment)
		if fate == project.Edited || fate == project.Foreign {
			err = fmt.Errorf("%s; rename or remove it to get a new one", fate)
		}
		text.File(path, file, fate == project.Written, err)
	}
	text.Unit(tests)
}
