package term

import (
	"cmp"
	"slices"
)

// A union is an Ite over few constants, or over few addresses of any kind.
const maxConstants, maxAddresses = 16, 64

// Cases lists the terms that t chooses from, if it is a union. Any other term is its own only case.
// The caller must not change the slice.
func (t Term) Cases() []Term {
	switch {
	case t.IsConst():
		return []Term{t}
	case t.n.cases != nil:
		return t.n.cases
	}
	return t.alone()
}

// Finite reports whether t is a constant, or a union of constants.
func (t Term) Finite() bool {
	return t.IsConst() || t.n.cases != nil && t.n.cases[len(t.n.cases)-1].IsConst()
}

func (t Term) isUnionOfConstants() bool { return !t.IsConst() && t.Finite() }

// unionOfCases returns the cases of an Ite of a and b, constants first, or nil if that is no union.
func unionOfCases(a, b Term) []Term {
	limit := maxAddresses
	for _, side := range [2]Term{a, b} {
		if side.Sort() != Addr {
			limit = maxConstants
		}
		if !side.Finite() && (side.Sort() != Addr || side.Op() == OpIte && side.n.cases == nil) {
			return nil
		}
	}
	all := slices.Concat(a.Cases(), b.Cases())
	slices.SortFunc(all, func(x, y Term) int {
		order := cmp.Or(cmp.Compare(x.ID(), y.ID()), cmp.Compare(x.k, y.k))
		if order == 0 && x != y {
			return x.Big().Cmp(y.Big())
		}
		return order
	})
	if all = slices.Compact(all); len(all) > limit {
		return nil
	}
	return all
}

// flattenUnion gives a union that has grown deep one guard for each case. Without
// it, following a merged pointer would copy the whole history of merges at each step.
func flattenUnion(guard, a, b Term) Term {
	if a.n.spine+b.n.spine < 8 || a.Sort() == Bool {
		return Term{}
	}
	cases := unionOfCases(a, b)
	if cases == nil || a.n.spine+b.n.spine < 3*len(cases) {
		return Term{}
	}
	flat := cases[0]
	for _, c := range cases[1:] {
		flat = Ite(Ite(guard, Selects(a, c), Selects(b, c)), c, flat)
	}
	return flat
}

// overCases applies op to each case of a union whose other operand is constant,
// or is anything at all if that makes a product or a shift linear.
func overCases(op Op, s Sort, a, b Term) Term {
	linearises := func(union Term) bool { return (op == OpMul || union == b && op == OpShl) && len(union.n.cases) <= 4 }
	switch {
	case a.isUnionOfConstants() && (!b.Valid() || b.IsConst() || linearises(a)):
		return Ite(a.Arg(0), Apply(op, s, a.Arg(1), b, Term{}), Apply(op, s, a.Arg(2), b, Term{}))
	case b.Valid() && b.isUnionOfConstants() && (a.IsConst() || linearises(b)):
		return Ite(b.Arg(0), Apply(op, s, a, b.Arg(1), Term{}), Apply(op, s, a, b.Arg(2), Term{}))
	}
	return Term{}
}

// Leaves lists the distinct terms that the Ite operations at the root of t choose from, however many.
func Leaves(t Term) []Term {
	if t.Op() != OpIte || t.n.cases != nil {
		return t.Cases()
	}
	var leaves []Term
	MapLeaves(t, func(leaf Term) Term {
		leaves = append(leaves, leaf)
		return False
	})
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
				t.n.table.tick()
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
	if t.Op() != OpIte {
		return Truth(t == leaf)
	}
	table, memo := t.n.table, key{op: OpIte, args: [3]Term{t, leaf}}
	guard, ok := table.results.get(memo)
	if !ok {
		guard = Ite(t.Arg(0), Selects(t.Arg(1), leaf), Selects(t.Arg(2), leaf))
		table.remember(memo, guard)
	}
	return guard
}
