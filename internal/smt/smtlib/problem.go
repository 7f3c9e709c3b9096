// Package smtlib writes conjunctions of terms as SMT-LIB, over integers or over bit-vectors.
//
// Queries hold only generated names and numbers: no text from the analysed program reaches the solver.
package smtlib

import (
	"fmt"
	"slices"
	"strings"

	"cosym/internal/smt/bounds"
	"cosym/internal/term"
)

// Problem is a conjunction, with what both encodings need to know about it.
type Problem struct {
	Conjuncts []term.Term
	Facts     bounds.Facts // implied by the conjuncts
	Terms     []term.Term  // every subterm, arguments first
	Apps      []term.Term  // the applications of symbols among them
	Unbounded bool         // some term is an Integer

	// functions are the symbols whose applications may coincide. The applications
	// of any other, such as b[0], b[1] and b[2], are just variables.
	functions map[*term.Symbol]bool
}

// NewProblem prepares a conjunction. The facts must follow from it.
func NewProblem(conjuncts []term.Term, facts bounds.Facts) *Problem {
	p := &Problem{Conjuncts: conjuncts, Facts: facts, functions: map[*term.Symbol]bool{}}
	first := map[*term.Symbol]term.Term{}
	term.Walk(func(t term.Term) {
		p.Terms = append(p.Terms, t)
		p.Unbounded = p.Unbounded || t.Sort() == term.Integer || slices.ContainsFunc(t.Args(), isInteger)
		if t.Op() != term.OpApp {
			return
		}
		p.Apps = append(p.Apps, t)
		if other, ok := first[t.Symbol()]; !ok {
			first[t.Symbol()] = t
		} else if !apart(t, other) {
			p.functions[t.Symbol()] = true
		}
	}, conjuncts...)
	return p
}

func isInteger(t term.Term) bool { return t.Sort() == term.Integer }

// apart reports whether the arguments of two distinct applications differ only by constants.
func apart(a, b term.Term) bool {
	for i, x := range a.Args() {
		if y := b.Arg(i); x != y && (!x.IsConst() || !y.IsConst()) && (x.Sort() == term.Addr || term.Base(x) != term.Base(y)) {
			return false
		}
	}
	return true
}

// Scalar reports whether the Apps can take their values independently.
func (p *Problem) Scalar() bool { return len(p.functions) == 0 }

// Query is one encoding of a Problem.
type Query struct {
	Script string      // declarations and assertions
	Checks []string    // commands that each decide them
	Apps   []term.Term // with Names, the model to ask for
	Names  []string
	// Gates estimates the size of the circuit, which Z3 builds without counting it as work.
	Gates int
	// Wraps counts the large quotients, each of which makes a step of integer solving slower.
	Wraps int
	// Exact is false if some operations were replaced by weaker facts: then
	// unsat still holds for the Problem, but a model may not be one.
	Exact bool
}

// script collects a query as one assertion of nested lets, which keeps shared terms shared.
type script struct {
	*Problem
	declarations, lets strings.Builder
	depth, count       int
	gates, wraps       int
	required           []string
	declared           map[*term.Symbol]bool
	names              []string // of Problem.Apps
}

func newScript(p *Problem) script { return script{Problem: p, declared: map[*term.Symbol]bool{}} }

func call(function string, args ...string) string {
	return "(" + function + " " + strings.Join(args, " ") + ")"
}

// let names an expression.
func (s *script) let(expression string) string {
	s.count++
	s.depth++
	name := fmt.Sprint("t", s.count)
	s.lets.WriteString("(let((" + name + " " + expression + "))\n")
	return name
}

// variable declares an unknown.
func (s *script) variable(sort string) string {
	s.count++
	name := fmt.Sprint("v", s.count)
	s.declarations.WriteString("(declare-const " + name + " " + sort + ")\n")
	return name
}

func (s *script) require(conditions ...string) { s.required = append(s.required, conditions...) }

// app declares the next of the Problem's Apps, and ties it to its function if it needs one.
func (s *script) app(t term.Term, sortOf func(term.Sort) string, text func(term.Term) string) string {
	name := s.variable(sortOf(t.Sort()))
	s.names = append(s.names, name)
	symbol := t.Symbol()
	if !s.functions[symbol] {
		return name
	}
	function := fmt.Sprint("f", symbol.Index)
	var sorts, args []string
	for _, arg := range t.Args() {
		sorts, args = append(sorts, sortOf(arg.Sort())), append(args, text(arg))
	}
	if !s.declared[symbol] {
		s.declared[symbol] = true
		fmt.Fprintf(&s.declarations, "(declare-fun %s (%s) %s)\n", function, strings.Join(sorts, " "), sortOf(t.Sort()))
	}
	s.require(call("=", name, call(function, args...)))
	return name
}

func (s *script) query(exact bool, checks ...string) *Query {
	text := s.declarations.String() + "(assert " + s.lets.String() +
		call("and true", s.required...) + strings.Repeat(")", s.depth+1) + "\n"
	return &Query{Script: text, Checks: checks, Apps: s.Apps, Names: s.names, Gates: s.gates, Wraps: s.wraps, Exact: exact}
}
