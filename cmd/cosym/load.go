package main

import (
	"github.com/spf13/cobra"

	"cosym/internal/lang"
	"cosym/internal/lang/golang"
	"cosym/internal/target"
)

// load reads targets, and reports what is wrong with them.
func load(cmd *cobra.Command, names []string, options golang.Options) (target.Set, error) {
	if err := useTags(cmd); err != nil {
		return target.Set{}, err
	}
	loaded, err := target.Load(cmd.Context(), names, options)
	printProblems(cmd, loaded.Problems)
	return loaded, err
}

func useTags(cmd *cobra.Command) error {
	if tags := cmd.Flag("tags"); tags.Changed {
		return golang.UseTags(cmd.Context(), tags.Value.String())
	}
	return nil
}

func printProblems(cmd *cobra.Command, problems []string) {
	for _, line := range problems {
		cmd.PrintErrln(line)
	}
}

// loadWhole is for commands that have nothing to do unless the target compiles.
func loadWhole(cmd *cobra.Command, name string) (lang.Program, error) {
	loaded, err := load(cmd, []string{name}, golang.Options{})
	if err != nil {
		return nil, err
	} else if loaded.Broken {
		return nil, exitStatus(statusCannotRun)
	}
	return loaded.Programs[0], nil
}
