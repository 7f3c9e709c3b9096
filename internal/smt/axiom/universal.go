package axiom

import "cosym/internal/term"

// universal defines a symbol as the body's holding all over the range.
type universal struct {
	*formula
	holds term.Term
	// witness is where the body is false, if it is anywhere.
	witness term.Term
}

const maxSpelledOut, maxPoints = 8, 24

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
	from := use.origin
	if from.root == nil {
		from.root = u.formula
	}
	if q.signs[u.holds]&negative != 0 && !use.refuted {
		use.refuted = true
		q.add(term.Not(u.holds), term.And(u.has(u.witness), term.Not(u.at(u.witness))), origin{lemma: from.lemma})
	}
	if q.signs[u.holds]&positive == 0 {
		return
	}
	at := func(index term.Term, lemma bool) {
		if !use.points[Point{index}] && len(use.points) < maxPoints && !q.full() && u.has(index) != term.False {
			use.points[Point{index}] = true
			q.add(u.holds, term.Implies(u.has(index), u.at(index)), origin{from.root, from.lemma || lemma})
		}
	}
	for _, c := range q.cells {
		// A formula that fed on its own instances would never stop.
		if c.root == from.root || c.lemma && (u.nests || use.root != nil) {
			continue
		}
		for _, t := range u.triggers {
			if t.symbol == c.app.Symbol() && t.column == c.app.Arg(0) {
				for _, row := range rows(c.app, u.From.Sort()) {
					at(term.Sub(row, t.offset), c.lemma)
				}
			}
		}
	}
	if len(u.triggers) == 0 || len(use.points) == 0 && q.round > 0 && use.root == nil {
		for _, d := range q.found {
			if other, ok := d.(*universal); ok && q.uses[d].refuted && other.From.Sort() == u.From.Sort() {
				at(other.witness, false)
			}
		}
		at(u.From, false)
		at(term.Sub(u.To, term.Const(u.To.Sort(), 1)), false)
	}
}
