package minipy

import (
	"maps"
	"slices"
	"strings"

	"cosym/internal/ir"
)

var breaches = map[kind]ir.Failure{"requires": ir.Precondition, "ensures": ir.Postcondition, "invariant": ir.Invariant}

func (l *lowering) condition(title string, e *expression, in scope) ir.Clause {
	c := l.predicate(title, e, in, nil, func(inner *lowering) ir.Value { return inner.truth(e) })
	c.Text = e.String()
	return c
}

func (l *lowering) clause(s *statement, in scope) ir.Clause {
	c := l.condition(string(s.kind), s.value, in)
	failure, message := ir.Assertion, "AssertionError: "+c.Text
	if s.kind != "assert" && s.kind != "assume" {
		failure, message = breaches[s.kind], breaches[s.kind].False(c.Text)
	}
	c.Site = l.site(failure, s.at, message)
	return c
}

// standIn is what a proof calls in place of a function that has a postcondition.
func (p *Program) standIn(d *definition) *ir.Func {
	f := p.newFunc(d.name, d.at, d.called.Params, d.called.Results)
	f.Premise = d.entry
	l := p.newLowering(f)
	l.parameters(d)
	for _, s := range d.requires {
		l.Assert(l.clause(s, l.scope))
	}
	result := anyValue(d.result, l.Choose)
	l.scope[resultName] = given(l.label(result, d.name+"()"))
	for _, s := range d.ensures {
		l.Suppose(l.clause(s, l.scope))
	}
	l.Return(result.words...)
	l.finish(f)
	return f
}

const maxGuesses = 8

// invariants lists those of a loop or, if it has none, guesses: the postconditions said of
// a variable that is returned, and the preconditions of the calls in it, said of their arguments.
func (f *function) invariants(loop *statement) (clauses []ir.Clause) {
	for _, s := range loop.invariants {
		clauses = append(clauses, f.clause(s, f.scope))
	}
	if clauses != nil {
		return clauses
	}
	guess := func(from []*statement, in scope, renamed map[string]*expression) {
		for _, s := range from {
			for _, e := range s.value.conjuncts() {
				if c, ok := f.guess(e, in, renamed); ok && len(clauses) < maxGuesses &&
					!slices.ContainsFunc(clauses, func(o ir.Clause) bool { return o.Text == c.Text }) {
					clauses = append(clauses, c)
				}
			}
		}
	}
	walk(f.body, func(s *statement) {
		if s.kind == "return" && s.value != nil && len(clauses) < maxGuesses {
			guess(f.ensures, f.onReturn, map[string]*expression{resultName: s.value})
		}
	})
	walk([]*statement{loop}, func(s *statement) {
		s.value.walk(func(e *expression) {
			if callee := f.program.byName[e.text]; e.kind == call && callee != nil && len(callee.params) == len(e.operands) && len(clauses) < maxGuesses {
				in, renamed := scope{}, map[string]*expression{}
				for i, param := range callee.params {
					in[param.name], renamed[param.name] = given(value{typ: param.typ}), e.operands[i]
				}
				guess(callee.requires, in, renamed)
			}
		})
	})
	return clauses
}

// guess says a condition of the variables that some of its names stand for, if they do stand for variables or truth values.
func (f *function) guess(e *expression, in scope, renamed map[string]*expression) (c ir.Clause, ok bool) {
	in, ok = maps.Clone(in), true
	var where []string
	e.walk(func(e *expression) {
		if other := renamed[e.text]; e.kind == name && other != nil {
			v := f.scope[other.text]
			if other.kind == "True" || other.kind == "False" {
				v = given(f.value(other))
			} else if other.kind != name {
				v = variable{}
			}
			ok = ok && v.assigned == yes && v.typ == in[e.text].typ
			if in[e.text] = v; !slices.Contains(where, e.text+" as "+other.text) {
				where = append(where, e.text+" as "+other.text)
			}
		}
	})
	if !ok || where == nil {
		return c, false
	}
	c = f.condition("guess", e, in)
	if where = slices.DeleteFunc(where, func(pair string) bool { return pair == resultName+" as "+resultName }); len(where) > 0 {
		c.Text += " (with " + strings.Join(where, ", ") + ")"
	}
	return c, true
}
