package facts

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// States are kept apart for as long as they differ in which of their words are nil, false or negative. That is
// what ties a result to its error: the state in which err is nil is the one in which the pointer is not.

// How many states stay apart.
const (
	maxStates           = 6
	maxStatesInLibrary  = 3
	maxStatesAfterCalls = 10
	maxCases            = 4
)

// sign is what tells a word in one state from that in another.
type sign uint8

const (
	eitherSign sign = iota
	unset
	set
)

func (s *state) signOf(word *value, r *ir.Region, byLengths bool) sign {
	if word == nil {
		return eitherSign
	} else if r.Sort == term.Bool {
		if s.settles(word, true, 0) {
			return set
		} else if s.settles(word, false, 0) {
			return unset
		}
		return eitherSign
	}
	switch values := s.rangeOf(word); {
	case !r.Nullable() && (r.Role != ir.Length || !byLengths):
		if r.Sort == term.I64 && values == between(-1, -1) {
			return unset
		}
	case values == never.bounds:
		return unset
	case one.atMost(values.Lo):
		return set
	}
	return eitherSign
}

// grouping says how some states are merged.
type grouping struct {
	regions []*ir.Region // of their registers
	limit   int
	// byLengths tells an empty list from one that is not.
	byLengths bool
}

type group struct {
	*state
	signs []sign
}

func (f *frame) newGroup(s *state, by grouping) group {
	signs := make([]sign, 0, len(s.regs)+len(f.arguments))
	for i, word := range s.regs {
		signs = append(signs, s.signOf(word, by.regions[i], by.byLengths))
	}
	// The caller of an inlined function goes on with the arguments, whether or not the function does.
	for i, word := range f.arguments {
		signs = append(signs, s.signOf(word, f.fn.Params[i], true))
	}
	return group{s, signs}
}

func (g group) distance(other group) (d int) {
	for i, own := range g.signs {
		if own != other.signs[i] {
			d++
		}
	}
	if !g.deferred.same(other.deferred) {
		d += len(g.signs) + 1
	}
	return d
}

// merge joins the states that are alike, and then the most similar ones until few enough are left.
func (f *frame) merge(states []*state, by grouping) []*state {
	if len(states) < 2 {
		return states
	}
	var groups []group
	for _, s := range states {
		groups = append(groups, f.newGroup(s, by))
		first, second, distance := closest(groups)
		if len(groups) > 1 && (distance == 0 || len(groups) > by.limit) {
			groups[first] = f.newGroup(f.join(groups[first].state, groups[second].state, by.regions), by)
			groups = slices.Delete(groups, second, second+1)
		}
	}
	states = states[:0]
	for _, g := range groups {
		states = append(states, g.state)
	}
	return states
}

func closest(groups []group) (first, second, distance int) {
	distance = -1
	for j := range groups {
		for i := range j {
			if d := groups[i].distance(groups[j]); distance < 0 || d < distance {
				first, second, distance = i, j, d
			}
		}
	}
	return first, second, distance
}

func (f *frame) join(a, b *state, regions []*ir.Region) *state {
	f.spend(8 + len(a.regs)/4)
	if !a.deferred.same(b.deferred) {
		f.loosenDeferred(a)
		f.loosenDeferred(b)
	}
	return join(a, b, regions)
}
