package facts

import (
	"slices"

	"cosym/internal/ir"
)

// Contract is all that callers know of a function. Its cases hold whether or not a caller rules its hazards out.
type Contract struct {
	name    string
	checked bool
	hazards []*hazard
	cases   []outcome
	// recovers says that, as a deferred call, it may end a panic.
	recovers bool
	assumes  assumptions
	// selectors are the inputs that decide what it calls.
	selectors []*value
	cursors   []cursor
}

// outcome is one way to return.
type outcome struct {
	results []*value
	knowledge
	cells   []cell
	written writes
	needs   []origin
}

// Limits on an outcome.
const (
	maxOutcomeCells     = 24
	maxOutcomeRanges    = 32
	maxOutcomeRelations = 16
	maxLoadDepth        = 2
)

func (s *state) outcome() outcome {
	s.dropCells(func(c cell) bool {
		isAsOnEntry := c.word.kind == loaded && c.word.input && c.word.args[0] == c.column && c.word.args[1] == c.row
		return c.before != nil || isAsOnEntry || !isShallow(c.column)
	})
	s.cells = last(s.cells, maxOutcomeCells)
	live := s.reachable(s.regs)
	s.forgetDead(func(atom *value) bool { return live(atom) && isShallow(atom) })
	o := outcome{results: s.regs, cells: slices.Clip(s.cells), written: s.written, needs: s.needs}
	o.ranges, o.relations, o.choices = s.ranges, last(s.relations, maxOutcomeRelations), last(s.choices, 2)
	// A caller gains most from what is known of the results, and of the arguments themselves.
	if len(o.ranges) > maxOutcomeRanges {
		o.ranges = slices.DeleteFunc(o.ranges, func(r ranged) bool { return r.atom.input && r.atom.kind != parameter })
	}
	return o
}

func last[T *value | cell](all []T, count int) []T { return all[max(0, len(all)-count):] }

// isShallow reports whether few loads lead to a value.
func isShallow(v *value) bool {
	depth := 0
	v.walk(func(atom *value) bool {
		if atom.kind == loaded && atom.slot.Region.Role != ir.Row {
			depth++
		}
		return depth <= maxLoadDepth && (atom.kind != loaded || atom.slot.Region.Role != ir.Row)
	})
	return depth <= maxLoadDepth
}

// apply takes a state with no registers to those whose registers are the results.
func (f *frame) apply(s *state, callee *Contract, args []*value) (after []*state) {
	f.assumes |= callee.assumes
	f.inherit(s, callee, args)
	for i := range callee.cases {
		returning := s
		if i < len(callee.cases)-1 {
			returning = s.clone()
		}
		b := f.bind(returning, args)
		b.ofDependency = !callee.checked
		if b.enter(&callee.cases[i]) {
			after = append(after, returning)
		}
	}
	return after
}

// enter takes the state through a call that ends in one way, and reports whether it can.
func (b *binding) enter(o *outcome) bool {
	s := b.state
	b.spend(4 + len(o.ranges) + len(o.cells))
	for _, r := range o.ranges {
		if !b.restrict(r) {
			return false
		}
	}
	for _, cond := range slices.Concat(o.relations, o.choices) {
		if !s.add(b.value(cond)) {
			return false
		}
	}
	if needs, known := b.origins(o.needs); known && len(needs) == 0 {
		return false
	} else if known {
		s.needs = needs
	}
	// All is read from the memory before the call.
	results, cells := make([]*value, len(o.results)), slices.Clone(o.cells)
	for i, word := range o.results {
		results[i] = b.value(word)
	}
	for i, c := range cells {
		cells[i].column, cells[i].row, cells[i].word = b.value(c.column), b.value(c.row), b.value(c.word)
	}
	for _, word := range b.args {
		escape(word)
	}
	s.undergo(o.written)
	for _, c := range cells {
		c.slot = slotOf(c.Region, c.column, c.Place)
		escape(c.word)
		if i := s.findCell(c.Region, c.column, c.row); i < 0 {
			s.remember(c)
		} else if s.cells[i].before == nil {
			s.cells[i] = c
		}
	}
	s.regs = results
	return s.resolve()
}
