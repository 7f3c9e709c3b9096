package facts

import (
	"math/bits"

	"cosym/internal/term"
)

// compute applies an operation to words of the sort of, and gives one of the sort to.
// The result is a sum wherever the state rules out wraparound.
func (s *state) compute(op term.Op, to, of term.Sort, args [3]*value) *value {
	t, x, y := s.table, args[0], args[1]
	switch op {
	case term.OpNot:
		return t.not(x)
	case term.OpAnd:
		return t.and(x, y)
	case term.OpOr:
		return t.or(x, y)
	case term.OpIte:
		return s.choose(to, x, y, args[2])
	case term.OpEq:
		if of == term.Bool {
			return t.or(t.and(x, y), t.and(t.not(x), t.not(y)))
		}
		return t.equal(x, y)
	case term.OpSLt:
		return t.atMost(x, 1, y)
	case term.OpIndexes:
		return t.and(t.atMost(never, 0, x), t.atMost(x, 1, y))
	case term.OpULt:
		return s.below(of, x, y)
	case term.OpSExt, term.OpToInteger:
		return x
	case term.OpZExt:
		if to != of {
			return s.unsigned(of, x)
		}
		return x
	case term.OpTrunc, term.OpWrap:
		if s.rangeOf(x).within(valuesOf(to)) {
			return x
		}
	}
	if folded := s.fold(op, to, of, args); folded != nil {
		return folded
	} else if l, ok := s.exactly(op, x, y); ok && s.fits(l, to) {
		return t.sum(l)
	}
	result := t.intern(shape{kind: applied, op: op, sort: to, of: of, args: args}, valuesOf(to))
	s.describe(result)
	return result
}

// fold computes with constants, or gives nil.
func (s *state) fold(op term.Op, to, of term.Sort, args [3]*value) *value {
	if of == term.Integer || to == term.Integer {
		return nil // their constants can grow without bound
	}
	var operands [3]term.Term
	for i, arg := range args[:op.Arity()] {
		if arg.kind != constant {
			return nil
		}
		operands[i] = term.Const(of, arg.k.Lo)
	}
	return s.table.literal(term.Apply(op, to, operands[0], operands[1], operands[2]))
}

// exactly is the result of an operation in the integers, if that is a sum.
func (s *state) exactly(op term.Op, x, y *value) (linear, bool) {
	switch op {
	case term.OpAdd:
		return linearOf(x).addMultiple(1, y)
	case term.OpSub:
		return difference(x, y)
	case term.OpMul:
		if c, ok := s.constantOf(y); ok {
			return linear{}.addMultiple(c, x)
		} else if c, ok := s.constantOf(x); ok {
			return linear{}.addMultiple(c, y)
		}
	case term.OpShl:
		if c, ok := s.constantOf(y); ok && 0 <= c && c < 8 {
			return linear{}.addMultiple(1<<c, x)
		}
	}
	return linear{}, false
}

func (s *state) fits(l linear, sort term.Sort) bool {
	values, allowed := s.rangeOfSum(&l), valuesOf(sort)
	if values.within(allowed) {
		return true
	}
	above, below := l, l.negated()
	above.k, below.k = above.k.minus(allowed.Hi), below.k.plus(allowed.Lo)
	return s.proves(above) && s.proves(below)
}

func (s *state) isNatural(v *value) bool { return s.proves(linearOf(v).negated()) }

// unsigned reads a narrow word with no sign.
func (s *state) unsigned(sort term.Sort, x *value) *value {
	values := s.rangeOf(x)
	switch {
	case zero.atMost(values.Lo):
		return x
	case x.kind == constant:
		return s.table.constant(x.k.plus(num(1 << sort.Width())))
	case x.kind == applied && x.op == term.OpTrunc && x.sort == sort && s.rangeOf(x.args[0]).within(unsignedOf(sort)):
		return x.args[0]
	}
	return s.table.intern(shape{kind: applied, op: term.OpZExt, sort: term.I64, of: sort, args: [3]*value{x}}, unsignedOf(sort))
}

// below compares words that have no sign.
func (s *state) below(sort term.Sort, x, y *value) *value {
	t := s.table
	if sort != term.I64 {
		return t.atMost(s.unsigned(sort, x), 1, s.unsigned(sort, y))
	}
	less, small, large := t.atMost(x, 1, y), t.atMost(never, 0, x), t.atMost(y, 1, never)
	switch {
	case s.isFalse(large):
		return t.and(small, less)
	case s.isTrue(small):
		return t.or(large, less)
	}
	return t.or(t.and(small, t.or(large, less)), t.and(large, less))
}

