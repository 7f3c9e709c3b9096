package facts

import (
	"cmp"
	"slices"
)

// knowledge is a conjunction of conditions. To forget any of them is always sound.
type knowledge struct {
	ranges    []ranged // by the IDs of their atoms
	relations []*value // inequalities between several atoms
	choices   []*value // disjunctions that are not yet decided
}

type ranged struct {
	atom *value
	interval
}

// Limits on what a state keeps, and on the search for a proof. The oldest conditions go first.
const (
	maxRelations = 48
	maxChoices   = 10
	proofDepth   = 3
	proofSteps   = 120
)

func (k *knowledge) find(atom *value) (int, bool) {
	return slices.BinarySearchFunc(k.ranges, atom.id, func(r ranged, id int32) int { return cmp.Compare(r.atom.id, id) })
}

func (k *knowledge) rangeOf(v *value) interval {
	switch v.kind {
	case constant:
		return v.bounds
	case sum:
		return k.rangeOfSum(v.linear)
	}
	if i, found := k.find(v); found {
		return k.ranges[i].interval
	}
	return v.bounds
}

func (k *knowledge) rangeOfSum(l *linear) interval {
	total := interval{l.k, l.k}
	for i, atom := range l.atoms[:l.count] {
		total = total.plusMultiple(int64(l.coefs[i]), k.rangeOf(atom))
	}
	return total
}

// constantOf is the one number that a value can be, if it is so.
func (k *knowledge) constantOf(v *value) (c int64, ok bool) {
	values := k.rangeOf(v)
	c, ok = values.Lo.small()
	return c, ok && values.isPoint()
}

func (k *knowledge) isNonZero(v *value) bool { return one.atMost(k.rangeOf(v).Lo) }

// proves reports whether l <= 0 follows, by adding up a few of the relations.
func (k *knowledge) proves(l linear) bool {
	steps := proofSteps
	return k.refutes(l.opposite(), proofDepth, &steps)
}

func (k *knowledge) provesAtMost(a *value, gap int64, b *value) bool {
	l, ok := difference(a, b)
	return ok && k.proves(l.plusConstant(gap))
}

// refutes reports whether l <= 0 contradicts what is known.
func (k *knowledge) refutes(l linear, depth int, steps *int) bool {
	if !k.rangeOfSum(&l).Lo.atMost(zero) {
		return true
	} else if depth == 0 {
		return false
	}
	var next []linear
	for _, relation := range slices.Backward(k.relations) {
		for i, atom := range l.atoms[:l.count] {
			if int64(l.coefs[i])*relation.linear.coefficient(atom) >= 0 {
				continue // as most do, and more cheaply than cancel would say so
			}
			rest, ok := cancel(&l, relation.linear, atom)
			if !ok {
				continue
			} else if *steps--; *steps < 0 {
				return false
			} else if !k.rangeOfSum(&rest).Lo.atMost(zero) {
				return true
			} else if depth > 1 && rest.count <= l.count+1 {
				next = append(next, rest)
			}
			break
		}
	}
	slices.SortStableFunc(next, func(a, b linear) int { return a.count - b.count })
	return slices.ContainsFunc(next, func(rest linear) bool { return k.refutes(rest, depth-1, steps) })
}

// isTrue reports whether a condition follows, and isFalse whether its negation does.
func (k *knowledge) isTrue(cond *value) bool { return k.settles(cond, true, proofDepth) }

func (k *knowledge) isFalse(cond *value) bool { return k.settles(cond, false, proofDepth) }

func (k *knowledge) settles(cond *value, want bool, depth int) bool {
	switch cond.kind {
	case nonPositive:
		steps := proofSteps
		if want {
			return k.refutes(cond.linear.opposite(), depth, &steps)
		}
		return k.refutes(*cond.linear, depth, &steps)
	case negation:
		return k.settles(cond.args[0], !want, depth)
	case both, either:
		if (cond.kind == both) == want {
			return k.settles(cond.args[0], want, depth) && k.settles(cond.args[1], want, depth)
		} else if want && slices.Contains(k.choices, cond) || !want && cond.not != nil && slices.Contains(k.choices, cond.not) {
			return true
		}
		return k.settles(cond.args[0], want, depth) || k.settles(cond.args[1], want, depth)
	}
	return k.rangeOf(cond) == truth(want).bounds
}

// assume adds a condition, and reports false if that is found to leave no path.
func (s *state) assume(cond *value) bool { return s.add(cond) && s.resolve() }

func (s *state) add(cond *value) bool {
	switch cond.kind {
	case constant:
		return cond == always
	case nonPositive:
		return s.addInequality(cond)
	case negation:
		return s.narrow(cond.args[0], never.bounds)
	case both:
		return s.add(cond.args[0]) && s.add(cond.args[1])
	case either:
		if s.isFalse(cond.args[0]) {
			return s.add(cond.args[1])
		} else if s.isFalse(cond.args[1]) {
			return s.add(cond.args[0])
		} else if !s.settles(cond, true, 0) {
			s.choices = append(s.choices[max(0, len(s.choices)+1-maxChoices):], cond)
		}
		return true
	}
	return s.narrow(cond, always.bounds)
}

// resolve takes the other side of each disjunction of which one side has become false.
func (s *state) resolve() bool {
	for i := 0; i < len(s.choices); i++ {
		choice := s.choices[i]
		if s.settles(choice.args[0], false, 1) || s.settles(choice.args[1], false, 1) {
			s.choices = slices.Delete(slices.Clone(s.choices), i, i+1)
			if !s.add(choice) {
				return false
			}
			i = -1
		}
	}
	return true
}

func (s *state) addInequality(cond *value) bool {
	l, steps := cond.linear, proofSteps
	if s.refutes(*l, proofDepth, &steps) {
		return false
	}
	if l.count > 1 && !slices.Contains(s.relations, cond) && !s.rangeOfSum(l).Hi.atMost(zero) {
		s.relations = append(s.relations[max(0, len(s.relations)+1-maxRelations):], cond)
	}
	return s.tighten(l, 2)
}

// tighten narrows each atom of l <= 0 by the ranges of the others, and passes that on through so many relations.
func (s *state) tighten(l *linear, depth int) bool {
	for i, atom := range l.atoms[:l.count] {
		rest := interval{l.k, l.k}
		for j, other := range l.atoms[:l.count] {
			if j != i {
				rest = rest.plusMultiple(int64(l.coefs[j]), s.rangeOf(other))
			}
		}
		if !rest.Lo.moderate() {
			continue
		}
		allowed, c := everything, int64(l.coefs[i])
		if c > 0 {
			allowed.Hi = rest.Lo.negated().floorDiv(c)
		} else {
			allowed.Lo = rest.Lo.negated().floorDiv(-c).negated()
		}
		if s.rangeOf(atom).within(allowed) {
			continue
		} else if !s.narrow(atom, allowed) {
			return false
		}
		for _, relation := range s.relations {
			if depth > 0 && relation.linear.coefficient(atom)*c < 0 && !s.tighten(relation.linear, depth-1) {
				return false
			}
		}
	}
	return true
}

// narrow restricts an atom, and reports whether any value is left.
func (s *state) narrow(atom *value, allowed interval) bool {
	old := s.rangeOf(atom)
	now := old.meet(allowed)
	if now == old || now.isEmpty() {
		return now == old
	}
	if i, found := s.find(atom); found {
		s.ranges[i].interval = now
	} else {
		s.ranges = slices.Insert(s.ranges, i, ranged{atom, now})
	}
	if now == never.bounds && atom.origins != nil {
		s.needs = atom.origins
	}
	return true
}
