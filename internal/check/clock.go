package check

import (
	"context"
	"time"
)

// clock is the backstop of one function. It stands still while the function waits for an invariant, which all functions share.
type clock struct {
	run         context.Context
	limit, used time.Duration // with no limit, only the end of the run counts
	started     time.Time
	cancel      func()
}

// start gives the next part of the work what is left of the time. One that would get little may run a little over.
func (c *clock) start() context.Context {
	if c.stop(); c.limit == 0 {
		return c.run
	}
	part, cancel := context.WithTimeout(c.run, c.allowance())
	c.started, c.cancel = time.Now(), cancel
	return part
}

func (c *clock) allowance() time.Duration {
	left := c.limit - c.used
	return max(left, min(c.limit/4, left+c.limit/16))
}

func (c *clock) stop() {
	if c.cancel != nil {
		c.cancel()
		c.used, c.cancel = c.used+time.Since(c.started), nil
	}
}
