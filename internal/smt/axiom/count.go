package axiom

import (
	"slices"

	"cosym/internal/term"
)

// counter defines before(i) as the number of indices from the start of the range up to i at which the body holds.
// The count of a part is a difference of two such terms, so splitting a range needs no lemma.
type counter struct {
	*formula
	before *term.Symbol
	// differences are the places that agree has invented.
	differences map[comparison]term.Term
}

// comparison is a walk over two ranges side by side: from an offset on or, with none, back from their ends.
type comparison struct {
	other *counter
	start term.Term
}

const maxCounters, maxEdges = 6, 4

// Count is the number of indices at which the body holds.
func (s *Set) Count(table *term.Table, r Range) term.Term {
	sort := r.From.Sort()
	if indices, few := r.few(); few {
		count := term.Const(sort, 0)
		for _, index := range indices {
			count = term.Add(count, oneIf(r.Body(index, term.True), sort))
		}
		return count
	}
	of := s.shapeOf(table, r, true)
	if !s.interned[of].Valid() {
		c := &counter{s.newFormula(table, r, of), table.Symbol("count", term.Full(sort)), map[comparison]term.Term{}}
		s.interned[of] = c.before.Of(r.To)
		s.define(c.before, c)
	}
	return s.interned[of]
}

func oneIf(cond term.Term, sort term.Sort) term.Term {
	return term.Ite(cond, term.Const(sort, 1), term.Const(sort, 0))
}

func (c *counter) plus(index term.Term, step int64) term.Term {
	return term.Add(index, term.Const(index.Sort(), uint64(step)))
}

func (c *counter) between(from, to term.Term) term.Term {
	return term.Sub(c.before.Of(to), c.before.Of(from))
}

// spans is the condition that from..to is a part of the range.
func (c *counter) spans(from, to term.Term) term.Term {
	return term.And(term.Le(c.From, from), term.Le(from, to), term.Le(to, c.To))
}

// modest is the condition that the range is not empty backwards, and that no arithmetic on its indices wraps around.
func (c *counter) modest() term.Term {
	sort := c.From.Sort()
	if sort == term.Integer {
		return term.Le(c.From, c.To)
	}
	return term.And(term.Le(term.Const(sort, 0), c.From), term.Le(c.From, c.To), term.Le(c.To, term.Const(sort, sort.Mask()>>3)))
}

func (c *counter) instantiate(q *Query) {
	use, from := q.uses[c], origin{lemma: true}
	zero, total := term.Const(c.From.Sort(), 0), c.before.Of(c.To)
	if use.rounds++; use.rounds == 1 {
		q.add(term.Le(c.To, c.From), term.Eq(total, zero), from)
		q.add(c.modest(), term.And(term.Eq(c.before.Of(c.From), zero), term.Le(zero, total), term.Le(total, term.Sub(c.To, c.From))), from)
		some := c.difference(comparison{})
		q.add(term.And(c.modest(), term.Lt(zero, total)), term.And(c.has(some), c.at(some)), from)
	}
	// Any index that the query reads at may make the count positive.
	for _, cell := range q.cells {
		for _, index := range c.indicesOf(cell.app) {
			if at := (Point{1: index}); cell.steps == 0 && !cell.lemma && !use.points[at] && !q.full() {
				use.points[at] = true
				q.add(term.And(c.modest(), c.has(index), c.at(index)), term.Lt(zero, total), from)
			}
		}
	}
	if q.round == 0 && q.aimsAtCounts() {
		return // until the counts of the claim are there
	}
	edges, spots, others := c.surroundings(q)
	for _, index := range append(edges, c.plus(c.To, -1)) {
		if !use.points[Point{index}] {
			use.points[Point{index}] = true
			q.add(term.And(c.modest(), c.has(index)), term.Eq(c.between(index, c.plus(index, 1)), oneIf(c.at(index), zero.Sort())), from)
		}
	}
	for _, other := range others {
		if !use.related[other] && !q.full() && c.mayAgree(other, q) {
			use.related[other] = true
			q.add(term.And(c.modest(), other.modest()), c.agree(other, edges, spots), from)
		}
	}
}

// surroundings lists the indices at which the query's formulas change, and the counters that came before this one.
func (c *counter) surroundings(q *Query) (edges, spots []term.Term, earlier []*counter) {
	var counters []*counter
	for _, d := range q.found {
		f := formulaOf(d)
		if f == nil || f.From.Sort() != c.From.Sort() {
			continue
		}
		other, counts := d.(*counter)
		if counts {
			counters = append(counters, other)
		}
		// A formula that reads several runs may say how one is made from another.
		if counts || !f.nests && len(f.triggers) > 1 {
			for _, edge := range f.edges {
				edges = with(edges, edge)
			}
			for _, spot := range f.spots {
				spots = with(spots, spot)
			}
		}
	}
	if i := slices.Index(counters, c); i < maxCounters {
		earlier = counters[:i]
	}
	return edges[:min(len(edges), maxEdges)], spots[:min(len(spots), maxEdges)], earlier
}

// mayAgree reports whether the two count in one column, or in two that a formula relates.
func (c *counter) mayAgree(o *counter, q *Query) bool {
	return len(c.triggers) == 0 || len(o.triggers) == 0 || slices.ContainsFunc(q.found, func(d definition) bool {
		f := formulaOf(d)
		return f != nil && !f.nests && f.overlaps(c.formula) && f.overlaps(o.formula)
	})
}

func (c *counter) difference(in comparison) term.Term {
	if !c.differences[in].Valid() {
		c.differences[in] = c.newIndex()
	}
	return c.differences[in]
}

// agree says that equal runs have equal counts. Each walk stops where the bodies first differ or
// a range ends, and up to there the counts are the same, at the stop itself and at any edge.
func (c *counter) agree(o *counter, edges, spots []term.Term) term.Term {
	var marks []term.Term
	for _, edge := range edges {
		marks = with(with(marks, edge), c.plus(edge, 1))
	}
	all, shift := term.True, term.Sub(o.From, c.From)
	starts := []term.Term{c.From}
	for _, spot := range spots {
		starts = append(starts, c.plus(spot, 1))
	}
	same := func(from, to term.Term) term.Term {
		return term.Eq(c.between(from, to), o.between(term.Add(from, shift), term.Add(to, shift)))
	}
	inside := func(from, to term.Term) term.Term {
		return term.And(c.spans(from, to), o.spans(term.Add(from, shift), term.Add(to, shift)))
	}
	stopsAt := func(index term.Term) term.Term {
		beside := term.Add(index, shift)
		return term.Not(term.And(c.has(index), o.has(beside), term.Eq(c.at(index), o.at(beside))))
	}
	for _, start := range starts {
		stop := c.difference(comparison{o, start})
		walk := term.And(inside(start, stop), stopsAt(stop), same(start, stop))
		for _, mark := range append(marks, c.plus(c.To, -1)) {
			walk = term.And(walk, term.Implies(term.And(term.Le(start, mark), term.Le(mark, stop)), same(start, mark)))
		}
		all = term.And(all, term.Implies(inside(start, start), walk))
	}
	if back := term.Sub(o.To, c.To); back != shift {
		shift = back
		stop := c.difference(comparison{other: o})
		all = term.And(all, inside(stop, c.To), stopsAt(c.plus(stop, -1)), same(stop, c.To))
		for _, mark := range marks {
			all = term.And(all, term.Implies(term.And(term.Le(stop, mark), term.Le(mark, c.To)), same(mark, c.To)))
		}
	}
	return all
}
