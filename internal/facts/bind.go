package facts

import (
	"slices"

	"cosym/internal/term"
)

// binding puts the values of a callee's contract in the terms of one call.
type binding struct {
	*analysis
	state *state
	args  []*value
	known map[*value]*value
	// ofDependency says that the callee is one.
	ofDependency bool
}

func (a *analysis) bind(s *state, args []*value) *binding {
	return &binding{analysis: a, state: s, args: args, known: map[*value]*value{}}
}

func (b *binding) value(v *value) *value {
	switch {
	case v == nil:
		return nil
	case v.kind == constant:
		return b.table.constant(v.k)
	case v.kind == parameter:
		return b.args[v.k.Lo]
	}
	if b.known[v] == nil {
		b.known[v] = b.evaluate(v)
	}
	return b.known[v]
}

func (b *binding) evaluate(v *value) *value {
	t, s := b.table, b.state
	if v.kind == unknown || v.opaque {
		return b.unknown(v)
	}
	var args [3]*value
	for i, arg := range v.args {
		args[i] = b.value(arg)
	}
	switch v.kind {
	case object:
		made := t.newObject()
		made.escaped, b.objects = v.escaped, append(b.objects, made)
		return made
	case loaded:
		return b.load(v, args[0], args[1])
	case part:
		return t.partOf(args[0], v.slot.Field)
	case sum:
		if l, ok := b.sum(v.linear); ok {
			return t.sum(l)
		}
		return t.unknown(term.Integer, v.bounds)
	case nonPositive:
		if l, ok := b.sum(v.linear); ok {
			return t.nonPositive(l)
		}
		return t.anyCondition()
	case applied:
		return s.compute(v.op, v.sort, v.of, args)
	case keyOf:
		return t.key(v.slot.Region, slices.DeleteFunc(args[:], func(arg *value) bool { return arg == nil }))
	case member:
		return b.is(s, args[0], v.class)
	case supplied:
		return t.isSupplied(args[0], v.k == one)
	case negation:
		return t.not(args[0])
	case both:
		return t.and(args[0], args[1])
	}
	return t.or(args[0], args[1])
}

func (b *binding) load(v, column, row *value) *value {
	return b.read(b.state, slotOf(v.slot.Region, column, v.slot.Place), column, row)
}

func (b *binding) unknown(from *value) *value {
	word := b.table.unknown(from.sort, from.bounds)
	word.library, word.slot = from.library, from.slot
	word.foreign = from.foreign || b.ofDependency
	if origins, known := b.origins(from.origins); known && len(origins) == 0 {
		word.bounds.Lo = greatest(word.bounds.Lo, one)
	} else if known {
		word.origins = origins
	}
	return word
}

func (b *binding) sum(from *linear) (l linear, ok bool) {
	l.k = from.k
	for i, atom := range from.atoms[:from.count] {
		if l, ok = l.addMultiple(int64(from.coefs[i]), b.value(atom)); !ok {
			return l, false
		}
	}
	return l, true
}

// origins gives those of a callee's ways to be nil that the call allows. It reports false if there may be others.
func (b *binding) origins(from []origin) (all []origin, known bool) {
	for _, o := range from {
		ways := []origin{o}
		if o.input != nil {
			word := b.value(o.input)
			switch {
			case b.state.isNonZero(word):
				continue
			case word.origins != nil && (o.place == nil || word.input):
				ways = word.origins
			case o.place != nil:
				ways = []origin{{place: o.place}}
			default:
				return nil, false
			}
		}
		if all, known = unite(all, ways); !known {
			return nil, false
		}
	}
	return all, from != nil
}

// restrict assumes that one of a callee's atoms is in its range, and reports whether it can be.
func (b *binding) restrict(r ranged) bool {
	t, word := b.table, b.value(r.atom)
	switch {
	case r.atom.sort == term.Bool && r.interval == always.bounds:
		return b.state.add(word)
	case r.atom.sort == term.Bool:
		return b.state.add(t.not(word))
	case word.kind == constant:
		return word.bounds.within(r.interval)
	case word.kind != sum:
		return b.state.narrow(word, r.interval)
	}
	return (!r.Lo.moderate() || b.state.add(t.atMost(t.constant(r.Lo), 0, word))) &&
		(!r.Hi.moderate() || b.state.add(t.atMost(word, 0, t.constant(r.Hi))))
}
