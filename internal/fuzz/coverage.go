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
	newCombination // of the program's own branches
	newCountOrCaller
	newInProgram
)

// coverage counts the branches of one run, and remembers those of all.
type coverage struct {
	own     func(unit string) bool
	counts  [1 << 16]uint8
	seen    [1 << 16]uint8 // a bit for each power of two among the counts
	touched []touch
	// combination is a hash of the program's own branches that the latest run took.
	combination  uint64
	combinations map[uint64]bool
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

const maxCombinations = 1024

// absorb adds the latest run to what has been seen. Only a small input is worth keeping for a combination.
func (c *coverage) absorb(small bool) (best novelty) {
	c.combination = 0
	for _, t := range c.touched {
		own := !t.in.Hidden && c.own(t.in.Unit)
		if own && !t.underCalls {
			c.combination += term.SpareAddress(uint64(t.slot))
		}
		bucket, before := uint8(1)<<(bits.Len8(c.counts[t.slot])-1), c.seen[t.slot]
		if before&bucket != 0 {
			continue
		}
		c.seen[t.slot] |= bucket
		switch first := before == 0 && !t.underCalls; {
		case own && first:
			best = newInProgram
		case own || first:
			best = max(best, newCountOrCaller)
		default:
			best = max(best, newForLibrary)
		}
	}
	if small && !c.combinations[c.combination] && len(c.combinations) < maxCombinations {
		c.combinations[c.combination], best = true, max(best, newCombination)
	}
	return best
}
