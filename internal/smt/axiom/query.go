package axiom

import "cosym/internal/term"

// sign says whether a query may need a condition to be true, false or either.
type sign uint8

const (
	positive sign = 1 << iota
	negative
	either = positive | negative
)

func (s sign) flipped() sign { return s>>1 | s&1<<1 }

// origin says how a term came into a query.
type origin struct {
	root *formula // the outermost that it is from an instance of, if any
	// steps counts the instances that led to it. Those of a formula and of the ones inside it count once.
	steps int
	// aim marks what a claim about counts is refuted by.
	aim bool
	// lemma marks what only relates counts. It is kept from nested formulas, whose instances multiply.
	lemma bool
}

type cell struct {
	app term.Term
	origin
}

type instance struct {
	says term.Term
	origin
}

// use is what one query has had of a definition.
type use struct {
	origin
	points  map[Point]bool
	rounds  int
	refuted bool
	related map[*counter]bool
}

// Query is a conjunction while it gets its instances.
type Query struct {
	// Members are the applications of two-place predicates in it.
	Members []term.Term

	set    *Set
	round  int
	signs  map[term.Term]sign
	cells  []cell
	found  []definition
	uses   map[definition]*use
	fresh  []instance
	axioms []term.Term
}

// Has reports whether a term occurs in the query.
func (q *Query) Has(t term.Term) bool { return q.signs[t] != 0 }

func (q *Query) scan(t term.Term, s sign, from origin) {
	before := q.signs[t]
	if t.IsConst() || before&s == s {
		return
	}
	q.signs[t] |= s
	for i, arg := range t.Args() {
		switch op := t.Op(); {
		case op == term.OpNot:
			q.scan(arg, s.flipped(), from)
		case op == term.OpAnd || op == term.OpIte && i > 0 && t.Sort() == term.Bool:
			q.scan(arg, s, from)
		default:
			q.scan(arg, either, from)
		}
	}
	if t.Op() != term.OpApp || before != 0 {
		return
	}
	if d := q.set.definitions[t.Symbol()]; d != nil && q.uses[d] == nil {
		q.found, q.uses[d] = append(q.found, d), &use{origin: from, points: map[Point]bool{}, related: map[*counter]bool{}}
		if f := formulaOf(d); f != nil {
			for _, read := range f.fixed {
				q.cells = append(q.cells, cell{read, from})
			}
		}
	} else if len(t.Args()) == 2 {
		if q.cells = append(q.cells, cell{t, from}); t.Sort() == term.Bool {
			q.Members = append(q.Members, t)
		}
	}
}

func (q *Query) full() bool { return len(q.axioms) >= maxAxioms }

func (q *Query) add(given, says term.Term, from origin) {
	if axiom := term.Implies(given, says); axiom != term.True {
		q.axioms, q.fresh = append(q.axioms, axiom), append(q.fresh, instance{says, from})
	}
}
