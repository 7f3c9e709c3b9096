package term

// Not is the negation of a.
func Not(a Term) Term {
	switch a.Op() {
	case OpConst:
		return Truth(a.k == 0)
	case OpNot:
		return a.Arg(0)
	}
	if !a.n.negation.Valid() {
		a.n.negation = a.n.table.add(&node{op: OpNot, sort: Bool, args: []Term{a}})
	}
	return a.n.negation
}

// And is the conjunction of its arguments.
func And(all ...Term) Term {
	result := True
	for _, t := range all {
		switch {
		case t == False:
			return False
		case result == True:
			result = t
		case t != True:
			result = Binary(OpAnd, result, t)
		}
	}
	return result
}

// Or is the disjunction of its arguments.
func Or(some ...Term) Term {
	none := True
	for _, t := range some {
		none = And(none, Not(t))
	}
	return Not(none)
}

// Implies is false only when a holds and b does not.
func Implies(a, b Term) Term { return Not(And(a, Not(b))) }

func opposite(a, b Term) bool {
	return a.Op() == OpNot && a.Arg(0) == b || b.Op() == OpNot && b.Arg(0) == a
}

// negatedAnd matches not(x and y).
func negatedAnd(t Term) (x, y Term, ok bool) {
	if t.Op() == OpNot && t.Arg(0).Op() == OpAnd {
		return t.Arg(0).Arg(0), t.Arg(0).Arg(1), true
	}
	return x, y, false
}

func rewriteAnd(a, b Term) Term {
	switch {
	case b == True || a == b:
		return a
	case b == False || opposite(a, b):
		return False
	}
	if t := absorb(a, b); t.Valid() {
		return t
	}
	return absorb(b, a)
}

// absorb simplifies "a and b" when a is one of b's own operands, or its negation.
func absorb(a, b Term) Term {
	if b.Op() == OpAnd {
		for _, part := range b.Args() {
			if part == a {
				return b
			} else if opposite(part, a) {
				return False
			}
		}
	}
	x, y, ok := negatedAnd(b)
	if !ok {
		return Term{}
	}
	p, q, alsoNegated := negatedAnd(a)
	for range 2 {
		switch {
		case opposite(a, x):
			return a
		case a == x:
			return And(a, Not(y))
		case alsoNegated && (p == x && opposite(q, y) || q == x && opposite(p, y)):
			return Not(x)
		}
		x, y = y, x
	}
	return Term{}
}

func rewriteIte(guard, a, b Term) Term {
	switch {
	case guard.Op() == OpNot:
		return Ite(guard.Arg(0), b, a)
	case a.Op() == OpIte && a.Arg(0) == guard:
		return Ite(guard, a.Arg(1), b)
	case b.Op() == OpIte && b.Arg(0) == guard:
		return Ite(guard, a, b.Arg(2))
	case a == True || a == guard:
		return Or(guard, b)
	case a == False:
		return And(Not(guard), b)
	case b == True:
		return Implies(guard, a)
	case b == False || b == guard:
		return And(guard, a)
	case a.Op() == OpNot:
		return Not(Ite(guard, a.Arg(0), Not(b))) // so that a choice and its opposite share a term
	case a.Op() == OpSum || b.Op() == OpSum:
		return factorIte(guard, a, b)
	case a.Op() == OpIte && b.Op() == OpIte && a.Arg(1) == b.Arg(2) && a.Arg(2) == b.Arg(1):
		return Ite(Ite(guard, a.Arg(0), Not(b.Arg(0))), a.Arg(1), a.Arg(2)) // two values that keep changing places
	}
	return flattenUnion(guard, a, b)
}
