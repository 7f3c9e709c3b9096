package term

func rewriteEq(a, b Term) Term {
	s := a.Sort()
	switch {
	case a == b:
		return True
	case !a.Range().Overlaps(b.Range()) || b.IsConst() && b.k&^a.Ones() != 0:
		return False
	case s == Bool:
		return Ite(a, b, Not(b))
	case s == Addr:
		return rewriteSameAddress(a, b)
	case a.Op() == OpSum || b.Op() == OpSum:
		return rewriteLinearEq(a, b)
	case a.Op() == OpZExt || a.Op() == OpSExt:
		if x, y, ok := narrowed(a.Op(), a, b); ok {
			return Eq(x, y)
		}
	case a.Op() == OpBitXor && b.IsConst() && (b.k == 0 || a.Arg(1).IsConst()):
		return Eq(a.Arg(0), Binary(OpBitXor, a.Arg(1), b))
	case a.Op() == OpIte && b.IsConst() && (a.Arg(1).IsConst() || a.Arg(2).IsConst()):
		return Ite(a.Arg(0), Eq(a.Arg(1), b), Eq(a.Arg(2), b))
	}
	return Term{}
}

// rewriteLinearEq cancels what the sides share, and moves the constant away from the first atom.
func rewriteLinearEq(a, b Term) Term {
	s := a.Sort()
	difference := Sub(a, b)
	if !difference.Range().Contains(0) || difference.IsConst() {
		return Truth(difference == Const(s, 0))
	}
	atoms, coefs, _ := difference.Linear()
	if len(atoms) >= maxAtoms || difference.Op() == OpAdd {
		return Term{}
	}
	zero := Const(s, 0)
	if i := sharedGuard(atoms); i >= 0 {
		guard := atoms[i].Arg(0)
		return Ite(guard, Eq(underGuard(difference, guard, 1), zero), Eq(underGuard(difference, guard, 2), zero))
	}
	if s.Signed(coefs[0]) < 0 {
		difference = Sub(zero, difference)
	}
	left, rest := partition(difference, func(_ Term, coef uint64) bool {
		return s.Signed(coef) > 0 || coef == s.signBit()
	})
	right := Sub(zero, rest)
	if left.Op() != OpSum && right.Op() != OpSum {
		return Eq(left, right)
	}
	// This is the normal form, and is not rewritten again.
	table, memo := difference.n.table, key{op: OpEq, args: [3]Term{left, right}}
	if _, ok := table.results.get(memo); !ok {
		table.remember(memo, table.add(&node{op: OpEq, sort: Bool, args: []Term{left, right}}))
	}
	t, _ := table.results.get(memo)
	return t
}

// sharedGuard finds two atoms that are all the choices of a sum, and have one guard. It returns -1 if there are none.
func sharedGuard(atoms []Term) int {
	var choices []int
	for i, atom := range atoms {
		if atom.Op() == OpIte {
			choices = append(choices, i)
		}
	}
	if len(choices) != 2 || atoms[choices[0]].Arg(0) != atoms[choices[1]].Arg(0) {
		return -1
	}
	for _, i := range choices {
		if atoms[i].Arg(1).Op() == OpIte || atoms[i].Arg(2).Op() == OpIte { // splitting on would take exponential time
			return -1
		}
	}
	return choices[0]
}

// underGuard is a sum with one arm taken in each choice that has the guard.
func underGuard(t, guard Term, arm int) Term {
	atoms, coefs, constant := t.Linear()
	total := Const(t.Sort(), constant)
	for i, atom := range atoms {
		if atom.Op() == OpIte && atom.Arg(0) == guard {
			atom = atom.Arg(arm)
		}
		total = combine(total, atom, coefs[i])
	}
	return total
}

// narrowed strips the extension ext from both sides, where a constant side fits the narrow sort.
func narrowed(ext Op, a, b Term) (x, y Term, ok bool) {
	var narrow Sort
	switch {
	case a.Op() == ext:
		narrow = a.Arg(0).Sort()
	case b.Op() == ext:
		narrow = b.Arg(0).Sort()
	default:
		return x, y, false
	}
	strip := func(t Term) (Term, bool) {
		if t.IsConst() {
			low := Const(narrow, t.k)
			return low, Convert(ext, t.Sort(), low) == t
		}
		if t.Op() == ext && t.Arg(0).Sort() == narrow {
			return t.Arg(0), true
		}
		return t, false
	}
	x, okA := strip(a)
	y, okB := strip(b)
	return x, y, okA && okB
}

func rewriteLess(op Op, a, b Term) Term {
	s := a.Sort()
	if a == b {
		return False
	}
	if r := binaryRange(op, Bool, a.Range(), b.Range()); r.Span == 0 {
		return Const(Bool, r.Lo)
	}
	if x, y, ok := narrowed(OpZExt, a, b); ok {
		return Binary(OpULt, x, y)
	}
	if x, y, ok := narrowed(OpSExt, a, b); ok {
		return Binary(op, x, y)
	}
	if op == OpULt && b.Range().NonNegative() && (s == I64 || a.Range().NonNegative()) {
		// Indices are compared in one way only, so that facts about them meet.
		return And(Le(Const(s, 0), a), Lt(a, b))
	}
	if a.IsConst() {
		// c < b is not (b < c+1): one atom then serves a test and its opposite.
		return Not(Binary(op, b, Const(s, a.k+1)))
	}
	return Term{}
}
