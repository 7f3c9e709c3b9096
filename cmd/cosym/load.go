package main

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"cosym/internal/lang"
	"cosym/internal/lang/golang"
	"cosym/internal/target"
)

// leastLoadingTime lets a run with a small budget still list its functions.
const leastLoadingTime = 2 * time.Second

// withinBudget ends the command's context if loading takes all the time of the run.
func withinBudget[T any](cmd *cobra.Command, budget time.Duration, load func() (T, error)) (T, error) {
	defer cmd.SetContext(cmd.Context())
	loading, cancel := context.WithTimeout(cmd.Context(), max(budget, leastLoadingTime))
	defer cancel()
	cmd.SetContext(loading)
	loaded, err := load()
	if err != nil && errors.Is(loading.Err(), context.DeadlineExceeded) {
		err = errors.New("--budget ended before the targets were loaded")
	}
	return loaded, err
}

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

// functionIn is the FUNC of TARGET [FUNC [ARG...]], or empty.
func functionIn(args []string) string {
	if len(args) < 2 {
		return ""
	}
	return args[1]
}
