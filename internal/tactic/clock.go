package tactic

import (
	"context"
	"time"
)

// clock is the backstop of one function.
type clock struct {
	run    context.Context
	limit  time.Duration // with none, only the end of the run counts
	began  time.Time
	cancel func()
}

// start gives the next part of the work what is left of the time. One that would get little may run a little over.
func (c *clock) start() context.Context {
	if c.stop(); c.limit == 0 {
		return c.run
	}
	part, cancel := context.WithTimeout(c.run, allowance(c.limit, time.Since(c.began)))
	c.cancel = cancel
	return part
}

func allowance(limit, used time.Duration) time.Duration {
	left := limit - used
	return max(left, min(limit/4, left+limit/16))
}

func (c *clock) spent() bool { return c.limit > 0 && allowance(c.limit, time.Since(c.began)) <= 0 }

// lastMoment is when even the steps that a verdict in hand needs must end. It is zero if there is no limit.
func (c *clock) lastMoment() time.Time {
	if c.limit == 0 {
		return time.Time{}
	}
	return c.began.Add(c.limit + c.limit/12)
}

func (c *clock) stop() {
	if c.cancel != nil {
		c.cancel()
	}
}
