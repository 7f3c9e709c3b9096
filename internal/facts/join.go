package facts

import (
	"cmp"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// joiner makes the state that stands for two. Where they hold different words it has a new atom, a phi,
// of which it keeps what holds on both sides:
//
//	i = 0, with 0 < len(s)    and    i = j + 1, with j + 1 < len(s)    give    i = phi, with 0 <= phi < len(s)
type joiner struct {
	sides  [2]*state
	joined *state
	phis   map[[2]*value]*value
	// numbers are the phis that relations may speak of.
	numbers []phi
}

type phi struct {
	atom  *value
	words [2]*value
}

// maxRelatedPhis bounds those that are compared with each other.
const maxRelatedPhis = 6

// join takes states whose registers have the same regions, and whose deferred calls are the same.
func join(a, b *state, regions []*ir.Region) *state {
	j := joiner{sides: [2]*state{a, b}, phis: map[[2]*value]*value{}}
	j.joined = &state{table: a.table, regs: make([]*value, len(a.regs)), written: a.written.union(b.written), deferred: a.deferred}
	j.joinPaths()
	j.joinKnowledge()
	for i := range a.regs {
		if a.regs[i] != nil && b.regs[i] != nil {
			j.joined.regs[i] = j.word(a.regs[i], b.regs[i], regions[i])
		} else if one := cmp.Or(a.regs[i], b.regs[i]); one != nil {
			escape(one)
		}
	}
	j.joinCells()
	j.relatePhis()
	return j.joined
}

func (j *joiner) joinPaths() {
	a, b, s := j.sides[0], j.sides[1], j.joined
	for _, guard := range a.guards {
		if slices.Contains(b.guards, guard) {
			s.guards = append(s.guards, guard)
		}
	}
	if a.reason == b.reason {
		s.reason = a.reason
	}
	if needs, ok := unite(a.needs, b.needs); ok && a.needs != nil && b.needs != nil {
		s.needs = needs
	}
}

func (j *joiner) joinKnowledge() {
	a, b, s := j.sides[0], j.sides[1], j.joined
	for _, r := range a.ranges {
		if r.interval = r.hull(b.rangeOf(r.atom)); r.interval != r.atom.bounds {
			s.ranges = append(s.ranges, r)
		}
	}
	for i, side := range j.sides {
		other := j.sides[1-i]
		for _, cond := range side.relations {
			if !slices.Contains(s.relations, cond) && (slices.Contains(other.relations, cond) || other.settles(cond, true, 2)) {
				s.relations = append(s.relations, cond)
			}
		}
		for _, cond := range side.choices {
			if len(s.choices) < maxChoices && !slices.Contains(s.choices, cond) && other.settles(cond, true, 0) {
				s.choices = append(s.choices, cond)
			}
		}
	}
}

func (j *joiner) joinCells() {
	a, b, s := j.sides[0], j.sides[1], j.joined
	kept := func(c cell, other *state) int {
		i := other.findCell(c.Region, c.column, c.row)
		if i >= 0 && other.cells[i].before == c.before {
			return i
		}
		s.lose(c)
		return -1
	}
	for _, c := range a.cells {
		if i := kept(c, b); i >= 0 {
			c.word = j.word(c.word, b.cells[i].word, c.Region)
			s.cells = append(s.cells, c)
		}
	}
	for _, c := range b.cells {
		if c.before != nil {
			kept(c, a)
		}
	}
}

func (j *joiner) word(x, y *value, region *ir.Region) *value {
	if x == y {
		return x
	} else if known := j.phis[[2]*value{x, y}]; known != nil && known.sort == region.Sort {
		return known
	}
	a, b, s := j.sides[0], j.sides[1], j.joined
	escape(x)
	escape(y)
	if region.Sort == term.Bool {
		if a.isTrue(x) && b.isTrue(y) {
			return always
		} else if a.isFalse(x) && b.isFalse(y) {
			return never
		}
		j.phis[[2]*value{x, y}] = s.table.anyCondition()
		return j.phis[[2]*value{x, y}]
	}
	values := a.rangeOf(x).hull(b.rangeOf(y))
	if values.isPoint() {
		return s.table.constant(values.Lo)
	}
	atom := s.table.anyIn(region)
	s.narrow(atom, values)
	j.phis[[2]*value{x, y}] = atom
	switch {
	case region.Nullable():
		atom.library = isLibraryOrNil(x) && isLibraryOrNil(y)
		atom.foreign = (x == never || x.isForeign()) && (y == never || y.isForeign())
		atom.origins = joinOrigins(a, x, b, y)
	case isCounted(region):
		j.numbers = append(j.numbers, phi{atom, [2]*value{x, y}})
	}
	return atom
}

// isCounted reports whether the words of a region are worth relating to each other.
func isCounted(r *ir.Region) bool {
	return r.Role == ir.Length || r.Role == ir.Scalar && (r.Sort == term.I64 || r.Sort == term.I32 || r.Sort == term.Integer)
}

func joinOrigins(a *state, x *value, b *state, y *value) []origin {
	first, known := a.originsOf(x)
	second, alsoKnown := b.originsOf(y)
	if all, ok := unite(first, second); ok && known && alsoKnown {
		return all
	}
	return nil
}

// bound is the claim sign*word + rest <= 0, about some word.
type bound struct {
	sign int64
	rest linear
}

func (b bound) of(word *value) (linear, bool) { return b.rest.addMultiple(b.sign, word) }

func (s *state) meets(b bound, word *value) bool {
	l, ok := b.of(word)
	return ok && s.proves(l)
}

// boundsOn lists what a state says of a word in terms of other atoms.
func (s *state) boundsOn(word *value) (bounds []bound) {
	own := linearOf(word)
	for i, atom := range own.atoms[:own.count] {
		if own.coefs[i] != 1 && own.coefs[i] != -1 {
			continue
		}
		for _, relation := range slices.Backward(s.relations) {
			sign := relation.linear.coefficient(atom) * int64(own.coefs[i])
			if sign != 1 && sign != -1 || len(bounds) == 8 {
				continue
			} else if rest, ok := relation.linear.addMultiple(-sign, word); ok && rest.count <= 2 {
				bounds = append(bounds, bound{sign, rest})
			}
		}
	}
	return bounds
}

func (j *joiner) relatePhis() {
	for i, p := range j.numbers {
		for side, word := range p.words {
			candidates := j.sides[side].boundsOn(word)
			if own := linearOf(word); own.count > 0 {
				candidates = append(candidates, bound{1, own.negated()}, bound{-1, own})
			}
			for _, b := range candidates {
				j.keepBound(b, p, 1-side)
			}
		}
		for _, other := range j.numbers[max(0, i-maxRelatedPhis):i] {
			j.relatePair(p, other)
			j.relatePair(other, p)
		}
	}
	if extra := len(j.joined.relations) - maxRelations; extra > 0 {
		j.joined.relations = j.joined.relations[extra:]
	}
}

// keepBound keeps what holds on one side if it, or a little less, holds on the other.
func (j *joiner) keepBound(b bound, p phi, other int) {
	for range 2 {
		if j.sides[other].meets(b, p.words[other]) {
			j.keep(b.of(p.atom))
			return
		}
		b.rest = b.rest.plusConstant(-1)
	}
}

func (j *joiner) relatePair(p, q phi) {
	for _, gap := range []int64{1, 0} {
		if j.sides[0].provesAtMost(p.words[0], gap, q.words[0]) && j.sides[1].provesAtMost(p.words[1], gap, q.words[1]) {
			l, ok := difference(p.atom, q.atom)
			j.keep(l.plusConstant(gap), ok)
			return
		}
	}
}

func (j *joiner) keep(l linear, ok bool) {
	steps := proofSteps
	if ok && l.count > 1 && !j.joined.refutes(l.opposite(), 1, &steps) {
		j.joined.keepRelation(j.joined.table.nonPositive(l))
	}
}
