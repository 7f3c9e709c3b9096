package check

import (
	"context"
	"time"
)

// newClocks gives each part of an analysis a backstop of its own, so that waiting for an invariant that all functions share costs it nothing.
func newClocks(run context.Context, limit time.Duration) (start func() context.Context, stop func()) {
	cancel := func() {}
	return func() (clock context.Context) {
		cancel()
		clock, cancel = context.WithTimeout(run, limit)
		return clock
	}, func() { cancel() }
}
