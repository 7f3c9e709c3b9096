package randheap

import (
	"maps"
	"slices"
	"strings"
)

// names lists variables or fields by type.
type names [reference + 1][]string

// typing has the types of variables, and of fields under a leading dot. What nothing decides stays an integer.
type typing map[string]typ

func (p *Program) inferTypes() {
	known := typing{}
	for before := (typing{"": integer}); !maps.Equal(before, known); {
		before = maps.Clone(known)
		for _, s := range p.statements {
			if s.target != nil {
				known.unify(s.target, s.value)
			}
			for _, condition := range s.conditions {
				known.infer(condition, boolean)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(known)) {
		list := &p.variables[known[name]]
		if name[0] == '.' {
			list = &p.fields[known[name]]
		}
		*list = append(*list, strings.TrimPrefix(name, "."))
	}
}

func (known typing) unify(a, b *expression) { known.infer(a, known.infer(b, known.infer(a, integer))) }

// infer returns the type of an expression that its context takes to be at least want.
func (known typing) infer(e *expression, want typ) typ {
	operands, result := integer, integer
	switch e.op {
	case opConstant:
		return map[string]typ{"true": boolean, "false": boolean, "null": reference}[e.text]
	case opVariable:
		known[e.text] = max(known[e.text], want)
		return known[e.text]
	case opField:
		known.infer(e.args[0], reference)
		return known.infer(&expression{op: opVariable, text: "." + e.text}, want)
	case opNew:
		for i, name := range e.names {
			known.unify(field(constant("null"), name), e.args[i])
		}
		return reference
	case "=", "!=":
		known.unify(e.args[0], e.args[1])
		return boolean
	case "and", "or", "not":
		operands, result = boolean, boolean
	case "<", "<=", ">", ">=":
		result = boolean
	}
	for _, arg := range e.args {
		known.infer(arg, operands)
	}
	return result
}
