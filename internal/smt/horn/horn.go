// Package horn writes systems of Horn clauses for Z3's Spacer, and reads its solutions.
//
// Spacer is quick only on linear integer arithmetic. So the clauses ignore wraparound and
// know nothing of memory or bit operations, and a solution is a guess that must be checked.
package horn

import (
	"fmt"
	"strings"

	"cosym/internal/term"
)

// Predicate is an unknown relation. It holds of its Params in each clause whose body has its Marker true.
type Predicate struct {
	Marker term.Term
	Params []term.Term
}

// Clause says that where the Body holds, the Head does of the Args. With no Head, the Body never holds.
type Clause struct {
	Body []term.Term
	Head *Predicate
	Args []term.Term
}

// System is clauses over predicates.
type System struct {
	Predicates []*Predicate
	Clauses    []Clause
}

// Check is the command that solves a Script.
const Check = "(check-sat-using horn)"

// Script declares the predicates and asserts the clauses.
func (s System) Script() string {
	var out strings.Builder
	for i, p := range s.Predicates {
		fmt.Fprintf(&out, "(declare-fun p%d (Bool", i)
		for _, param := range p.Params {
			out.WriteString(" " + sortOf(param))
		}
		// A path that has not passed the loop has the marker false, and then says nothing of it.
		w := newWriter(s)
		out.WriteString(") Bool)\n" + w.clause(w.apply(p, term.False, p.Params)))
	}
	for _, c := range s.Clauses {
		w, head := newWriter(s), "false"
		for _, condition := range c.Body {
			w.premises = append(w.premises, w.text(condition))
		}
		for _, p := range s.Predicates {
			if _, passed := w.names[p.Marker]; passed {
				w.premises = append(w.premises, w.apply(p, p.Marker, p.Params))
			}
		}
		if c.Head != nil {
			head = w.apply(c.Head, term.True, c.Args)
		}
		out.WriteString(w.clause(head))
	}
	return out.String()
}

// writer makes one clause. Each subterm is a variable, with a premise that defines it where that is linear.
type writer struct {
	System
	names               map[term.Term]string
	variables, premises []string
}

func newWriter(s System) *writer { return &writer{System: s, names: map[term.Term]string{}} }

func (w *writer) clause(head string) string {
	return fmt.Sprintf("(assert (forall ((unused Int) %s) (=> (and true %s) %s)))\n", strings.Join(w.variables, " "), strings.Join(w.premises, " "), head)
}

func (w *writer) apply(p *Predicate, marker term.Term, args []term.Term) string {
	text := ""
	for i, known := range w.Predicates {
		if known == p {
			text = fmt.Sprintf("(p%d %s", i, w.text(marker))
		}
	}
	for _, arg := range args {
		text += " " + w.text(arg)
	}
	return text + ")"
}

func sortOf(t term.Term) string {
	if t.Sort() == term.Bool {
		return "Bool"
	}
	return "Int"
}

func numeral(v int64) string {
	if v < 0 {
		return fmt.Sprintf("(- %d)", -uint64(v))
	}
	return fmt.Sprint(v)
}

func (w *writer) text(t term.Term) string {
	switch {
	case t.IsConst() && t.Sort() == term.Bool:
		return fmt.Sprint(t == term.True)
	case t.IsConst():
		return numeral(t.Int())
	case w.names[t] == "":
		name := fmt.Sprint("v", t.ID())
		w.names[t], w.variables = name, append(w.variables, "("+name+" "+sortOf(t)+")")
		if premise := w.define(t, name); premise != "" {
			w.premises = append(w.premises, premise)
		}
	}
	return w.names[t]
}

var operators = map[term.Op]string{term.OpNot: "not", term.OpAnd: "and", term.OpIte: "ite", term.OpEq: "=", term.OpSLt: "<", term.OpULt: "<"}

// modest bounds are worth telling Spacer; the limits of a type would only distract it.
const modest = 1 << 16

func (w *writer) define(t term.Term, name string) string {
	var value string
	switch op := t.Op(); {
	case operators[op] != "":
		value = "(" + operators[op]
		for _, arg := range t.Args() {
			value += " " + w.text(arg)
		}
		value += ")"
	case op == term.OpSum:
		atoms, coefs, constant := t.Linear()
		value = "(+ " + numeral(t.Sort().Signed(constant))
		for i, atom := range atoms {
			value += fmt.Sprintf(" (* %s %s)", numeral(t.Sort().Signed(coefs[i])), w.text(atom))
		}
		value += ")"
	case op == term.OpSExt || op == term.OpToInteger || op == term.OpWrap:
		value = w.text(t.Arg(0))
	case divisor(t) > 0:
		// Two inequalities, because Spacer is lost with div and mod.
		x, by, quotient := w.text(t.Arg(0)), divisor(t), name
		rest := fmt.Sprintf("(- %s (* %d %s))", x, by, quotient)
		if op == term.OpSRem || op == term.OpURem || op == term.OpFloorMod || op == term.OpBitAnd {
			w.variables = append(w.variables, "(q"+name+" Int)")
			w.premises, rest = append(w.premises, fmt.Sprintf("(= %s (+ %s (* %d q%s)))", x, name, by, name)), name
		}
		return fmt.Sprintf("(and (<= 0 %s) (< %s %d))", rest, rest, by)
	case t.Sort().IsNumber():
		lo, hi := t.Range().Signed()
		bounds := "(and true"
		if -modest < lo && lo < modest {
			bounds += fmt.Sprintf(" (<= %s %s)", numeral(lo), name)
		}
		if -modest < hi && hi < modest {
			bounds += fmt.Sprintf(" (<= %s %s)", name, numeral(hi))
		}
		return bounds + ")"
	default:
		return ""
	}
	return "(= " + name + " " + value + ")"
}

// divisor is the constant that t is a quotient or a remainder by, or 0.
func divisor(t term.Term) int64 {
	if len(t.Args()) != 2 || !t.Arg(1).IsConst() {
		return 0
	}
	switch by := t.Arg(1).Int(); t.Op() {
	case term.OpSDiv, term.OpUDiv, term.OpFloorDiv, term.OpSRem, term.OpURem, term.OpFloorMod:
		return by
	case term.OpLShr, term.OpAShr:
		return 1 << (uint64(by) % 32)
	case term.OpBitAnd:
		if by&(by+1) == 0 {
			return by + 1
		}
	}
	return 0
}
