package minipy

import (
	"maps"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/term"
)

var (
	// builtins has the type that each gives.
	builtins = map[string]typ{"len": whole, "abs": whole, "min": whole, "max": whole, "tuple": tuple, "all": boolean, "any": boolean}
	// otherBuiltins are those of Python that a user is likely to try.
	otherBuiltins = words(`bin bool chr dict divmod enumerate filter float hex input int isinstance iter list map next open
		ord pow print range repr reversed round set sorted str sum type zip`)
)

func arity(at ir.Position, callee string, args []*expression, count int) {
	if len(args) != count {
		lang.Reject(at, "%s takes %d argument(s), not %d", callee, count, len(args))
	}
}

func (l *lowering) call(e *expression) value {
	if v, ok := l.scope[e.text]; ok {
		lang.Reject(e.at, "%s is a variable of type %s, and cannot be called", e.text, v.typ)
	}
	d := l.program.byName[e.text]
	if d == nil {
		return l.builtin(e)
	}
	arity(e.at, d.name, e.operands, len(d.params))
	var args []ir.Value
	for i, arg := range e.operands {
		args = append(args, l.typed(arg, d.params[i].typ)...)
	}
	l.Position = &e.at
	return value{d.result, l.Call(d.called, args...)}
}

func (l *lowering) builtin(e *expression) value {
	switch callee, args := e.text, e.operands; {
	case callee == "len":
		arity(e.at, callee, args, 1)
		return wholeValue(l.typed(args[0], tuple)[1])
	case callee == "abs":
		arity(e.at, callee, args, 1)
		x := l.number(args[0])
		return wholeValue(l.greatest(x, l.Compute(term.OpSub, constant(0), x)))
	case (callee == "min" || callee == "max") && len(args) > 1:
		best := l.typed(args[0], whole)[0]
		for _, arg := range args[1:] {
			if x := l.typed(arg, whole)[0]; callee == "min" {
				best = l.least(best, x)
			} else {
				best = l.greatest(best, x)
			}
		}
		return wholeValue(best)
	case callee == "tuple" && len(args) == 0:
		return l.display(nil)
	case (callee == "all" || callee == "any") && len(args) == 1 && args[0].kind == generator:
		if callee == "all" {
			return truthValue(l.every(args[0].operands[0], args[0].operands[1:], true))
		}
		return truthValue(l.Not(l.every(args[0].operands[0], args[0].operands[1:], false)))
	case builtins[callee] != "" || otherBuiltins[callee]:
		outside(e.at, "this use of "+callee)
	}
	lang.Reject(e.at, "%s is not defined", e.text)
	return value{}
}

// every tells whether the truth of an element is the wanted one for all that the clauses of a generator let through.
func (l *lowering) every(element *expression, clauses []*expression, wanted bool) ir.Value {
	if len(clauses) == 0 {
		if wanted {
			return l.truth(element)
		}
		return l.Not(l.truth(element))
	}
	clause, rest := clauses[0], clauses[1:]
	if clause.kind == "if" {
		return l.either(clause.at, func(then, otherwise *ir.Block) { l.branch(clause.operands[0], then, otherwise) },
			func() value { return truthValue(l.every(element, rest, wanted)) }, func() value { return truthValue(yes) }).words[0]
	}
	bounds, first := l.domain(clause.operands[0]), []*ir.Region{wholes}
	if len(bounds) > 2 {
		first = append(first, columns)
	}
	outer := maps.Clone(l.scope)
	delete(outer, clause.text)
	body := &expression{kind: generator, at: clause.at, operands: append([]*expression{element}, rest...)}
	p := l.predicate("genexpr", body, outer, first, func(inner *lowering) ir.Value {
		item := inner.Params[0]
		if len(first) > 1 {
			item = inner.Load(elements, inner.Params[1], item)
		}
		inner.scope[clause.text] = given(wholeValue(item))
		return inner.every(element, rest, wanted)
	})
	l.Position = &clause.at
	return l.Call(ir.ForAll(p.Func), slices.Concat(bounds, p.Args)...)[0]
}

// domain gives the bounds of a range, or those of a tuple and then its column.
func (l *lowering) domain(e *expression) []ir.Value {
	if _, hidden := l.scope["range"]; e.kind != call || e.text != "range" || hidden || l.program.byName["range"] != nil {
		t := l.typed(e, tuple)
		return []ir.Value{constant(0), t[1], t[0]}
	}
	switch len(e.operands) {
	case 1:
		return []ir.Value{constant(0), l.number(e.operands[0])}
	case 3:
		outside(e.at, "a range with a step")
	}
	arity(e.at, "range", e.operands, 2)
	return []ir.Value{l.number(e.operands[0]), l.number(e.operands[1])}
}
