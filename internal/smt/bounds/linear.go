package bounds

import (
	"slices"

	"cosym/internal/term"
)

// Limits that keep the arithmetic within 128 bits and a question within microseconds.
const (
	maxCoef      = 1 << 24
	maxConstant  = 1 << 60
	maxParts     = 8
	maxRelations = 64
	maxChain     = 3
)

// form is a linear expression over the mathematical integers; each atom is read as signed.
type form struct {
	parts    []part
	constant int64
}

type part struct {
	atom term.Term
	coef int64
}

// relation states that a form is at least zero. Paths share the tails of their lists.
type relation struct {
	form
	next  *relation
	depth int
}

// shared is the relations that both lists have.
func shared(a, b *relation) *relation {
	var onlyA, onlyB []form
	for a != b {
		if b == nil || a != nil && a.depth >= b.depth {
			onlyA, a = append(onlyA, a.form), a.next
		} else {
			onlyB, b = append(onlyB, b.form), b.next
		}
	}
	for _, x := range onlyA[:min(len(onlyA), maxRelations)] {
		if i := slices.IndexFunc(onlyB, func(y form) bool { return slices.Equal(x.parts, y.parts) }); i >= 0 {
			a = a.with(form{x.parts, max(x.constant, onlyB[i].constant)})
		}
	}
	return a
}

func (r *relation) with(f form) *relation {
	if r == nil {
		return &relation{form: f}
	}
	return &relation{f, r, r.depth + 1}
}

func small(v, limit int64) bool { return -limit <= v && v <= limit }

// plus is x + scale*y; ok is false if that is beyond the limits.
func (x form) plus(y form, scale int64) (sum form, ok bool) {
	if !small(x.constant, maxConstant) || !small(y.constant, maxConstant/max(scale, -scale)) {
		return sum, false
	}
	sum = form{append(make([]part, 0, len(x.parts)+len(y.parts)), x.parts...), x.constant + scale*y.constant}
	for _, p := range y.parts {
		i := slices.IndexFunc(sum.parts, func(q part) bool { return q.atom == p.atom })
		if i < 0 {
			i, sum.parts = len(sum.parts), append(sum.parts, part{atom: p.atom})
		}
		if sum.parts[i].coef += scale * p.coef; !small(sum.parts[i].coef, maxCoef) {
			return sum, false
		}
	}
	sum.parts = slices.DeleteFunc(sum.parts, func(p part) bool { return p.coef == 0 })
	return sum, len(sum.parts) <= maxParts
}

// prover answers one question, and remembers the bounds of the atoms that it meets.
type prover struct {
	Facts
	atoms  []term.Term
	limits [][2]int64
	steps  int
}

func (p *prover) extremes(x form) (lo, hi wide) {
	lo, hi = widen(x.constant), widen(x.constant)
	for _, q := range x.parts {
		i := slices.Index(p.atoms, q.atom)
		if i < 0 {
			least, most := p.Range(q.atom).Signed()
			i, p.atoms, p.limits = len(p.atoms), append(p.atoms, q.atom), append(p.limits, [2]int64{least, most})
		}
		least, most := p.limits[i][0], p.limits[i][1]
		down, up := q.at(least), q.at(most)
		if q.coef < 0 {
			down, up = up, down
		}
		lo, hi = lo.plus(down), hi.plus(up)
	}
	return lo, hi
}

// at is the value of a part at a bound of its atom. Where there is no bound, it outweighs all other parts.
func (q part) at(bound int64) wide {
	w := product(q.coef, bound)
	if (bound == term.NoLowerBound || bound == term.NoUpperBound) && q.atom.Sort() == term.Integer {
		w.hi = (w.hi>>63 | 1) << 40
	}
	return w
}

// formOf expands a sum that cannot wrap; any other term is one atom.
func (p *prover) formOf(t term.Term) form {
	atoms, coefs, constant := t.Linear()
	s, whole := t.Sort(), form{parts: []part{{t, 1}}}
	if t.Op() != term.OpSum && !t.IsConst() || len(atoms) > maxParts {
		return whole
	}
	x := form{make([]part, len(atoms)), s.Signed(constant)}
	for i, atom := range atoms {
		if x.parts[i] = (part{atom, s.Signed(coefs[i])}); !small(x.parts[i].coef, maxCoef) {
			return whole
		}
	}
	if s == term.Integer {
		return x
	}
	lo, hi := p.extremes(x)
	if least, most := term.Full(s).Signed(); lo.less(widen(least)) || widen(most).less(hi) {
		return whole
	}
	return x
}

// slack is high - low - gap.
func (p *prover) slack(low, high term.Term, gap int64) (form, bool) {
	if !low.Sort().IsNumber() {
		return form{}, false
	}
	x, ok := p.formOf(high).plus(p.formOf(low), -1)
	x.constant -= gap
	return x, ok
}

// relate records low + gap <= high, unless intervals already say all of it.
func (f *Facts) relate(low, high term.Term, gap int64) {
	p := prover{Facts: *f}
	x, ok := p.slack(low, high, gap)
	if !ok || len(x.parts) == 0 {
		return
	}
	if lo, _ := p.extremes(x); lo.hi < 0 {
		f.relations = f.relations.with(x)
	}
}

// provesGap reports whether low + gap <= high, signed, follows from the facts.
func (f Facts) provesGap(low, high term.Term, gap int64) bool {
	p := prover{Facts: f}
	x, ok := p.slack(low, high, gap)
	return ok && p.nonNegative(x, maxChain)
}

// nonNegative subtracts known non-negative forms from x until intervals show that the rest is.
func (p *prover) nonNegative(x form, depth int) bool {
	if lo, _ := p.extremes(x); lo.hi >= 0 {
		return true
	}
	for r, seen := p.relations, 0; r != nil && depth > 0 && seen < maxRelations && p.steps < fuel; r, seen = r.next, seen+1 {
		if scale := cancels(x, r.form); scale > 0 {
			p.steps++
			if rest, ok := x.plus(r.form, -scale); ok && len(rest.parts) <= len(x.parts)+1 && p.nonNegative(rest, depth-1) {
				return true
			}
		}
	}
	return false
}

// cancels returns a positive multiple of y whose subtraction removes an atom from x, or 0.
func cancels(x, y form) int64 {
	for _, p := range x.parts {
		for _, q := range y.parts {
			if p.atom == q.atom && p.coef%q.coef == 0 && p.coef/q.coef > 0 {
				return p.coef / q.coef
			}
		}
	}
	return 0
}
