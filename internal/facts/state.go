package facts

import (
	"slices"

	"cosym/internal/ir"
)

// state is what is known on some paths to one place in a function.
type state struct {
	// regs are the registers that the present block uses; between functions, the results.
	regs []*value
	knowledge
	table   *table
	cells   []cell
	written writes
	// guards are the conditions on the inputs that all its paths have branched on, the latest last.
	guards []*value
	// reason is the condition of the latest branch, if all its paths have the same.
	reason *value
	// needs, unless nil, says that its paths are taken only if one of these is nil.
	needs    []origin
	deferred *deferral
}

// deferral is the latest of a list of deferred calls.
type deferral struct {
	fn          *ir.Func
	environment *value
	earlier     *deferral
}

func (d *deferral) same(other *deferral) bool {
	return d == other || d != nil && other != nil && d.fn == other.fn && d.environment == other.environment && d.earlier.same(other.earlier)
}

func (s *state) clone() *state {
	c := *s
	c.regs = slices.Clone(s.regs)
	c.ranges = slices.Clone(s.ranges)
	c.cells = slices.Clone(s.cells)
	// The other lists only grow at their ends, or are replaced.
	c.relations, c.choices, c.guards = slices.Clip(s.relations), slices.Clip(s.choices), slices.Clip(s.guards)
	return &c
}

// supposing is a copy that serves only to add conditions to.
func (s *state) supposing() *state {
	light := *s
	light.regs, light.cells = nil, nil
	return light.clone()
}

// maxGuards is how many conditions of branches a hazard keeps.
const maxGuards = 4

// branch is assume for a condition that decides what runs next.
func (s *state) branch(cond *value) bool {
	if s.isTrue(cond) {
		return true
	} else if !s.assume(cond) {
		return false
	}
	s.reason = cond
	s.guardBy(cond)
	return true
}

func (s *state) guardBy(cond *value) {
	switch {
	case cond.kind == both:
		s.guardBy(cond.args[0])
		s.guardBy(cond.args[1])
	case cond.input && cond.kind != constant && mentionsOnly(cond, isNoLock) && !slices.Contains(s.guards, cond):
		if len(s.guards) >= maxGuards {
			oldest := max(0, slices.IndexFunc(s.guards, func(g *value) bool { return !g.isAboutSupplier() }))
			s.guards = slices.Delete(slices.Clone(s.guards), oldest, oldest+1)
		}
		s.guards = append(s.guards, cond)
	}
}

// originsOf lists the ways in which a word can be nil in a state. It reports false if it can for any reason.
func (s *state) originsOf(v *value) (origins []origin, known bool) {
	switch {
	case s.isNonZero(v):
		return nil, true
	case v.origins != nil:
		return v.origins, true
	}
	return s.needs, s.needs != nil
}

// unite adds some origins to others. It reports false if there are too many.
func unite(a, b []origin) (all []origin, ok bool) {
	all = slices.Clip(a)
	for _, o := range b {
		if !slices.Contains(all, o) {
			all = append(all, o)
		}
	}
	return all, len(all) <= maxOrigins
}

// forgetDead drops what is known of the atoms that nothing can mention again.
func (s *state) forgetDead(live func(*value) bool) {
	s.cells = slices.DeleteFunc(s.cells, func(c cell) bool { return c.before == nil && (!live(c.column.root()) || !mentionsOnly(c.row, live)) })
	s.ranges = slices.DeleteFunc(s.ranges, func(r ranged) bool { return !live(r.atom) })
	isDead := func(cond *value) bool { return !mentionsOnly(cond, live) }
	if slices.ContainsFunc(s.choices, isDead) {
		s.choices = slices.DeleteFunc(slices.Clone(s.choices), isDead)
	}
	s.project(live)
}

func mentionsOnly(v *value, allowed func(*value) bool) bool {
	only := true
	v.walk(func(atom *value) bool {
		if atom.kind == both || atom.kind == either || atom.kind == negation {
			return true
		}
		only = only && allowed(atom)
		return false
	})
	return only
}

// reachable tells the values that can be built from the inputs, from some roots and from the memory that those lead to.
func (s *state) reachable(roots []*value) func(*value) bool {
	seen := make(map[*value]bool, 2*len(roots))
	mark := func(atom *value) bool {
		isNew := !atom.input && !seen[atom]
		if isNew {
			seen[atom] = true
		}
		return isNew
	}
	var live func(*value) bool
	live = func(v *value) bool {
		if v.input || seen[v] {
			return true
		} else if v.kind == unknown || v.kind == object || v.opaque {
			return false
		}
		return !slices.ContainsFunc(v.args[:], func(arg *value) bool { return arg != nil && !mentionsOnly(arg, live) })
	}
	for _, v := range roots {
		if v != nil {
			v.walk(mark)
		}
	}
	for count := -1; count < len(seen); {
		count = len(seen)
		for _, c := range s.cells {
			if c.before != nil || live(c.column.root()) && mentionsOnly(c.row, live) {
				c.word.walk(mark)
			}
			if c.before != nil {
				c.before.walk(mark)
			}
		}
	}
	return live
}

func isNoLock(atom *value) bool { return atom.slot.Region == nil || !atom.slot.Region.Kept }
