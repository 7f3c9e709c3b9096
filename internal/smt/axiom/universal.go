package axiom

import (
	"cmp"
	"slices"

	"cosym/internal/term"
)

// universal defines a symbol as the body's holding all over the range.
type universal struct {
	*formula
	holds term.Term
	// witness is where the body is false, if it is anywhere.
	witness term.Term
}

const maxSpelledOut, maxPoints, maxSteps = 8, 32, 2

// All is the condition that the body holds at every index.
func (s *Set) All(table *term.Table, r Range) term.Term {
	if indices, few := r.few(); few {
		all := term.True
		for _, index := range indices {
			all = term.And(all, r.Body(index, term.True))
		}
		return all
	}
	of := s.shapeOf(table, r, false)
	if of.body.IsConst() {
		return term.Or(of.body, term.Le(r.To, r.From))
	}
	if !s.interned[of].Valid() {
		u := &universal{formula: s.newFormula(table, r, of), holds: table.Var("all", term.Full(term.Bool))}
		u.witness, s.interned[of] = u.newIndex(), u.holds
		s.define(u.holds.Symbol(), u)
	}
	return s.interned[of]
}

// few lists the indices of a short range with constant ends.
func (r Range) few() (indices []term.Term, ok bool) {
	for i := r.From; len(indices) <= maxSpelledOut; i = term.Add(i, term.Const(i.Sort(), 1)) {
		if more := term.Lt(i, r.To); more != term.True {
			return indices, more == term.False
		}
		indices = append(indices, i)
	}
	return nil, false
}

func (u *universal) instantiate(q *Query) {
	use := q.uses[u]
	if q.signs[u.holds]&negative != 0 && !use.refuted {
		use.refuted = true
		from := origin{steps: use.steps, lemma: use.lemma, aim: u.counts}
		q.add(term.Not(u.holds), term.And(u.has(u.witness), term.Not(u.at(u.witness))), from)
	}
	if q.signs[u.holds]&positive == 0 {
		return
	}
	root, aimed := cmp.Or(use.root, u.formula), u.counts && q.aimsAtCounts()
	at := func(index term.Term, from origin) {
		if !use.points[Point{index}] && len(use.points) < maxPoints && !q.full() && u.has(index) != term.False {
			use.points[Point{index}] = true
			q.add(u.holds, term.Implies(u.has(index), u.at(index)), origin{root: root, steps: max(from.steps+1, use.steps), lemma: from.lemma})
		}
	}
	for _, c := range q.cells {
		// A formula that fed on its own instances would never stop.
		if c.root != root && (c.aim || !aimed) && c.steps <= u.reach(use, c.lemma) {
			for _, index := range u.indicesOf(c.app) {
				at(index, c.origin)
			}
		}
	}
	if len(u.triggers) == 0 || len(use.points) == 0 && q.round > 1 && use.root == nil && !aimed {
		far := origin{steps: maxSteps - 1}
		for _, d := range q.found {
			if other, ok := d.(*universal); ok && q.uses[d].refuted && q.uses[d].steps == 0 && other.From.Sort() == u.From.Sort() {
				at(other.witness, far)
			}
		}
		at(u.From, far)
		at(term.Sub(u.To, term.Const(u.To.Sort(), 1)), far)
	}
}

// reach is the most steps from the query at which a cell still calls for an instance. Those of nested formulas multiply.
func (u *universal) reach(use *use, lemma bool) int {
	switch nested := u.nests || use.root != nil; {
	case nested && lemma:
		return -1
	case lemma:
		return min(len(u.triggers)-1, 1)
	case nested:
		return maxSteps - 1
	}
	return maxSteps
}

func (q *Query) aimsAtCounts() bool {
	return slices.ContainsFunc(q.found, func(d definition) bool {
		u, ok := d.(*universal)
		return ok && u.counts && q.signs[u.holds]&negative != 0
	})
}
