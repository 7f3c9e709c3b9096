// Package bounds is the cheap part of deciding conditions: intervals for terms
// and linear inequalities between them, kept along a path.
//
// After 0 <= i and i < n, with n a length, it knows that i+1 does not wrap, and
// so that i+1 <= n. It is sound and incomplete: what it leaves open goes to the solver.
package bounds

import (
	"cosym/internal/term"
	"cosym/internal/trie"
)

// Facts is what is known on one path. It is a value; the zero Facts knows nothing.
type Facts struct {
	ranges    trie.Map[fact]
	relations *relation
	// Thorough makes Narrow look into both arms of an Ite, as in abs(x) <= 8. That is too slow for every branch.
	Thorough bool
}

type fact struct {
	subject term.Term
	values  term.Range
}

// fuel bounds the subterms that one question looks at.
const fuel = 96

// Stated returns the range recorded for t itself, if any.
func (f Facts) Stated(t term.Term) (term.Range, bool) {
	known, ok := f.ranges.Get(uint64(t.ID()))
	return known.values, ok
}

// Range contains every value that t has on the path.
func (f Facts) Range(t term.Term) term.Range {
	if t.IsConst() || f.ranges.Empty() && f.relations == nil {
		return t.Range()
	}
	left := fuel
	return f.rangeOf(t, 6, &left)
}

func (f Facts) rangeOf(t term.Term, depth int, left *int) term.Range {
	r := t.Range()
	if t.IsConst() {
		return r
	}
	if stated, ok := f.Stated(t); ok {
		if r = stated; r.Span == 0 {
			return r
		}
	}
	if *left--; depth == 0 || *left < 0 || t.Op() == term.OpApp {
		return r
	}
	r, _ = r.Meet(t.RangeFrom(func(arg term.Term) term.Range { return f.rangeOf(arg, depth-1, left) }))
	return r
}

// Decide returns True or False if the facts settle the condition, and otherwise what is left of it.
func (f Facts) Decide(cond term.Term) term.Term { return f.decide(cond, 3) }

func (f Facts) decide(cond term.Term, depth int) term.Term {
	if cond.IsConst() {
		return cond
	}
	if cond.Op() == term.OpNot {
		return term.Not(f.decide(cond.Arg(0), depth))
	}
	if r := f.Range(cond); r.Span == 0 {
		return term.Const(term.Bool, r.Lo)
	}
	switch cond.Op() {
	case term.OpAnd:
		if depth > 0 {
			return term.And(f.decide(cond.Arg(0), depth-1), f.decide(cond.Arg(1), depth-1))
		}
	case term.OpSLt, term.OpULt:
		if a, b := cond.Arg(0), cond.Arg(1); f.signedOrder(cond) {
			if f.provesGap(a, b, 1) {
				return term.True
			} else if f.provesGap(b, a, 0) {
				return term.False
			}
		}
	case term.OpEq:
		if a, b := cond.Arg(0), cond.Arg(1); a.Sort() != term.Addr && f.relations != nil {
			if f.provesGap(a, b, 1) || f.provesGap(b, a, 1) {
				return term.False
			} else if f.provesGap(a, b, 0) && f.provesGap(b, a, 0) {
				return term.True
			}
		}
	}
	return cond
}

func (f Facts) signedOrder(less term.Term) bool {
	return less.Op() == term.OpSLt || f.Range(less.Arg(0)).NonNegative() && f.Range(less.Arg(1)).NonNegative()
}

// Simplify returns a term that equals t on the path: without the choices that
// the path has made, and constant if only one value is left.
func (f Facts) Simplify(t term.Term) term.Term {
	for t.Op() == term.OpIte {
		guard := f.Range(t.Arg(0))
		if guard.Span != 0 {
			break
		}
		t = t.Arg(2 - int(guard.Lo))
	}
	if r := f.Range(t); r.Span == 0 {
		return term.Const(r.Sort, r.Lo)
	}
	return t
}

// Join is what holds on both of two paths.
func Join(a, b Facts) Facts {
	joined, owner := Facts{ranges: a.ranges, relations: shared(a.relations, b.relations)}, new(trie.Owner)
	trie.Diff(a.ranges, b.ranges, func(id uint64, inA, inB fact) {
		if !inA.subject.Valid() {
			return
		}
		if inB.subject.Valid() {
			if inA.values = inA.values.Join(inB.values); !inA.values.Covers(inA.subject.Range()) {
				joined.ranges.Set(owner, id, inA)
				return
			}
		}
		joined.ranges.Delete(owner, id)
	})
	return joined
}
