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

// start gives the next part of the work what is left of the time.
func (c *clock) start() context.Context {
	c.stop()
	if c.limit == 0 {
		return c.run
	}
	part, cancel := context.WithDeadline(c.run, c.began.Add(c.limit))
	c.cancel = cancel
	return part
}

func (c *clock) spent() bool { return c.limit > 0 && time.Since(c.began) >= c.limit }

func (c *clock) stop() {
	if c.cancel != nil {
		c.cancel()
	}
}
