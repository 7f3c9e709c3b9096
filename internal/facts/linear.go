package facts

// Limits on a sum. Past them it is a value of its own, about which less is known.
const (
	maxTerms       = 5
	maxCoefficient = 1 << 10
)

// linear is a constant plus multiples of atoms, in the integers: it never wraps around.
type linear struct {
	atoms [maxTerms]*value // by their IDs
	coefs [maxTerms]int32
	count int
	k     number
}

// linearOf reads a numeric value as a sum.
func linearOf(v *value) linear {
	switch v.kind {
	case constant:
		return linear{k: v.k}
	case sum:
		return *v.linear
	}
	return linear{atoms: [maxTerms]*value{v}, coefs: [maxTerms]int32{1}, count: 1}
}

func (l linear) plusConstant(k int64) linear {
	l.k = l.k.plus(num(k))
	return l
}

func (l linear) negated() linear {
	for i := range l.count {
		l.coefs[i] = -l.coefs[i]
	}
	l.k = l.k.negated()
	return l
}

// opposite is at most zero exactly where l is not.
func (l linear) opposite() linear { return l.negated().plusConstant(1) }

func (l *linear) coefficient(atom *value) int64 {
	for i, own := range l.atoms[:l.count] {
		if own == atom {
			return int64(l.coefs[i])
		}
	}
	return 0
}

// all reports whether every atom passes a test.
func (l *linear) all(test func(*value) bool) bool {
	for _, atom := range l.atoms[:l.count] {
		if !test(atom) {
			return false
		}
	}
	return true
}

// combine is ca*a + cb*b, unless that is past the limits.
func combine(ca int64, a *linear, cb int64, b *linear) (l linear, ok bool) {
	if max(ca, cb) > maxCoefficient || min(ca, cb) < -maxCoefficient {
		return l, false
	}
	for i, j := 0, 0; i < a.count || j < b.count; {
		var atom *value
		var c int64
		if j == b.count || i < a.count && a.atoms[i].id <= b.atoms[j].id {
			atom, c = a.atoms[i], ca*int64(a.coefs[i])
			i++
		}
		if j < b.count && (atom == nil || atom == b.atoms[j]) {
			atom, c = b.atoms[j], c+cb*int64(b.coefs[j])
			j++
		}
		if c == 0 {
			continue
		} else if l.count == maxTerms || max(c, -c) > maxCoefficient {
			return l, false
		}
		l.atoms[l.count], l.coefs[l.count] = atom, int32(c)
		l.count++
	}
	l.k = a.k.times(ca).plus(b.k.times(cb))
	return l, l.k.moderate()
}

// addMultiple is l + c*v.
func (l linear) addMultiple(c int64, v *value) (linear, bool) {
	other := linearOf(v)
	return combine(1, &l, c, &other)
}

func difference(a, b *value) (linear, bool) { return linearOf(a).addMultiple(-1, b) }

// cancel removes an atom from l by adding a multiple of a sum that is at most zero. So the result is at most
// a positive multiple of l. It fails unless the atom has opposite signs in the two.
func cancel(l, nonPositive *linear, atom *value) (linear, bool) {
	mine, theirs := l.coefficient(atom), nonPositive.coefficient(atom)
	if mine*theirs >= 0 {
		return linear{}, false
	}
	return combine(max(theirs, -theirs), l, max(mine, -mine), nonPositive)
}
