package fuzz

import (
	"math/bits"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// A slot stands for one side of a branch, alone or under the calls that led to it. Few share one.
type slot uint16

func slotOf(at exec.Place, taken bool, calls uint64) slot {
	key := at.Func.ID + uint64(at.Block)<<1 + calls<<8
	if taken {
		key++
	}
	return slot(term.SpareAddress(key) >> 24)
}

// novelty says how new the branches of a run were. More is better.
type novelty int

const (
	nothingNew novelty = iota
	newForLibrary
	newCountOrCaller
	newInProgram
)

// coverage counts the branches of one run, and remembers those of all.
type coverage struct {
	own     func(unit string) bool
	counts  [1 << 16]uint8
	seen    [1 << 16]uint8 // a bit for each power of two among the counts
	touched []touch
}

type touch struct {
	slot
	in         *ir.Func
	underCalls bool
}

func (c *coverage) Branched(at exec.Place, taken bool) {
	if s := slotOf(at, taken, 0); c.counts[s] == 0 {
		c.counts[s], c.touched = 1, append(c.touched, touch{s, at.Func, false})
	} else if c.counts[s] < 255 {
		c.counts[s]++
	}
	if s := slotOf(at, taken, at.Calls); c.counts[s] == 0 {
		c.counts[s], c.touched = 1, append(c.touched, touch{s, at.Func, true})
	}
}

func (*coverage) Decided(exec.Decision)                       {}
func (*coverage) Pinned(term.Term)                            {}
func (*coverage) Compared(exec.Place, term.Term, int, string) {}

func (c *coverage) reset() {
	for _, t := range c.touched {
		c.counts[t.slot] = 0
	}
	c.touched = c.touched[:0]
}

// absorb adds the latest run to what has been seen.
func (c *coverage) absorb() (best novelty) {
	for _, t := range c.touched {
		bucket, before := uint8(1)<<(bits.Len8(c.counts[t.slot])-1), c.seen[t.slot]
		if before&bucket != 0 {
			continue
		}
		c.seen[t.slot] |= bucket
		found := newForLibrary
		if !t.in.Hidden && c.own(t.in.Unit) {
			found++
		}
		if before == 0 && !t.underCalls {
			found++
		}
		best = max(best, found)
	}
	return best
}
