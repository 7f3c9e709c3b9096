package facts

import "slices"

// project removes the relations that mention atoms which are not live, and keeps some of what they implied for the others.
func (s *state) project(live func(*value) bool) {
	isDead := func(relation *value) bool { return !relation.linear.all(live) }
	if !slices.ContainsFunc(s.relations, isDead) {
		return
	}
	all := s.relations
	s.relations = slices.DeleteFunc(slices.Clone(all), isDead)
	for _, relation := range all {
		if !isDead(relation) || len(s.relations) >= maxRelations {
			continue
		}
		for _, l := range eliminate(*relation.linear, all, live, 2) {
			if l.count > 1 && !s.proves(l) {
				s.keepRelation(s.table.nonPositive(l))
			}
		}
	}
}

func (s *state) keepRelation(cond *value) {
	if cond.kind == nonPositive {
		s.relations = append(s.relations, cond)
	}
}

// eliminate lists some consequences of l <= 0 and the relations that mention only the atoms that are to be kept.
func eliminate(l linear, relations []*value, keep func(*value) bool, depth int) (found []linear) {
	i := slices.IndexFunc(l.atoms[:l.count], func(atom *value) bool { return !keep(atom) })
	if i < 0 {
		return []linear{l}
	} else if depth == 0 {
		return nil
	}
	for _, relation := range slices.Backward(relations) {
		if rest, ok := cancel(&l, relation.linear, l.atoms[i]); ok && len(found) < 4 {
			found = append(found, eliminate(rest, relations, keep, depth-1)...)
		}
	}
	return found
}

// onInputs is a condition on the inputs that follows from another in a state. It is always true if none is found.
// So where i < len(a), "len(b) <= i" gives "len(b) < len(a)".
func (s *state) onInputs(cond *value) *value {
	switch {
	case cond.input:
		return cond
	case cond.kind == both:
		return s.table.and(s.onInputs(cond.args[0]), s.onInputs(cond.args[1]))
	case cond.kind == either:
		return s.table.or(s.onInputs(cond.args[0]), s.onInputs(cond.args[1]))
	case cond.kind != nonPositive:
		return always
	}
	for _, l := range eliminate(*cond.linear, s.relations, isInput, 2) {
		if l.count > 0 {
			return s.table.nonPositive(l)
		}
	}
	rest := *cond.linear
	for i, atom := range cond.linear.atoms[:cond.linear.count] {
		if atom.input {
			continue
		}
		c := int64(cond.linear.coefs[i])
		rest, _ = rest.addMultiple(-c, atom)
		lowest := interval{rest.k, rest.k}.plusMultiple(c, s.rangeOf(atom)).Lo
		if !lowest.within(maxUsefulBound) {
			return always
		}
		rest.k = lowest
	}
	if rest.count == 0 {
		return always
	}
	return s.table.nonPositive(rest)
}

// maxUsefulBound tells a bound that the code has tested from one that only comes of the width of a word.
const maxUsefulBound = 1 << 33

// within reports whether a number is no further from zero than a limit.
func (a number) within(limit int64) bool { return interval{a, a}.within(between(-limit, limit)) }
