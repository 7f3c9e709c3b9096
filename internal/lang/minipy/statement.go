package minipy

import (
	"maps"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/term"
)

// function is the lowering of a definition's statements.
type function struct {
	*lowering
	*definition
	// onReturn is what a postcondition sees: the parameters as they were given, and the result.
	onReturn   scope
	exit       *ir.Block
	head, done *ir.Block // of the innermost loop
}

const resultName = "result"

// parameters binds those of a definition to the first registers.
func (l *lowering) parameters(d *definition) {
	rest := l.Params
	for _, param := range d.params {
		size := len(layouts[param.typ])
		l.scope[param.name], rest = given(l.label(value{param.typ, rest[:size]}, param.name)), rest[size:]
	}
}

// lower writes d.called or d.entry.
func (p *Program) lower(d *definition, into *ir.Func) {
	f := &function{lowering: p.newLowering(into), definition: d}
	f.parameters(d)
	for _, s := range d.requires {
		if into == d.entry {
			f.Restrict(f.clause(s, f.scope))
		} else {
			f.Assert(f.clause(s, f.scope))
		}
	}
	f.onReturn, f.exit = maps.Clone(f.scope), f.NewBlock()
	f.onReturn[resultName] = given(f.newValue(d.result))
	f.declare()
	f.listVariables()
	if f.statements(d.body); d.result == none {
		f.Jump(f.exit)
	} else {
		f.Position = &d.at
		f.End(ir.Instr{Kind: ir.Throw, Site: f.site(ir.Fail, d.at, d.name+" ends without returning "+string(d.result))})
	}
	f.Block = f.exit
	for _, s := range d.ensures {
		f.Assert(f.clause(s, f.onReturn))
	}
	f.Return(f.onReturn[resultName].words...)
	f.finish(into)
}

// declare gives registers of their own to the variables that are assigned.
func (f *function) declare() {
	types := f.program.locals(f.definition)
	for _, name := range assigned(f.body) {
		v := variable{value: f.label(f.newValue(types[name]), name), flag: f.NewRegs(truths)[0]}
		for i, region := range layouts[v.typ] {
			f.Set(v.words[i:i+1], ir.Constant(region.Zero()))
		}
		f.Set([]ir.Value{v.flag}, no)
		param, isParam := f.scope[name]
		if v.assigned = v.flag; isParam {
			f.Set(v.words, param.words...)
			v.assigned = yes
		}
		f.scope[name] = v
	}
}

func (f *function) noteAssigned(name string) {
	if v := f.scope[name]; v.assigned != yes {
		f.Set([]ir.Value{v.flag}, yes)
		v.assigned = yes
		f.scope[name] = v
	}
}

func (f *function) statements(all []*statement) {
	for _, s := range all {
		switch f.Position = &s.at; s.kind {
		case "=":
			v, target := f.value(s.value), f.scope[s.target]
			if v.typ != target.typ {
				outside(s.at, "a variable that holds both "+string(target.typ)+" and "+string(v.typ))
			}
			f.Set(target.words, v.words...)
			f.noteAssigned(s.target)
		case "havoc":
			f.havoc(s.target)
			f.noteAssigned(s.target)
		case "assert":
			f.Assert(f.clause(s, f.scope))
		case "assume":
			f.Restrict(f.clause(s, f.scope))
		case "if":
			f.conditional(s)
		case "while":
			f.loop(s)
		case "break":
			f.Jump(f.done)
		case "continue":
			f.Jump(f.head)
		case "return":
			f.leave(s)
		default:
			f.value(s.value)
		}
	}
}

func (f *function) leave(s *statement) {
	v := value{typ: none}
	if s.value != nil {
		v = f.value(s.value)
	}
	if v.typ != f.result {
		lang.Reject(s.at, "this returns %s, but %s is not declared with -> %[1]s", v.typ, f.name)
	}
	f.Set(f.onReturn[resultName].words, v.words...)
	f.Jump(f.exit)
}

func (f *function) conditional(s *statement) {
	then, otherwise, done := f.NewBlock(), f.NewBlock(), f.NewBlock()
	f.branch(s.value, then, otherwise)
	before := maps.Clone(f.scope)
	f.Block = then
	f.statements(s.body)
	first, goesOn := f.scope, f.Block != nil
	f.Jump(done)
	f.Block, f.scope = otherwise, before
	f.statements(s.otherwise)
	for name, v := range first {
		if goesOn && (v.assigned != yes || f.Block == nil) {
			f.scope[name] = v
		}
	}
	f.Jump(done)
	f.Block = done
}

func (f *function) loop(s *statement) {
	outerHead, outerDone, before := f.head, f.done, f.scope
	head, pass, otherwise, done := f.NewBlock(), f.NewBlock(), f.NewBlock(), f.NewBlock()
	f.Jump(head)
	f.Block = head
	f.Invariants(f.invariants(s)...)
	f.branch(s.value, pass, otherwise)
	f.Block, f.scope, f.head, f.done = pass, maps.Clone(before), head, done
	f.statements(s.body)
	f.Jump(head)
	f.Block, f.scope, f.head, f.done = otherwise, maps.Clone(before), outerHead, outerDone
	f.statements(s.otherwise)
	f.Jump(done)
	f.Block, f.scope = done, before
}

// listVariables gives each its flag as a last word.
func (f *function) listVariables() {
	for _, name := range slices.Sorted(maps.Keys(f.scope)) {
		v := f.scope[name]
		f.Body.Variables = append(f.Body.Variables, ir.Variable{Name: name, Words: append(slices.Clip(v.words), v.assigned), Spell: spellVariable})
	}
}

func spellVariable(words []term.Term, read ir.Reader) string {
	if words[len(words)-1] != term.True {
		return "unbound"
	}
	return spell(words[:len(words)-1], func(row term.Term) term.Term { return read(elements, words[0], row) })
}
