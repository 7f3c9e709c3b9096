package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cosym/internal/check"
	"cosym/internal/project"
	"cosym/internal/report"
)

// projectFlags are those of check that leave out what a project knows already.
type projectFlags struct {
	baseline, since string
	update          bool
	project         *project.Project
}

func (flags *projectFlags) declareProject(set *pflag.FlagSet) {
	set.StringVar(&flags.baseline, "baseline", "", "do not report the bugs that this `file` lists")
	set.BoolVar(&flags.update, "update-baseline", false, "write the bugs of this run to the --baseline file")
	set.StringVar(&flags.since, "since", "", "check only the functions that the changes since this git `ref` can affect")
}

// openProject reads the suppressions, and returns those of the functions that are to be checked.
func (flags *checkFlags) openProject(ctx context.Context, loaded targets, functions []check.Function) (_ []check.Function, err error) {
	var baseline project.Baseline
	if flags.baseline != "" {
		if baseline, err = project.ReadBaseline(flags.baseline); errors.Is(err, fs.ErrNotExist) && !flags.update {
			return nil, fmt.Errorf("there is no baseline %s; --update-baseline writes it", flags.baseline)
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	} else if flags.update {
		return nil, errors.New("--update-baseline needs --baseline FILE")
	}
	if flags.project, err = project.New(loaded.programs, baseline, flags.update); err != nil {
		return nil, err
	}
	if flags.project.Suppresses() {
		flags.Accepted = flags.project.Accepts
	}
	if flags.since == "" {
		return functions, nil
	}
	affected, err := project.AffectedSince(ctx, flags.since, loaded.programs, flags.all)
	if err != nil {
		return nil, fmt.Errorf("--since %s: %w", flags.since, err)
	}
	return slices.DeleteFunc(functions, func(f check.Function) bool { return !affected(f) }), nil
}

// closeProject writes the baseline, or tells of the suppressions that are no longer needed.
func (flags *checkFlags) closeProject(cmd *cobra.Command, loaded targets) error {
	if loaded.broken || cmd.Context().Err() != nil {
		if flags.update {
			return fmt.Errorf("%s was not written, since the run is incomplete", flags.baseline)
		}
		return nil
	}
	if dir, _ := os.Getwd(); flags.run == "" && flags.since == "" && flags.shard.count <= 1 {
		for _, unused := range flags.project.UnusedIgnores() {
			cmd.PrintErrf("%s: this //cosym:ignore matches no finding\n", report.Place(dir, unused))
		}
	}
	updated, fixed := flags.project.Updated()
	if flags.update {
		return updated.Write(flags.baseline)
	} else if fixed > 0 {
		cmd.PrintErrf("%s: %d of its findings no longer occur; --update-baseline removes them\n", flags.baseline, fixed)
	}
	return nil
}