// describe assumes what is known of the result of an operation that is no sum.
func (s *state) describe(result *value) {
	t, x, y := s.table, result.args[0], result.args[1]
	upTo := func(limit *value, gap int64) {
		s.add(t.atMost(never, 0, result))
		s.add(t.atMost(result, gap, limit))
	}
	switch op := result.op; op {
	case term.OpBitAnd:
		for _, mask := range []*value{x, y} {
			if s.isNatural(mask) {
				upTo(mask, 0)
			}
		}
	case term.OpBitOr, term.OpBitXor:
		a, b := s.rangeOf(x), s.rangeOf(y)
		if top, ok := greatest(a.Hi, b.Hi).small(); ok && zero.atMost(least(a.Lo, b.Lo)) {
			s.narrow(result, between(0, int64(uint64(1)<<bits.Len64(uint64(top))-1)))
		}
	case term.OpURem, term.OpSRem, term.OpFloorMod:
		if !s.provesAtMost(never, 1, y) {
			break
		} else if s.isNatural(x) {
			upTo(x, 0)
			upTo(y, 1)
		} else if op == term.OpSRem {
			s.add(t.atMost(result, 1, y))
		} else {
			upTo(y, 1)
		}
	case term.OpUDiv, term.OpSDiv, term.OpFloorDiv:
		if c, ok := s.constantOf(y); ok && c > 0 {
			s.describeQuotient(result, c, op == term.OpUDiv)
		} else if s.isNatural(x) && s.provesAtMost(never, 1, y) {
			upTo(x, 0)
		}
	case term.OpLShr, term.OpAShr:
		if c, ok := s.constantOf(y); ok && 0 <= c && c < min(63, int64(result.sort.Width())) {
			s.describeQuotient(result, 1<<c, op == term.OpLShr)
		} else if s.isNatural(x) {
			upTo(x, 0)
		}
	case term.OpMul, term.OpShl:
		s.describeProduct(result)
	}
}

// describeQuotient is describe for a division by a positive constant.
func (s *state) describeQuotient(result *value, divisor int64, unsigned bool) {
	x := result.args[0]
	if !s.isNatural(x) {
		if unsigned && divisor > 1 {
			s.narrow(result, interval{zero, number{Lo: result.sort.Mask()}.floorDiv(divisor)})
		}
		return
	}
	values := s.rangeOf(x)
	s.narrow(result, interval{greatest(values.Lo, zero).floorDiv(divisor), values.Hi.floorDiv(divisor)}.widened())
	if remainder, ok := linearOf(x).addMultiple(-divisor, result); ok {
		s.add(s.table.nonPositive(remainder.negated()))
		s.add(s.table.nonPositive(remainder.plusConstant(1 - divisor)))
	}
}

func (s *state) describeProduct(result *value) {
	a, b := s.rangeOf(result.args[0]), s.rangeOf(result.args[1])
	if result.op == term.OpShl {
		if !b.within(between(0, min(62, int64(result.sort.Width())-1))) {
			return
		}
		b = between(1<<b.Lo.Lo, 1<<b.Hi.Lo)
	}
	naturals := between(0, 1<<62)
	if !a.within(naturals) || !b.within(naturals) {
		return
	}
	product := interval{a.Lo.times(int64(b.Lo.Lo)), a.Hi.times(int64(b.Hi.Lo))}
	if product.Hi.moderate() && product.within(valuesOf(result.sort)) {
		s.narrow(result, product)
	}
}

// choose is x where a condition holds, and y elsewhere.
func (s *state) choose(sort term.Sort, cond, x, y *value) *value {
	t := s.table
	switch {
	case x == y || s.isTrue(cond):
		return x
	case s.isFalse(cond):
		return y
	case sort == term.Bool:
		return t.or(t.and(cond, x), t.and(t.not(cond), y))
	}
	yes, no := s.clone(), s.clone()
	if !yes.assume(cond) {
		return y
	} else if !no.assume(t.not(cond)) {
		return x
	}
	escape(x)
	escape(y)
	result := t.intern(shape{kind: applied, op: term.OpIte, sort: sort, of: sort, args: [3]*value{cond, x, y}}, x.bounds.hull(y.bounds))
	result.library = isLibraryOrNil(x) && isLibraryOrNil(y)
	s.narrow(result, yes.rangeOf(x).hull(no.rangeOf(y)))
	if sort == term.Addr {
		return result
	}
	// These are what make min and max useful.
	for _, side := range []struct {
		elsewhere   *state
		word, other *value
	}{{no, x, y}, {yes, y, x}} {
		if side.elsewhere.provesAtMost(side.other, 0, side.word) {
			s.add(t.atMost(result, 0, side.word))
		} else if side.elsewhere.provesAtMost(side.word, 0, side.other) {
			s.add(t.atMost(side.word, 0, result))
		}
	}
	return result
}

func isLibraryOrNil(v *value) bool { return v.library || v == never }

// escape notes that the address of an object may have got where it is not followed.
func escape(v *value) {
	if root := v.root(); root.kind == object {
		root.escaped = true
	}
}
