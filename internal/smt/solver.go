// Package smt decides conjunctions of terms.
//
// A Solver is a chain: each stage answers what it cheaply can and passes the
// rest on, and only the last one talks to Z3. Unsat is always a proof. Sat comes
// with a model, which callers must check by running it before they report it.
// Unknown is never to be read as either.
package smt

import (
	"cosym/internal/smt/axiom"
	"cosym/internal/smt/z3"
	"cosym/internal/term"
)

// Answer says whether a conjunction can hold.
type Answer uint8

// The answers.
const (
	Unknown Answer = iota
	Sat
	Unsat
)

func (a Answer) String() string { return [...]string{"unknown", "sat", "unsat"}[a] }

// Result is an Answer and, for Sat, its model.
type Result struct {
	Answer Answer
	Model  *term.Model
}

type stage interface {
	check(conjuncts []term.Term) Result
}

// Solver serves the terms of one Table.
type Solver struct {
	Budget *Budget
	// Axioms defines the symbols that stand for quantified formulas.
	Axioms  axiom.Set
	chain   stage
	backend *backend
	truths  map[term.Term]term.Term // what stands for each comparison in a Sketch
}

// New assembles the chain in front of a Z3 process.
func New(process *z3.Process, budget *Budget) *Solver {
	last := &backend{process: process, budget: budget}
	models := &recentModels{}
	models.next = &independent{next: &cache{models: models, next: last}}
	return &Solver{Budget: budget, chain: models, backend: last}
}

// Calls is the number of queries that reached Z3.
func (s *Solver) Calls() int { return s.backend.calls }

// Check decides whether the conditions can hold on the path.
func (s *Solver) Check(path Path, conditions ...term.Term) Result {
	defer func() { // a model that cannot be evaluated leaves the answer Unknown
		if cause := recover(); cause == (term.TooLarge{}) {
			s.Budget.Left = 0
		} else if cause != nil {
			panic(cause)
		}
	}()
	path.audit = nil // it is for the caller to say whether a proof rests on the answer
	for _, c := range conditions {
		if !path.Assume(path.Decide(c)) {
			return Result{Answer: Unsat}
		}
	}
	// What Decide settled may rest on any conjunct, and all of them are in the query.
	conjuncts := flatten(path.Conjuncts())
	if axioms := s.Axioms.For(conjuncts); len(axioms) > 0 {
		conjuncts = flatten(append(axioms, conjuncts...))
	}
	s.Budget.Spend(Effort(2 + len(conjuncts)/4))
	return s.chain.check(conjuncts)
}

// CheckWithin is Check with a limit on its effort.
func (s *Solver) CheckWithin(limit Effort, path Path, conditions ...term.Term) (result Result) {
	s.Budget.Within(limit, func() { result = s.Check(path, conditions...) })
	return result
}

// Glance is CheckWithin for callers that lose little by an Unknown: it keeps to the
// integer encoding. Its Unknown may come with a model of that approximation.
func (s *Solver) Glance(limit Effort, path Path, conditions ...term.Term) Result {
	s.backend.glancing = true
	defer func() { s.backend.glancing = false }()
	return s.CheckWithin(limit, path, conditions...)
}

// flatten splits conjunctions and drops repeats, newest first.
func flatten(conjuncts []term.Term) []term.Term {
	var flat []term.Term
	seen := map[term.Term]bool{term.True: true}
	for len(conjuncts) > 0 {
		c := conjuncts[len(conjuncts)-1]
		if conjuncts = conjuncts[:len(conjuncts)-1]; seen[c] {
			continue
		}
		if seen[c] = true; c.Op() == term.OpAnd {
			conjuncts = append(conjuncts, c.Args()...)
		} else {
			flat = append(flat, c)
		}
	}
	return flat
}
