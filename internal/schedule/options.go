package schedule

import (
	"context"
	"time"

	"cosym/internal/cache"
	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/smt/z3"
	"cosym/internal/tactic"
	"cosym/internal/verdict"
)

// Options are the settings of a run. A cached result holds for the same ones, but for those that spelled leaves out.
type Options struct {
	check.Policy
	// Goal, if not nil, is the line of a Fatal site. No other failure then counts.
	Goal *ir.Position
	// Certify makes each proof come with its obligations.
	Certify bool
	Z3      string // the path of the solver
	Strict  bool
	// Timeout is the most effort for one function. With none, only the facts stage runs.
	Timeout time.Duration
	// NoClock does without the backstop for one function. Only Budget is then timed.
	NoClock bool
	Budget  time.Duration // for them all. Its last part, and a tenth more, is for confirming what has been found
	// Memory, if not zero, is how many bytes the process may take. A function that needs more is given up.
	Memory uint64
	Jobs   int
	Cache  *cache.Store // may be nil
	// Progress, if not nil, is called as each function's analysis ends, from any goroutine.
	Progress func()
	// Surveyed, if not nil, says that the functions are all the entry points, and is given the sites of each program's checked code.
	// It is called before any result is emitted. A site that it gets as proved may yet be open in some result.
	Surveyed func([]verdict.Site)
	// NoConfirm runs nothing natively. An input that fails on the engine then counts.
	NoConfirm bool
	// Accepted, if not nil, tells the bugs that the user knows of. They do not end the search for others. It is called from any goroutine.
	Accepted func(verdict.Finding) bool
}

// Settings is the part of the options that the tactics need.
func (o Options) Settings() tactic.Settings {
	return tactic.Settings{Policy: o.Policy, Goal: o.Goal, Certify: o.Certify, Z3: o.Z3, Strict: o.Strict, Memory: o.Memory}
}

// UseCache sets Cache to the user's unless it is set, or warns that there is none to be had. The result is to be called after the run.
func (o *Options) UseCache(ctx context.Context, warn func(string)) (done func()) {
	if o.Cache == nil {
		var err error
		if o.Cache, err = OpenCache(ctx, o.Z3); err != nil {
			warn("cosym: going on without the cache: " + err.Error())
			return func() {}
		}
	}
	return o.Cache.Trim
}

// OpenCache opens the user's, for a solver.
func OpenCache(ctx context.Context, solver string) (*cache.Store, error) {
	dir, err := cache.DefaultDir()
	if err != nil {
		return nil, err
	}
	version, err := z3.Version(ctx, solver)
	if err != nil {
		return nil, err
	}
	return cache.Open(dir, version)
}

// backstop is the time after which a function is given up, for work that its effort misjudges by far.
func (o Options) backstop() time.Duration {
	if o.NoClock {
		return 0
	}
	return max(10*o.Timeout, 30*time.Second)
}
