package smt

import "cosym/internal/term"

// maxProducts keeps term.Expand from terms such as a repeated square, on which it takes exponential time.
const maxProducts = 64

// Expandable reports whether a number has few enough products, counting each as often as it is used, to be multiplied out.
func Expandable(t term.Term) bool {
	products := 0
	for work := []term.Term{t}; len(work) > 0 && products <= maxProducts; {
		atoms, _, _ := work[len(work)-1].Linear()
		work = work[:len(work)-1]
		for _, atom := range atoms {
			if atom.Op() == term.OpMul {
				products, work = products+1, append(work, atom.Args()...)
			}
		}
	}
	return products <= maxProducts
}

// MultipliedOut is a condition in which equal polynomials, if it compares two, have become one term.
func MultipliedOut(c term.Term) term.Term {
	switch {
	case c.Op() == term.OpNot:
		return term.Not(MultipliedOut(c.Arg(0)))
	case c.Op() == term.OpEq && c.Arg(0).Sort().IsNumber() && Expandable(c.Arg(0)) && Expandable(c.Arg(1)):
		return term.SamePolynomial(c.Arg(0), c.Arg(1))
	}
	return c
}
