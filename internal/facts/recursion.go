package facts

import (
	"slices"
	"strings"
)

// The members of a recursive component are first told nothing of each other, and then what the round before has found.
// Each round is sound by induction on the depth of calls, so to stop early loses only precision.

// maxRefined bounds the components that get a third round.
const maxRefined = 16

// startProvisional tells the other members that the function may return anything, and run into any of its hazards.
func (n *node) startProvisional(r reach) {
	n.provisional = &Contract{name: n.fn.Name, checked: n.checked, recovers: true, cases: []outcome{anyOutcome(n.fn, writes{Reach: r})}}
	if !n.checked {
		n.provisional.hazards = []*hazard{{example: Issue{Kind: Dependency, What: "the recursion of " + n.fn.Name}}}
		return
	}
	if n.unlisted[0] == nil {
		n.unlisted = [2]*hazard{{}, {breaks: true}}
	}
	n.provisional.hazards = n.unlisted[:]
}

// refine analyses again the component that is on the stack from an index on.
func (p *Program) refine(first int) {
	round := func() {
		members := slices.Clone(p.stack[first:])
		slices.SortStableFunc(members, byName)
		for _, n := range members {
			n.contract = p.analyse(n)
		}
	}
	// The first round took each member to leave locks as it found them.
	if slices.ContainsFunc(p.stack[first:], func(n *node) bool { return n.contract.changesLocks() }) {
		for _, n := range p.stack[first:] {
			n.startProvisional(evenLocks)
		}
		round()
	}
	for i := 0; i < 1 || i < 2 && len(p.stack)-first <= maxRefined; i++ {
		for _, n := range p.stack[first:] {
			n.promote()
		}
		round()
	}
}

func (c *Contract) changesLocks() bool {
	return slices.ContainsFunc(c.cases, func(o outcome) bool {
		return o.written.Reach == evenLocks || slices.ContainsFunc(o.written.Slots, func(at slot) bool { return at.Region.Kept })
	})
}

// promote makes the latest contract the one that the other members are told.
func (n *node) promote() {
	if !n.checked {
		return
	}
	n.startProvisional(anything)
	promoted := *n.contract
	promoted.hazards = n.provisional.hazards
	for _, h := range n.contract.hazards {
		if len(h.when) > 0 {
			promoted.hazards = append(slices.Clip(promoted.hazards), &hazard{when: h.when, breaks: h.breaks})
		}
	}
	n.provisional = &promoted
}

// closeRecursion links the hazards that the other members were told of to the function's last ones.
func (n *node) closeRecursion() {
	if n.provisional == nil || !n.checked {
		return
	}
	told := map[string]*hazard{}
	for _, h := range n.provisional.hazards {
		told[h.key()] = h
	}
	for _, h := range n.contract.hazards {
		from := told[h.key()]
		if from == nil {
			from = told[(&hazard{breaks: h.breaks}).key()]
		}
		from.links = append(from.links, link{at: n.fn.Position, cause: h})
	}
}

// key is the same for hazards of one function that have the same conditions.
func (h *hazard) key() string {
	var key strings.Builder
	for _, cond := range h.when {
		key.WriteString(cond.String() + ";")
	}
	if h.breaks {
		key.WriteString("breaks")
	}
	return key.String()
}
