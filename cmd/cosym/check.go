package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"cosym"
	"cosym/internal/report"
)

type checkFlags struct {
	analysisFlags
	config            cosym.Config
	options           cosym.Options
	reports           reportFlags
	requireProof      bool
	certificates, run string
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [TARGET...]",
		Short: "Give a verdict for each function",
		Long: "Check gives each function a verdict: proved, bug, conditional or unknown.\n" +
			"A target is a Go package pattern (default ./...), a .NET assembly, or a .heap or .minipy file.\n" +
			"It exits with 0 if there is no bug, 1 if there is one, and 2 if it could not examine every function.",
		Example: "  cosym check ./...\n  cosym check --run Decode --timeout 30s ./wire\n  cosym check --html report.html ./...\n" +
			"  cosym check --since origin/main --sarif cosym.sarif ./...\n  cosym check Library.dll",
		ValidArgsFunction: completeTargets,
		RunE:              flags.execute,
	}
	set, options := cmd.Flags(), &flags.options
	set.BoolVar(&flags.json, "json", false, "print one JSON object for each function")
	set.BoolVar(&options.Strict, "strict", false, "count as bugs the failures for which the caller is to blame")
	set.StringVar(&flags.run, "run", "", "check only the functions whose full names match this `regexp`")
	set.BoolVar(&options.NoCache, "no-cache", false, "neither read nor write stored results")
	set.Var((*shard)(&options.Shard), "shard", "check only part I of N, counting from 1")
	set.BoolVar(&flags.config.All, "all", false, "check unexported functions too")
	set.BoolVar(&flags.requireProof, "require-proof", false, "exit with 1 unless every function is proved")
	set.StringVar(&flags.certificates, "certificates", "", "write the obligations of each proof, as SMT-LIB, under this `directory`")
	set.BoolVar(&options.NoConfirm, "no-confirm", false, "never run the analysed code natively; an input that fails on the engine counts")
	set.StringVar(&options.Baseline, "baseline", "", "do not report the bugs that this `file` lists")
	set.BoolVar(&options.UpdateBaseline, "update-baseline", false, "write the bugs of this run to the --baseline file")
	set.StringVar(&options.Since, "since", "", "check only the functions that the changes since this git `ref` can affect")
	flags.declare(set)
	flags.factsSuffice = true
	set.Lookup("timeout").Usage += "; with 0, only the facts stage runs"
	flags.reports.declare(set)
	_ = cmd.RegisterFlagCompletionFunc("run", completeRun) // the flag exists
	return cmd
}

func (flags *checkFlags) execute(cmd *cobra.Command, targets []string) error {
	began := time.Now()
	dismiss := flags.watch()
	defer dismiss()
	program, err := withinBudget(cmd, flags.Budget, func() (*cosym.Program, error) { return flags.load(cmd, targets) })
	if err != nil {
		return err
	}
	totals, err := flags.check(cmd, program, began, dismiss)
	switch {
	case err != nil && !errors.Is(err, context.Canceled):
		return err
	case program.Broken() || err != nil:
		return exitStatus(statusCannotRun)
	case totals.NewBugs() > 0:
		return exitStatus(statusFound)
	case flags.requireProof && totals.Verdicts[cosym.Proved] < totals.Functions():
		return exitStatus(statusFound)
	}
	return nil
}

func (flags *checkFlags) load(cmd *cobra.Command, targets []string) (program *cosym.Program, err error) {
	if flags.config.Targets, flags.config.TrustInit = targets, flags.trustInit; flags.run != "" {
		if flags.config.Run, err = regexp.Compile(flags.run); err != nil {
			return nil, fmt.Errorf("--run: %w", err)
		}
	}
	if err := errors.Join(flags.prepare(), flags.reports.prepare(), useTags(cmd)); err != nil {
		return nil, err
	}
	options := &flags.options
	options.Policy, options.Timeout, options.NoClock, options.Jobs = flags.Policy, flags.Timeout, flags.NoClock, flags.Jobs
	options.FactsOnly = flags.Timeout == 0
	options.Memory, options.Certify, flags.config.Expect = flags.Memory, flags.certificates != "", options
	if program, err = cosym.Load(cmd.Context(), flags.config); err != nil {
		return nil, err
	}
	if printProblems(cmd, program.Problems()); len(program.Functions()) == 0 && flags.run != "" && !program.Broken() {
		return nil, flags.noMatch(program)
	}
	return program, nil
}

var regexpMarks = strings.NewReplacer("^", "", "$", "", `\`, "", ".*", "")

func (flags *checkFlags) noMatch(program *cosym.Program) error {
	similar, hint := program.Similar(strings.Trim(regexpMarks.Replace(flags.run), ".")), ""
	if !flags.config.All && (similar == nil || slices.ContainsFunc(similar, flags.config.Run.MatchString)) {
		similar, hint = nil, "; unexported ones need --all"
	}
	return fmt.Errorf("no function matches --run %s%s%s", flags.run, hint, didYouMean(similar))
}

// check calls checked before it writes the reports, which have a budget of their own.
func (flags *checkFlags) check(
	cmd *cobra.Command, program *cosym.Program, began time.Time, checked func(),
) (totals report.Totals, err error) {
	dir, _ := os.Getwd() // loading has succeeded there
	var writer report.Writer = report.Text{Out: os.Stdout, Dir: dir, Totals: &totals, Sources: report.Sources{}, Colour: report.WantsColour(os.Stdout)}
	if flags.json {
		writer = report.JSON{Out: os.Stdout, Dir: dir}
	}
	var progress *report.Progress
	var results []cosym.Result
	options := flags.options
	options.Budget = max(flags.Budget-time.Since(began), 1)
	options.Surveyed = totals.AddSites
	options.Started = func(functions int) { progress = new(report.NewProgress(functions)) }
	options.Progress, options.Warn = func() { progress.Step() }, func(warning string) { cmd.PrintErrln(warning) }
	checkErr := program.Check(cmd.Context(), options, func(r cosym.Result) {
		progress.Clear()
		if totals.Add(r); err == nil {
			err = writer.Write(r)
		}
		if flags.reports.wanted() {
			results = append(results, r)
		}
		if options.Certify && err == nil {
			err = report.WriteCertificates(flags.certificates, r)
		}
	})
	checked()
	if progress == nil {
		return totals, checkErr
	}
	totals.Elapsed = time.Since(began)
	err = errors.Join(err, writer.Close(totals), flags.reports.write(cmd, program, options, report.Run{
		Dir: dir, Version: currentVersion(), Results: results, Totals: totals,
		Problems: program.Problems(), Incomplete: program.Broken() || checkErr != nil, RequireProof: flags.requireProof,
	}))
	if err != nil {
		return totals, err
	}
	return totals, checkErr
}
