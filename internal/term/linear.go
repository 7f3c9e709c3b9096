package term

import "slices"

// Linear views t as constant + the sum of coefs[i]*atoms[i], with wraparound unless it is an Integer.
// A large constant is an atom. The atoms are in the order of their IDs. The caller must not change the slices.
func (t Term) Linear() (atoms []Term, coefs []uint64, constant uint64) {
	switch t.Op() {
	case OpConst:
		if t.IsLarge() {
			return []Term{t}, unitCoef, 0
		}
		return nil, nil, t.k
	case OpSum:
		return t.n.args, t.n.coefs, t.n.k
	}
	return t.alone(), unitCoef, 0
}

func (t Term) alone() []Term {
	if t.n.self == nil {
		t.n.self = []Term{t}
	}
	return t.n.self
}

var unitCoef = []uint64{1}

// maxAtoms keeps long accumulations linear in size: a longer sum is nested as an atom.
const maxAtoms = 24

// combine is a + scale*b.
func combine(a, b Term, scale uint64) Term {
	s := a.Sort()
	if scale&s.Mask() == 0 || b.IsConst() && b.k == 0 {
		return a
	}
	if s == Integer && (!scalable(a, 1) || !scalable(b, scale)) {
		return combineLarge(a, b, Const(s, scale))
	}
	x, xc, xk := summands(a)
	y, yc, yk := summands(b)
	atoms, coefs := make([]Term, 0, len(x)+len(y)), make([]uint64, 0, len(x)+len(y))
	for i, j := 0, 0; i < len(x) || j < len(y); {
		var atom Term
		var coef uint64
		fromX := j == len(y) || i < len(x) && x[i].ID() <= y[j].ID()
		if fromX {
			atom, coef = x[i], xc[i]
			i++
		}
		if j < len(y) && (!fromX || y[j] == atom) {
			atom, coef = y[j], coef+scale*yc[j]
			j++
		}
		if coef &= s.Mask(); coef != 0 {
			atoms, coefs = append(atoms, atom), append(coefs, coef)
		}
	}
	return sum(s, atoms, coefs, xk+scale*yk)
}

func summands(t Term) ([]Term, []uint64, uint64) {
	if t.Op() == OpSum && len(t.n.args) > maxAtoms {
		return []Term{t}, unitCoef, 0
	}
	return t.Linear()
}

// sum interns a linear form whose atoms are in order and whose coefficients are not zero.
func sum(s Sort, atoms []Term, coefs []uint64, k uint64) Term {
	k &= s.Mask()
	switch {
	case len(atoms) == 0:
		return Const(s, k)
	case len(atoms) == 1 && coefs[0] == 1 && k == 0:
		return atoms[0]
	case len(atoms) == 1 && atoms[0].n.cases != nil:
		return scaleCases(atoms[0], coefs[0], k)
	}
	hash := k
	for i, atom := range atoms {
		hash = (hash*0x9E3779B97F4A7C15+uint64(atom.ID()))*0xC2B2AE3D27D4EB4F + coefs[i]
	}
	table := atoms[0].n.table
	for _, n := range table.sums[hash] {
		if n.k == k && slices.Equal(n.args, atoms) && slices.Equal(n.coefs, coefs) {
			return Term{n: n}
		}
	}
	t := table.add(&node{op: OpSum, sort: s, args: atoms, coefs: coefs, k: k})
	if !t.IsConst() {
		table.sums[hash] = append(table.sums[hash], t.n)
	}
	return t
}

// scaleCases is coef*union + k, case by case.
func scaleCases(union Term, coef, k uint64) Term {
	s := union.Sort()
	if union.IsConst() {
		return Add(Binary(OpMul, union, Const(s, coef)), Const(s, k))
	}
	memo := key{op: OpSum, args: [3]Term{union, Const(s, coef), Const(s, k)}}
	t, ok := union.n.table.results.get(memo)
	if !ok {
		t = Ite(union.Arg(0), scaleCases(union.Arg(1), coef, k), scaleCases(union.Arg(2), coef, k))
		union.n.table.remember(memo, t)
	}
	return t
}

// Base is t without its constant part. Terms with one Base differ by a constant.
func Base(t Term) Term {
	atoms, coefs, k := t.Linear()
	if k == 0 {
		return t
	}
	return sum(t.Sort(), atoms, coefs, 0)
}

// partition splits a linear form by atom; the constant part goes to rest.
func partition(t Term, choose func(atom Term, coef uint64) bool) (chosen, rest Term) {
	var atoms [2][]Term
	var coefs [2][]uint64
	all, allCoefs, k := t.Linear()
	for i, atom := range all {
		side := bit(choose(atom, allCoefs[i]))
		atoms[side], coefs[side] = append(atoms[side], atom), append(coefs[side], allCoefs[i])
	}
	return sum(t.Sort(), atoms[1], coefs[1], 0), sum(t.Sort(), atoms[0], coefs[0], k)
}

// factorIte turns ite(g, x+1, x+2) into x + ite(g, 1, 2), so that x can still cancel after a merge.
func factorIte(guard, a, b Term) Term {
	open := func(atom Term, _ uint64) bool { return atom.n.cases == nil }
	shared, restA := partition(a, open)
	other, restB := partition(b, open)
	if shared != other || shared.IsConst() || !restA.Finite() || !restB.Finite() {
		return Term{}
	}
	return Add(shared, Ite(guard, restA, restB))
}
