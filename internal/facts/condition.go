package facts

import "cosym/internal/term"

// Conditions are in negation normal form, over inequalities and Boolean atoms. An equation is two inequalities.

func truth(holds bool) *value {
	if holds {
		return always
	}
	return never
}

func (t *table) anyCondition() *value { return t.unknown(term.Bool, valuesOf(term.Bool)) }

// nonPositive is the condition l <= 0.
func (t *table) nonPositive(l linear) *value {
	if values := staticRange(&l); values.Hi.atMost(zero) {
		return always
	} else if !values.Lo.atMost(zero) {
		return never
	}
	return t.internSum(sumKey{l, true}, shape{kind: nonPositive, sort: term.Bool}, valuesOf(term.Bool))
}

// atMost is the condition a + gap <= b.
func (t *table) atMost(a *value, gap int64, b *value) *value {
	l, ok := difference(a, b)
	if !ok {
		return t.anyCondition()
	}
	return t.nonPositive(l.plusConstant(gap))
}

func (t *table) equal(a, b *value) *value { return t.and(t.atMost(a, 0, b), t.atMost(b, 0, a)) }

func (t *table) isZero(v *value) *value { return t.equal(v, never) }

func (t *table) and(a, b *value) *value { return t.connect(both, a, b, never) }

func (t *table) or(a, b *value) *value { return t.connect(either, a, b, always) }

// maxConditionSize keeps a condition that is built in a long chain from costing more than the code that builds it.
const maxConditionSize = 24

func (t *table) connect(k kind, a, b, absorbing *value) *value {
	switch {
	case a == absorbing || b.kind == constant && b != absorbing || a == b:
		return a
	case b == absorbing || a.kind == constant:
		return b
	}
	size := a.size() + b.size()
	if size > maxConditionSize {
		return t.anyCondition()
	}
	return t.intern(shape{kind: k, sort: term.Bool, k: num(size), args: [3]*value{a, b}}, valuesOf(term.Bool))
}

func (v *value) size() int64 {
	if v.kind == both || v.kind == either {
		return int64(v.k.Lo)
	}
	return 1
}

func (t *table) not(c *value) *value {
	if c.kind == constant {
		return truth(c == never)
	} else if c.not != nil {
		return c.not
	}
	switch c.kind {
	case nonPositive:
		c.not = t.nonPositive(c.linear.opposite())
	case negation:
		c.not = c.args[0]
	case both:
		c.not = t.or(t.not(c.args[0]), t.not(c.args[1]))
	case either:
		c.not = t.and(t.not(c.args[0]), t.not(c.args[1]))
	default:
		c.not = t.intern(shape{kind: negation, sort: term.Bool, args: [3]*value{c}}, valuesOf(term.Bool))
	}
	return c.not
}

// nilWord is the atom x, if a condition says that x is nil or zero and it cannot be less.
func (v *value) nilWord() *value {
	if l := v.linear; v.kind == nonPositive && l.count == 1 && l.coefs[0] == 1 && l.k == zero && l.atoms[0].bounds.Lo == zero {
		return l.atoms[0]
	}
	return nil
}

// isAboutSupplier reports whether a condition says that a word does not come from an importer.
func (v *value) isAboutSupplier() bool { return v.kind == negation && v.args[0].kind == supplied }
