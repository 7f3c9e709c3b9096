package facts

import (
	"cmp"
	"cosym/internal/ir"
	"slices"
)

// How many hazards a contract has. The events of the others are left to all callers alike.
const (
	maxHazards          = 40
	maxHazardsOfLibrary = 10
)

// condition is what the events of one hazard have in common.
type condition struct {
	guards  [maxGuards + 1]*value
	culprit *value
	breaks  bool
}

// detail is how much of their conditions events keep.
type detail uint8

const (
	allGuards detail = iota
	onlySuppliers
)

func (e event) condition(d detail) condition {
	c, count := condition{culprit: e.culprit, breaks: e.breaks()}, 0
	for _, guard := range e.guards {
		if guard != e.culprit && count < len(c.guards) && (d == allGuards || guard.isAboutSupplier()) {
			c.guards[count] = guard
			count++
		}
	}
	return c
}

// weakest is the condition that is left when a contract has no room for this one.
func (c condition) weakest() condition { return condition{breaks: c.breaks} }

// hazards groups the events by their conditions. To drop a part of a condition is always sound.
func (a *analysis) hazards() []*hazard {
	limit := maxHazards
	if !a.checked {
		limit = maxHazardsOfLibrary
	}
	d := allGuards
	order, events := a.group(d)
	if len(order) > limit {
		d = onlySuppliers
		order, events = a.group(d)
	}
	slices.SortStableFunc(order, func(x, y condition) int { return cmp.Compare(worth(y, events[y]), worth(x, events[x])) })
	for _, c := range order[min(limit, len(order)):] {
		weakest := c.weakest()
		if c == weakest {
			continue
		} else if events[weakest] == nil {
			order = append(order, weakest)
		}
		for _, e := range events[c] {
			e.precondition = false
			events[weakest] = append(events[weakest], e)
		}
		delete(events, c)
	}
	var all []*hazard
	for _, c := range order {
		if events[c] != nil {
			all = append(all, a.newHazard(c, events[c]))
		}
	}
	return all
}

func (a *analysis) group(d detail) (order []condition, events map[condition][]event) {
	events = map[condition][]event{}
	for _, e := range a.events {
		c := e.condition(d)
		if events[c] == nil {
			order = append(order, c)
		}
		events[c] = append(events[c], e)
	}
	return order, events
}

// worth ranks a condition by how likely it is to be all that stands between its events and a proof.
func worth(c condition, events []event) int {
	switch {
	case c == c.weakest():
		return 10
	case !slices.ContainsFunc(events, func(e event) bool { return e.unless == nil }):
		return 1 // a place may rule them out
	case c.culprit == nil && c.guards[0].isAboutSupplier():
		return 6
	case c.culprit == nil:
		return 0
	}
	depth := 0
	c.culprit.walk(func(atom *value) bool {
		if atom.kind == loaded {
			depth++
		}
		return true
	})
	if isVisible(c.culprit) {
		return 8 - min(depth, 4)
	}
	return 4 - min(depth, 2)
}

func (a *analysis) newHazard(c condition, events []event) *hazard {
	h := &hazard{breaks: c.breaks}
	for _, cond := range append(c.guards[:], c.culprit) {
		if cond != nil {
			h.when = append(h.when, cond)
		}
	}
	if !a.checked {
		e := events[max(0, slices.IndexFunc(events, func(e event) bool { return e.precondition && e.issue.Site != nil }))]
		// The state of a dependency's locks is its own affair.
		h.example, h.precondition = *e.issue, e.precondition && e.issue.Site != nil && e.issue.Site.Failure != ir.Fatal
		if h.example.What == "" && h.example.Site != nil {
			h.example.What = describeSite(h.example.Site, h.example.Func)
		}
		h.example.Kind = Dependency
		return h
	}
	seen := map[link]bool{}
	for _, e := range events {
		if !seen[e.link] {
			seen[e.link], h.links = true, append(h.links, e.link)
		}
	}
	return h
}
