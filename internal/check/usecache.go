package check

import (
	"context"

	"cosym/internal/cache"
	"cosym/internal/smt/z3"
)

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
