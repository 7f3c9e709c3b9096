package minipy

import (
	"fmt"
	"slices"
	"strings"
)

// transformed writes a function as a proof sees it.
type transformed struct {
	strings.Builder
	program *Program
	*definition
	depth int
	loop  *statement // the innermost
}

// Contracts prints a function with its contract, its invariants and those of its callees turned into assert, havoc and assume.
func (p *Program) Contracts(name string) (string, error) {
	d, err := p.find(name)
	if err != nil {
		return "", err
	}
	t := &transformed{program: p, definition: d}
	t.function("assume", func() {
		t.statements(d.body)
		if d.result == none {
			t.clauses("assert", d.ensures)
		}
	})
	for _, callee := range p.calleesWithContracts(d) {
		t.definition = callee
		t.line("\n# stands for each call, once %s is proved", callee.name)
		t.function("assert", func() {
			t.line("havoc %s", resultName)
			t.clauses("assume", callee.ensures)
			t.line("return %s", resultName)
		})
	}
	return t.String(), nil
}

func (p *Program) calleesWithContracts(d *definition) (callees []*definition) {
	walk(d.body, func(s *statement) {
		s.value.walk(func(e *expression) {
			if callee := p.byName[e.text]; e.kind == call && callee != nil && len(callee.ensures) > 0 && !slices.Contains(callees, callee) {
				callees = append(callees, callee)
			}
		})
	})
	return callees
}

func (t *transformed) line(format string, args ...any) {
	fmt.Fprintf(t, strings.Repeat("    ", t.depth)+format+"\n", args...)
}

func (t *transformed) block(header string, body func()) {
	t.line("%s:", header)
	t.depth++
	before := t.Len()
	if body(); t.Len() == before {
		t.line("pass")
	}
	t.depth--
}

func (t *transformed) clauses(verb string, all []*statement) {
	for _, s := range all {
		t.line("%s %s", verb, s.value)
	}
}

func (t *transformed) function(onEntry string, body func()) {
	var params []string
	for _, param := range t.params {
		params = append(params, param.name+": "+string(param.typ))
	}
	t.block(fmt.Sprintf("def %s(%s) -> %s", t.name, strings.Join(params, ", "), t.result), func() {
		t.clauses(onEntry, t.requires)
		body()
	})
}

func (t *transformed) statements(all []*statement) {
	for _, s := range all {
		switch s.kind {
		case "=":
			if len(s.value.operands) == 2 && s.value.operands[0].tokens == nil { // as in "x += 1"
				t.line("%s", s.value)
			} else {
				t.line("%s = %s", s.target, s.value)
			}
		case "havoc":
			t.line("havoc %s", s.target)
		case call:
			t.line("%s", s.value)
		case "if":
			t.block("if "+s.value.String(), func() { t.statements(s.body) })
			if len(s.otherwise) > 0 {
				t.block("else", func() { t.statements(s.otherwise) })
			}
		case "while":
			t.cut(s)
		case "continue":
			t.endPass()
		case "break":
			t.line("break")
		case "return":
			t.leave(s.value)
		default:
			t.line("%s %s", string(s.kind), s.value)
		}
	}
}

func (t *transformed) leave(value *expression) {
	switch {
	case value == nil:
		t.clauses("assert", t.ensures)
		t.line("return")
	case len(t.ensures) == 0:
		t.line("return %s", value)
	default:
		if value.String() != resultName {
			t.line("%s = %s", resultName, value)
		}
		var changed []string
		for _, param := range t.params {
			if slices.Contains(assigned(t.body), param.name) {
				changed = append(changed, param.name)
			}
		}
		if changed != nil {
			t.line("# from here on as on entry: %s", strings.Join(changed, ", "))
		}
		t.clauses("assert", t.ensures)
		t.line("return %s", resultName)
	}
}

// cut writes a loop as one pass from any state that its invariants allow.
func (t *transformed) cut(loop *statement) {
	t.clauses("assert", loop.invariants)
	if changed := assigned(loop.body); changed != nil {
		t.line("havoc %s", strings.Join(changed, ", "))
	}
	t.clauses("assume", loop.invariants)
	t.block("loop-scope", func() {
		t.block("if "+loop.value.String(), func() {
			defer func(outer *statement) { t.loop = outer }(t.loop)
			t.loop = loop
			t.statements(loop.body)
			t.endPass()
		})
	})
	if len(loop.otherwise) > 0 {
		t.block("unless left by break", func() { t.statements(loop.otherwise) })
	}
}

func (t *transformed) endPass() {
	t.clauses("assert", t.loop.invariants)
	t.line("assume False  # the pass is over")
}
