package cosym

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/schedule"
	"cosym/internal/smt/z3"
	"cosym/internal/verdict"
)

// The limits that zero stands for in [Options].
const (
	DefaultTimeout = 3 * time.Second
	DefaultBudget  = 4 * time.Minute
)

// ErrIncomplete is in the error of a check that has not examined every function.
var ErrIncomplete = verdict.ErrIncomplete

// Options are the settings of a check, as the flags of the same names are. The zero value has the defaults.
type Options struct {
	// Strict counts as bugs the failures for which the caller is to blame.
	Strict bool
	// Timeout is the effort for one function, and Budget the time for them all.
	Timeout, Budget time.Duration
	// FactsOnly stops after the facts stage, which needs no solver and runs no input.
	FactsOnly bool
	// Memory, if not zero, gives up a function once the process could not go on within so many bytes. The caller tells the collector.
	Memory uint64
	// NoClock does without the backstop that ends a function after ten times its Timeout.
	NoClock bool
	// Jobs is how many functions are analysed at once.
	Jobs int
	// NoConfirm runs nothing natively. An input that fails on the engine then counts.
	NoConfirm bool
	// NoCache neither reads nor writes stored results.
	NoCache bool
	// Certify gives each proof its Certificates. No stored result is then used.
	Certify bool
	// Baseline is a file of bugs that are known. UpdateBaseline writes those of this check to it.
	Baseline       string
	UpdateBaseline bool
	// Since is a git ref. Only the functions that later changes can affect are checked.
	Since  string
	Shard  Shard
	Policy Policy

	// Started, if not nil, is told how many functions there are, and Progress of each whose analysis ends, from any goroutine.
	Started  func(functions int)
	Progress func()
	// Surveyed, if not nil, is given all the sites of the checked packages before the first result, if all their entry points are checked.
	// A site that it gets as proved may yet be open or failing in a result.
	Surveyed func([]Site)
	// Warn, if not nil, gets what a user should know that is no result.
	Warn func(message string)
}

// Policy is the choices that change how a function is analysed, but never which verdict is right.
type Policy = check.Policy

// Shard is part Index of Count, counting from 1. The zero value is the whole.
type Shard struct{ Index, Count int }

// has goes by the name alone, so that a function stays with the job whose cache has it.
func (s Shard) has(function string) bool {
	return s.Count <= 0 || ir.Hash([]byte(function))%uint64(s.Count) == uint64(s.Index-1)
}

func (o Options) cached() bool { return !o.NoCache && !o.Certify }

func (o Options) settings() (schedule.Options, error) {
	solver, err := z3.Find()
	timeout := cmp.Or(o.Timeout, DefaultTimeout)
	if o.FactsOnly {
		timeout = 0
	}
	return schedule.Options{
		Z3: solver, Policy: cmp.Or(o.Policy, check.DefaultPolicy), Strict: o.Strict, Certify: o.Certify,
		Timeout: timeout, Budget: cmp.Or(o.Budget, DefaultBudget), NoClock: o.NoClock,
		Jobs: cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)), Memory: o.Memory, NoConfirm: o.NoConfirm, Progress: o.Progress,
	}, err
}

// Check emits a result for each function as soon as it can, in an order that is the same in every run, on the caller's goroutine.
// When the context ends, the functions that are not yet decided are emitted as unknown, and its error is returned.
// If the budget or a fault of the tools left some function unexamined, the error wraps [ErrIncomplete].
func (p *Program) Check(ctx context.Context, options Options, emit func(Result)) (err error) {
	if options.Warn == nil {
		options.Warn = func(string) {}
	}
	settings, err := options.settings()
	if err != nil || p.repeater.repeats(options, emit) {
		return cmp.Or(err, ctx.Err())
	} else if err := p.needCode(ctx); err != nil {
		return err
	}
	done := record{Functions: p.Functions()}
	if p.repeater != nil && options.cached() {
		done.Key, settings.Cache = p.repeater.key(options), p.repeater.store()
	}
	known, err := p.openProject(options)
	if err != nil {
		return err
	} else if known.Suppresses() {
		settings.Accepted = known.Accepts
	}
	functions, err := p.changed(ctx, options.Since)
	if err != nil {
		return err
	}
	if functions = slices.DeleteFunc(functions, func(f check.Function) bool { return !options.Shard.has(f.Name) }); options.Started != nil {
		options.Started(len(functions))
	}
	if options.cached() {
		defer settings.UseCache(ctx, options.Warn)()
	}
	guarded, release := z3.Guard(ctx, settings.Z3)
	defer release()
	if p.config.Run == nil && options.Since == "" && options.Shard.Count <= 1 {
		settings.Surveyed = func(sites []Site) {
			done.Sites = append(done.Sites, sites...)
			if options.Surveyed != nil {
				options.Surveyed(sites)
			}
		}
	}
	defer p.loaded.StopAfter(guarded, settings.Budget)()
	var omissions verdict.Omissions
	lasting := schedule.Run(guarded, functions, settings, func(r Result) {
		if brokenSolver(guarded) != nil && r.Cause == verdict.OutOfBudget {
			r.Cause, r.Reason = verdict.Fault, z3.ErrBroken.Error()
		}
		omissions.Add(r)
		if known.Annotate(&r); done.Key != "" {
			done.Results = append(done.Results, r)
		}
		emit(r)
	})
	warn := options.Warn
	options.Warn = func(warning string) {
		done.Warnings = append(done.Warnings, warning)
		warn(warning)
	}
	incomplete := cmp.Or(brokenSolver(guarded), omissions.Err())
	closeErr := p.closeProject(known, options, incomplete == nil && ctx.Err() == nil)
	if ctx.Err() != nil {
		err = cmp.Or(closeErr, ctx.Err())
	} else {
		err = errors.Join(closeErr, incomplete)
	}
	p.repeater.keep(done, options, lasting && err == nil && len(p.Problems()) == 0)
	return err
}

func brokenSolver(guarded context.Context) error {
	if cause := context.Cause(guarded); errors.Is(cause, z3.ErrBroken) {
		return fmt.Errorf("%w: %w", ErrIncomplete, cause)
	}
	return nil
}
