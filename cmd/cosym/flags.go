package main

import (
	"errors"
	"runtime"

	"github.com/spf13/pflag"

	"cosym"
	"cosym/internal/schedule"
	"cosym/internal/smt/z3"
)

// analysisFlags are those that check and reach share. test has some of them, with defaults of its own.
type analysisFlags struct {
	schedule.Options
	json, trustInit bool
	// factsSuffice says that the command has something to say with no effort for tactics.
	factsSuffice bool
}

const trustInitUsage = "where there is no sandbox, run code even if initialisers may touch the outside world"

func (flags *analysisFlags) declare(set *pflag.FlagSet) {
	set.DurationVar(&flags.Timeout, "timeout", cosym.DefaultTimeout, "effort for one function")
	set.BoolVar(&flags.NoClock, "no-clock", false, "never give a function up because of the time it takes; --budget still holds")
	set.DurationVar(&flags.Budget, "budget", cosym.DefaultBudget, "time for the whole run")
	memoryFlag(set, &flags.Memory)
	set.IntVar(&flags.Jobs, "jobs", runtime.GOMAXPROCS(0), "functions to analyse at once")
	set.BoolVar(&flags.trustInit, "trust-init", false, trustInitUsage)
	policyFlags(set, &flags.Policy)
}

// prepare checks the flags, and finds the solver.
func (flags *analysisFlags) prepare() (err error) {
	if flags.Timeout < 0 || flags.Timeout == 0 && !flags.factsSuffice || flags.Budget <= 0 || flags.Jobs <= 0 {
		return errors.New("--timeout, --budget and --jobs must be positive")
	}
	limitMemory(flags.Memory)
	flags.Z3, err = z3.Find()
	return err
}
