package term

import "slices"

// maxMonomials leaves alone the products that would expand to more.
const maxMonomials = 20

// Expand multiplies products of sums out, so that equal polynomials become one term.
func Expand(t Term) Term {
	atoms, coefs, constant := t.Linear()
	if !slices.ContainsFunc(atoms, func(atom Term) bool { return atom.Op() == OpMul }) {
		return t
	}
	total := Const(t.Sort(), constant)
	for i, atom := range atoms {
		if atom.Op() == OpMul {
			atom = distribute(Expand(atom.Arg(0)), Expand(atom.Arg(1)))
		}
		total = combine(total, atom, coefs[i])
	}
	return total
}

func distribute(a, b Term) Term {
	x, xCoefs, xConstant := a.Linear()
	y, yCoefs, yConstant := b.Linear()
	if len(x)*len(y) > maxMonomials || a.IsLarge() || b.IsLarge() {
		return Binary(OpMul, a, b)
	}
	s := a.Sort()
	total := Add(Binary(OpMul, a, Const(s, yConstant)), Binary(OpMul, Base(b), Const(s, xConstant)))
	for i := range x {
		for j := range y {
			total = combine(total, Binary(OpMul, monomial(x[i], y[j]), Const(s, xCoefs[i])), yCoefs[j])
		}
	}
	return total
}

// monomial is a product with its factors in order.
func monomial(a, b Term) Term {
	var factors []Term
	for work := []Term{a, b}; len(work) > 0; {
		t := work[len(work)-1]
		if work = work[:len(work)-1]; t.Op() == OpMul && len(factors)+len(work) < 6 {
			work = append(work, t.Args()...)
		} else {
			factors = append(factors, t)
		}
	}
	slices.SortStableFunc(factors, func(x, y Term) int { return int(x.ID()) - int(y.ID()) })
	product := factors[0]
	for _, factor := range factors[1:] {
		product = Binary(OpMul, product, factor)
	}
	return product
}

// SamePolynomial is a == b, with both multiplied out.
func SamePolynomial(a, b Term) Term {
	difference := Sub(a, b)
	if expanded := Expand(difference); expanded != difference {
		return Eq(expanded, Const(a.Sort(), 0))
	}
	return Eq(a, b)
}
