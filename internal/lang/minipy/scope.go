package minipy

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/term"
)

// value is the words of an expression.
type value struct {
	typ   typ
	words []ir.Value
}

func wholeValue(word ir.Value) value { return value{whole, []ir.Value{word}} }
func truthValue(word ir.Value) value { return value{boolean, []ir.Value{word}} }

func constant(v int64) ir.Value { return ir.Constant(term.Whole(v)) }

var yes, no = ir.Constant(term.True), ir.Constant(term.False)

// variable is a value, and whether it has been assigned: yes where that is so on every path, and otherwise its flag.
type variable struct {
	value
	assigned, flag ir.Value
}

func given(v value) variable { return variable{value: v, assigned: yes} }

type scope map[string]variable

// lowering writes the body of one function, or of one of its predicates.
type lowering struct {
	*ir.Builder
	program *Program
	scope   scope
}

func (p *Program) newLowering(f *ir.Func) *lowering {
	l := &lowering{Builder: ir.NewBuilder(f), program: p, scope: scope{}}
	l.Position = &f.Position
	return l
}

// finish gives the function its body, which is written at once so that loading finds every mistake.
func (l *lowering) finish(f *ir.Func) {
	body := l.Finish()
	f.Lower = func() *ir.Body { return body }
}

func (p *Program) newFunc(name string, at ir.Position, params, results []*ir.Region) *ir.Func {
	name = p.stem + "." + name
	return &ir.Func{Name: name, ID: ir.Hash([]byte(name)), Unit: p.stem, Position: at, Params: params, Results: results}
}

func (l *lowering) label(v value, name string) value {
	for _, word := range v.words {
		l.Body.Regs[word.Reg].Variable = name
	}
	return v
}

func (l *lowering) newValue(t typ) value { return value{t, l.NewRegs(layouts[t]...)} }

// site is the same for all the copies of one piece of source.
func (l *lowering) site(failure ir.Failure, at ir.Position, message string) *ir.Site {
	key := ir.Site{Failure: failure, Position: at, Message: message}
	site, _ := l.program.sites.LoadOrStore(key, &key)
	return site.(*ir.Site)
}

func (l *lowering) check(cond ir.Value, failure ir.Failure, at ir.Position, message string, operands ...ir.Value) {
	l.Position = &at
	l.Emit(ir.Instr{Kind: ir.Check, Site: l.site(failure, at, message), Args: append([]ir.Value{cond}, operands...)})
}

func (l *lowering) read(e *expression) value {
	v, ok := l.scope[e.text]
	if !ok && (l.program.byName[e.text] != nil || builtins[e.text] != "") {
		outside(e.at, "a function as a value")
	} else if !ok {
		lang.Reject(e.at, "%s is not defined", e.text)
	}
	if v.assigned != yes {
		l.check(v.assigned, ir.Unbound, e.at, "UnboundLocalError: "+e.text+" has no value yet")
	}
	return v.value
}

// predicate lowers a condition as a function of some first words, and then of the variables of a scope that it mentions.
func (l *lowering) predicate(title string, e *expression, from scope, first []*ir.Region, write func(inner *lowering) ir.Value) ir.Clause {
	var names []string
	var args []ir.Value
	params := slices.Clone(first)
	e.walk(func(e *expression) {
		if v, ok := from[e.text]; ok && (e.kind == name || e.kind == call) && !slices.Contains(names, e.text) {
			if names, params, args = append(names, e.text), append(params, layouts[v.typ]...), append(args, v.words...); v.assigned != yes {
				params, args = append(params, truths), append(args, v.assigned)
			}
		}
	})
	f := l.program.newFunc("<"+title+">", e.at, params, layouts[boolean])
	inner := l.program.newLowering(f)
	rest := inner.Params[len(first):]
	for _, name := range names {
		v := from[name]
		if v.words, rest = rest[:len(v.words)], rest[len(v.words):]; v.assigned != yes {
			v.assigned, rest = rest[0], rest[1:]
		}
		inner.scope[name] = v
	}
	inner.Return(write(inner))
	inner.finish(f)
	return ir.Clause{Func: f, Args: args}
}
