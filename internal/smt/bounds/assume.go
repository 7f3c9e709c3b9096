package bounds

import "cosym/internal/term"

// Assume adds a condition. It reports false if the facts then contradict each other.
func (f *Facts) Assume(cond term.Term) bool { return f.Narrow(cond, term.True.Range()) }

// Narrow records that t lies in r, and what follows for its operands.
// It reports false if t cannot.
func (f *Facts) Narrow(t term.Term, r term.Range) bool {
	if t.Op() == term.OpNot {
		return f.Narrow(t.Arg(0), r.Add(term.True.Range()))
	}
	before := t.Range()
	if stated, ok := f.Stated(t); ok {
		before = stated
	}
	r, ok := before.Meet(r)
	if !ok || r == before {
		return ok
	}
	f.ranges.Set(nil, uint64(t.ID()), fact{t, r})
	switch t.Op() {
	case term.OpAnd:
		return f.narrowAnd(t, r.Lo == 1)
	case term.OpEq:
		return f.narrowEq(t.Arg(0), t.Arg(1), r.Lo == 1)
	case term.OpSLt, term.OpULt:
		if r.Lo == 1 {
			return f.narrowOrder(t, t.Arg(0), t.Arg(1), 1)
		}
		return f.narrowOrder(t, t.Arg(1), t.Arg(0), 0)
	case term.OpSum:
		return f.narrowSum(t, r)
	case term.OpZExt:
		lo, hi := r.Unsigned()
		return hi > t.Arg(0).Sort().Mask() || f.Narrow(t.Arg(0), term.Unsigned(t.Arg(0).Sort(), lo, hi))
	case term.OpSExt:
		lo, hi := r.Signed()
		return r.SignedWidth() > t.Arg(0).Sort().Width() || f.Narrow(t.Arg(0), term.Signed(t.Arg(0).Sort(), lo, hi))
	case term.OpIte:
		for side, guard := range [2]term.Term{t.Arg(0), term.Not(t.Arg(0))} {
			if !t.Arg(2 - side).Range().Overlaps(r) {
				return f.Assume(guard) && f.Narrow(t.Arg(1+side), r)
			}
		}
		return t.Finite() || f.either(
			func(f *Facts) bool { return f.Assume(t.Arg(0)) && f.Narrow(t.Arg(1), r) },
			func(f *Facts) bool { return f.Assume(term.Not(t.Arg(0))) && f.Narrow(t.Arg(2), r) })
	}
	return true
}

// either keeps what follows in both of two cases, if the facts are Thorough.
func (f *Facts) either(first, second func(*Facts) bool) bool {
	if !f.Thorough {
		return true
	}
	a, b := *f, *f
	a.Thorough, b.Thorough = false, false
	switch okA, okB := first(&a), second(&b); {
	case okA && okB:
		*f = Join(a, b)
	case okA:
		*f = a
	case okB:
		*f = b
	default:
		return false
	}
	f.Thorough = true
	return true
}

func (f *Facts) narrowAnd(and term.Term, holds bool) bool {
	and.CountVisit() // the guard of a merged value may hold every branch before it
	a, b := and.Arg(0), and.Arg(1)
	switch {
	case holds:
		return f.Assume(a) && f.Assume(b)
	case f.Range(a) == term.True.Range():
		return f.Assume(term.Not(b))
	case f.Range(b) == term.True.Range():
		return f.Assume(term.Not(a))
	}
	return true
}

func (f *Facts) narrowEq(a, b term.Term, holds bool) bool {
	ra, rb := f.Range(a), f.Range(b)
	switch {
	case holds:
		both, ok := ra.Meet(rb)
		if !ok || !f.Narrow(a, both) || !f.Narrow(b, both) {
			return false
		}
		f.relate(a, b, 0)
		f.relate(b, a, 0)
	case rb.Span == 0:
		rest, ok := ra.Meet(term.Unsigned(rb.Sort, rb.Lo+1, rb.Lo-1))
		return ok && f.Narrow(a, rest)
	case f.provesGap(a, b, 0):
		return f.narrowSigned(a, b, 1)
	case f.provesGap(b, a, 0):
		return f.narrowSigned(b, a, 1)
	}
	return true
}

// narrowOrder records low + gap <= high, in the order of the comparison less.
func (f *Facts) narrowOrder(less, low, high term.Term, gap int64) bool {
	if less.Op() == term.OpULt {
		s := low.Sort()
		least, _ := f.Range(low).Unsigned()
		_, most := f.Range(high).Unsigned()
		if least > most || least == most && gap > 0 ||
			!f.Narrow(low, term.Unsigned(s, least, most-uint64(gap))) ||
			!f.Narrow(high, term.Unsigned(s, least+uint64(gap), most)) {
			return false
		}
	}
	return !f.signedOrder(less) || f.narrowSigned(low, high, gap)
}

func (f *Facts) narrowSigned(low, high term.Term, gap int64) bool {
	s := low.Sort()
	least, _ := f.Range(low).Signed()
	_, most := f.Range(high).Signed()
	if least > most || least == most && gap > 0 ||
		!f.Narrow(low, term.Signed(s, least, most-gap)) || !f.Narrow(high, term.Signed(s, least+gap, most)) {
		return false
	}
	f.relate(low, high, gap)
	return true
}

// narrowSum solves for each atom whose coefficient is 1 or -1, which wraparound cannot spoil.
func (f *Facts) narrowSum(sum term.Term, r term.Range) bool {
	atoms, coefs, constant := sum.Linear()
	if len(atoms) > 3 {
		return true
	}
	for i, atom := range atoms {
		if coefs[i] != 1 && coefs[i] != r.Sort.Mask() {
			continue
		}
		rest := r.Add(term.Const(r.Sort, -constant).Range())
		for j, other := range atoms {
			if j != i {
				rest = rest.Add(f.Range(other).Scale(-coefs[j]))
			}
		}
		if !f.Narrow(atom, rest.Scale(coefs[i])) {
			return false
		}
	}
	return true
}
