package term

import "slices"

// maxCases bounds the distinct values of a union that operations are applied to case by case.
const maxCases = 16

// Values lists, in order, the constants that t chooses from. It is nil unless
// t is a constant or a guarded union of few constants.
func (t Term) Values() []uint64 {
	if t.IsConst() {
		return []uint64{t.k}
	}
	return t.n.cases
}

func unionOfCases(a, b Term) []uint64 {
	if !a.IsConst() && a.n.cases == nil || !b.IsConst() && b.n.cases == nil {
		return nil
	}
	all := slices.Concat(a.Values(), b.Values())
	slices.Sort(all)
	if all = slices.Compact(all); len(all) > maxCases {
		return nil
	}
	return all
}

// overCases applies op to each case of a union whose other operand is constant.
func overCases(op Op, s Sort, a, b Term) Term {
	switch {
	case a.n.cases != nil && (!b.Valid() || b.IsConst()):
		return Ite(a.Arg(0), Apply(op, s, a.Arg(1), b, Term{}), Apply(op, s, a.Arg(2), b, Term{}))
	case a.IsConst() && b.n.cases != nil:
		return Ite(b.Arg(0), Apply(op, s, a, b.Arg(1), Term{}), Apply(op, s, a, b.Arg(2), Term{}))
	}
	return Term{}
}

// Leaves lists the distinct terms that the Ite operations at the root of t choose from.
func Leaves(t Term) []Term {
	if t.Op() != OpIte {
		return []Term{t}
	}
	var leaves []Term
	seen := map[Term]bool{}
	var walk func(Term)
	walk = func(t Term) {
		if seen[t] {
			return
		}
		seen[t] = true
		if t.Op() != OpIte {
			leaves = append(leaves, t)
			return
		}
		walk(t.Arg(1))
		walk(t.Arg(2))
	}
	walk(t)
	return leaves
}

// MapLeaves replaces each of the Leaves of t, and keeps the guards.
func MapLeaves(t Term, f func(Term) Term) Term {
	if t.Op() != OpIte {
		return f(t)
	}
	done := map[Term]Term{}
	var walk func(Term) Term
	walk = func(t Term) Term {
		result, ok := done[t]
		if !ok {
			if t.Op() == OpIte {
				result = Ite(t.Arg(0), walk(t.Arg(1)), walk(t.Arg(2)))
			} else {
				result = f(t)
			}
			done[t] = result
		}
		return result
	}
	return walk(t)
}

// Selects is the condition under which t chooses the given one of its Leaves.
func Selects(t, leaf Term) Term {
	return MapLeaves(t, func(l Term) Term { return Truth(l == leaf) })
}
