package minipy

import (
	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/term"
)

// typ is a type, by its name in Python. Each variable has one.
type typ string

const (
	whole   typ = "int"
	boolean typ = "bool"
	tuple   typ = "tuple"
	none    typ = "None"
)

// A tuple is the column of its elements, from row 0 on, and its length.
var (
	wholes   = ir.Plain(term.Integer)
	truths   = ir.Plain(term.Bool)
	elements = ir.NewRegion("element", term.Integer, ir.Scalar, true)
	columns  = ir.NewRegion("tuple", term.Addr, ir.Text, false)
	lengths  = func() *ir.Region {
		r := ir.NewRegion("length", term.Integer, ir.Length, false)
		r.Format = "len(%s)"
		return r
	}()
	layouts = map[typ][]*ir.Region{whole: {wholes}, boolean: {truths}, tuple: {columns, lengths}}
)

// locals gives the variables of a function the types of their first values that are plain to see.
// Lowering checks all the others against them.
func (p *Program) locals(d *definition) map[string]typ {
	types := map[string]typ{}
	for _, param := range d.params {
		types[param.name] = param.typ
	}
	for changed := true; changed; {
		changed = false
		walk(d.body, func(s *statement) {
			if _, known := types[s.target]; !known && s.target != "" {
				if types[s.target] = ""; len(types) > maxVariables {
					lang.Reject(s.at, "%s has more than %d variables", d.name, maxVariables)
				}
			}
			if s.kind == "=" && types[s.target] == "" {
				types[s.target] = p.apparent(s.value, types)
				changed = changed || types[s.target] != ""
			}
		})
	}
	for name := range types {
		if layouts[types[name]] == nil {
			types[name] = whole
		}
	}
	return types
}

// apparent is the type of an expression, or "" if it hangs on a variable that has none yet.
func (p *Program) apparent(e *expression, types map[string]typ) typ {
	switch e.kind {
	case name:
		return types[e.text]
	case "True", "False", "not", chain:
		return boolean
	case display, slice:
		return tuple
	case call:
		if d := p.byName[e.text]; d != nil {
			return d.result
		}
		return builtins[e.text]
	case "+", "and", "or", "if":
		for _, operand := range e.operands[max(0, len(e.operands)-2):] {
			if t := p.apparent(operand, types); t == boolean && e.kind == "+" {
				return whole
			} else if t != "" {
				return t
			}
		}
		return ""
	}
	return whole
}
