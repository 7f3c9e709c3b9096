// Package axiom keeps quantifiers out of the solver's sight.
//
// A quantified formula is a symbol, and a query that has the symbol gets instances of its definition.
// For q, "all i in [0, n): t[i] < v", a query that reads t[k] gets
//
//	q && 0 <= k < n  =>  t[k] < v
//	!q  =>  0 <= w < n && t[w] >= v     for a new w
//
// Every instance is true, so Unsat is a proof. Some are left out, so a model may be none.
package axiom

import "cosym/internal/term"

// Set is the definitions of the symbols of one Table. Its zero value is empty.
type Set struct {
	definitions map[*term.Symbol]definition
	interned    map[shape]term.Term
	bound       map[level]term.Term
	depth       int // of the formulas whose bodies are being evaluated
}

type definition interface {
	// instantiate adds the instances that the query's terms call for, and that it does not have yet.
	instantiate(q *Query)
}

func (s *Set) define(symbol *term.Symbol, d definition) {
	if s.definitions == nil {
		s.definitions = map[*term.Symbol]definition{}
	}
	s.definitions[symbol] = d
}

// Instances lead to further ones, so their number must be bounded.
const maxRounds, maxAxioms = 6, 600

// For lists true conditions that bear on a conjunction.
func (s *Set) For(conjuncts []term.Term) []term.Term {
	if s.definitions == nil {
		return nil
	}
	q := &Query{set: s, signs: map[term.Term]sign{}, uses: map[definition]*use{}}
	for _, c := range conjuncts {
		q.scan(c, positive, origin{})
	}
	for ; q.round < maxRounds; q.round++ {
		for _, d := range q.found {
			d.instantiate(q)
		}
		if len(q.fresh) == 0 {
			break
		}
		for _, a := range q.fresh {
			q.scan(a.says, positive, a.origin)
		}
		q.fresh = nil
	}
	return q.axioms
}
