package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"cosym/internal/check"
	"cosym/internal/lang/cil"
	"cosym/internal/lang/golang"
	"cosym/internal/report"
	"cosym/internal/schedule"
	"cosym/internal/smt/z3"
	"cosym/internal/target"
	"cosym/internal/verdict"
)

// Exit statuses of cosym reach.
const (
	statusUnreachable = 1
	statusUndecided   = 3
)

var errReachTarget = errors.New("reach takes Go packages, or one .NET assembly")

func reachCommand() *cobra.Command {
	var flags analysisFlags
	cmd := &cobra.Command{
		Use:   "reach FILE:LINE [PACKAGE... | ASSEMBLY]",
		Short: "Find an input that reaches a line, or prove that there is none",
		Long: "Reach looks for a call of an exported function of the packages (by default ./...) that gets to the first statement on the line.\n" +
			"It exits with 0 if it has run such an input, 1 if it has proved that there is none, 2 if it could not run, and 3 if it does not know.",
		Example:           "  cosym reach wire/record.go:41\n  cosym reach --timeout 30s internal/scan/scan.go:120 ./cmd/...",
		Args:              cobra.MinimumNArgs(1),
		RunE:              flags.reach,
		ValidArgsFunction: completeTargets,
	}
	flags.declare(cmd.Flags())
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the answer as a JSON object")
	return cmd
}

func (flags *analysisFlags) reach(cmd *cobra.Command, args []string) error {
	began := time.Now()
	defer flags.watch()()
	line, err := parseLine(args[0])
	if err != nil {
		return err
	}
	if err := flags.prepare(); err != nil {
		return err
	}
	return flags.guardingSolver(cmd, func() error { return flags.reachLine(cmd, line, args, began) })
}

func (flags *analysisFlags) reachLine(cmd *cobra.Command, line *golang.Line, args []string, began time.Time) error {
	loaded, err := withinBudget(cmd, flags.Budget, func() (target.Set, error) {
		return load(cmd, args[1:], golang.Options{TrustInit: flags.trustInit, Goal: line})
	})
	if err != nil {
		return err
	}
	goal, err := goalIn(loaded, line)
	if err != nil {
		return err
	}
	flags.Budget -= time.Since(began)
	defer loaded.StopAfter(cmd.Context(), flags.Budget)()
	answer := schedule.Reach(cmd.Context(), goal, flags.Options)
	if cause := context.Cause(cmd.Context()); errors.Is(cause, z3.ErrBroken) {
		return cause
	}
	var omissions verdict.Omissions
	for _, open := range answer.Open {
		omissions.Add(open)
	}
	dir, _ := os.Getwd() // loading has succeeded there
	write := report.Text{Out: os.Stdout, Dir: dir, Colour: report.WantsColour(os.Stdout)}.Reach
	if flags.json {
		write = report.JSON{Out: os.Stdout, Dir: dir}.Reach
	}
	switch err := write(args[0], answer); {
	case err != nil || answer.Answer == schedule.Reached:
		return err
	case answer.Answer == schedule.Unreachable:
		return exitStatus(statusUnreachable)
	case cmd.Context().Err() != nil:
		return exitStatus(statusCannotRun)
	}
	return cmp.Or(omissions.Err(), error(exitStatus(statusUndecided)))
}

func goalIn(loaded target.Set, line *golang.Line) (check.Goal, error) {
	if loaded.Broken {
		return check.Goal{}, exitStatus(statusCannotRun)
	} else if len(loaded.Programs) != 1 {
		return check.Goal{}, errReachTarget
	}
	switch program := loaded.Programs[0].(type) {
	case *cil.Program:
		return program.Goal(line.File, line.Number)
	case *golang.Program:
		return program.Goal(), nil
	}
	return check.Goal{}, errReachTarget
}

func parseLine(text string) (*golang.Line, error) {
	colon := strings.LastIndex(text, ":")
	number, err := strconv.Atoi(text[colon+1:])
	if colon <= 0 || err != nil || number < 1 {
		return nil, fmt.Errorf("%s is not FILE:LINE, such as wire/record.go:41", text)
	}
	return &golang.Line{File: text[:colon], Number: number}, nil
}
