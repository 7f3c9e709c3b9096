package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"cosym/internal/check"
	"cosym/internal/lang/golang"
	"cosym/internal/report"
)

type checkFlags struct {
	analysisFlags
	projectFlags
	all, requireProof, noCache bool
	certificates, run          string
	shard                      shard
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [TARGET...]",
		Short: "Give a verdict for each function",
		Long: "Check gives each function a verdict: proved, bug, conditional or unknown.\n" +
			"A target is a Go package pattern (default ./...) or a .heap or .minipy file.\n" +
			"It exits with 0 if there is no bug, 1 if there is one, and 2 if it could not run.",
		Example: "  cosym check ./...\n  cosym check --run Decode --timeout 30s ./wire",
		RunE:    flags.execute,
	}
	set := cmd.Flags()
	set.BoolVar(&flags.json, "json", false, "print one JSON object for each function")
	set.BoolVar(&flags.Strict, "strict", false, "count as bugs the failures for which the caller is to blame")
	set.StringVar(&flags.run, "run", "", "check only the functions whose full names match this `regexp`")
	set.BoolVar(&flags.noCache, "no-cache", false, "neither read nor write stored results")
	set.Var(&flags.shard, "shard", "check only part I of N, counting from 1")
	set.BoolVar(&flags.all, "all", false, "check unexported functions too")
	set.BoolVar(&flags.requireProof, "require-proof", false, "exit with 1 unless every function is proved")
	set.StringVar(&flags.certificates, "certificates", "", "write the obligations of each proof, as SMT-LIB, under this `directory`")
	set.BoolVar(&flags.NoConfirm, "no-confirm", false, "never run the analysed code natively; an input that fails on the engine counts")
	flags.declare(set)
	flags.declareProject(set)
	return cmd
}

func (flags *checkFlags) execute(cmd *cobra.Command, patterns []string) error {
	began := time.Now()
	selected, err := regexp.Compile(flags.run)
	if err != nil {
		return fmt.Errorf("--run: %w", err)
	}
	if err := flags.prepare(); err != nil {
		return err
	}
	loaded, err := loadTargets(cmd, orEverything(patterns), golang.Options{TrustInit: flags.trustInit, Fuzz: selected.MatchString})
	if err != nil {
		return err
	}
	functions := slices.DeleteFunc(loaded.functions(flags.all), func(f check.Function) bool { return !selected.MatchString(f.Name) })
	if len(functions) == 0 && flags.run != "" && !loaded.broken {
		return fmt.Errorf("no function matches --run %s; unexported ones need --all", flags.run)
	}
	functions = slices.DeleteFunc(functions, func(f check.Function) bool { return !flags.shard.has(f.Name) })
	if functions, err = flags.openProject(cmd.Context(), loaded, functions); err != nil {
		return err
	}
	if flags.Certify = flags.certificates != ""; !flags.noCache && !flags.Certify {
		if flags.Cache, err = openCache(cmd.Context(), flags.Z3); err != nil {
			cmd.PrintErrln("cosym: going on without the cache:", err)
		} else {
			defer flags.Cache.Trim()
		}
	}
	flags.Budget -= time.Since(began)
	totals, err := flags.check(cmd.Context(), functions, began)
	if err == nil {
		err = flags.closeProject(cmd, loaded)
	}
	switch {
	case err != nil:
		return err
	case totals.NewBugs() > 0:
		return exitStatus(statusFound)
	case loaded.broken || cmd.Context().Err() != nil:
		return exitStatus(statusCannotRun)
	case flags.requireProof && totals.Verdicts[check.Proved] < len(functions):
		return exitStatus(statusFound)
	}
	return nil
}

func (flags *checkFlags) check(ctx context.Context, functions []check.Function, began time.Time) (totals report.Totals, err error) {
	dir, _ := os.Getwd() // loading has succeeded there
	var writer report.Writer = report.Text{Out: os.Stdout, Dir: dir, Totals: &totals}
	if flags.json {
		writer = report.JSON{Out: os.Stdout, Dir: dir}
	}
	progress := report.NewProgress(len(functions))
	flags.Progress = progress.Step
	check.Run(ctx, functions, flags.Options, func(r check.Result) {
		progress.Clear()
		flags.project.Annotate(&r)
		if totals.Add(r); err == nil {
			err = writer.Write(r)
		}
		if flags.Certify && err == nil {
			err = report.WriteCertificates(flags.certificates, r)
		}
	})
	totals.Elapsed = time.Since(began)
	return totals, errors.Join(err, writer.Close(totals))
}
