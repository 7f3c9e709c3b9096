package heaplang

import (
	"fmt"
	"slices"

	"cosym/internal/check"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/term"
)

// Input compiles assignments to the input variables into a call of the program.
func (p *Program) Input(text string) (check.Input, error) {
	return p.compiled.Get(text, func(text string) (*ir.Func, error) { return p.caller(text, p.main) })
}

// caller runs assignments and then the callee. Their other variables are their own.
func (p *Program) caller(text string, callee *ir.Func) (_ *ir.Func, err error) {
	defer lang.Catch(&err)
	statements, types := parse(lang.InputFile, text, true), typing{fields: scope{closed: true}}
	for _, name := range p.inputs {
		types.variables.declare(name, &class{sort: p.types.variables.sort(name)})
	}
	for name, region := range p.fields {
		types.fields.declare(name, &class{sort: region.Sort})
	}
	types.check(statements)
	f := &ir.Func{Name: lang.InputFile, Unit: lang.InputFile, Results: callee.Results}
	f.Lower = func() *ir.Body {
		l := p.newLowering(f, &types.variables, nil)
		l.statements(statements)
		l.Position = nil
		l.Return(l.Call(callee, l.values(p.inputs)...)...)
		return l.Finish()
	}
	if missing := readFirst(f); len(missing) > 0 {
		example := map[term.Sort]string{term.Integer: "3", term.Bool: "true", term.Addr: "new {}"}[types.variables.sort(missing[0])]
		return nil, fmt.Errorf("%s has no value; give one, as in '%[1]s := %s'", missing[0], example)
	}
	return f, nil
}

func (p *Program) write(w *check.Witness) (check.Input, error) {
	objects := map[term.Term][]binding{}
	for _, field := range p.types.fields.names {
		for _, cell := range w.Cells {
			if w.Machine.Space.Meaning(cell.Symbol()) != (heap.Meaning{Region: p.fields[field], Origin: heap.Input}) {
				continue
			}
			address, word := w.Model.Value(cell.Arg(0)), binding{field, w.Model.Value(cell)}
			if !slices.ContainsFunc(objects[address], func(b binding) bool { return b.name == field }) {
				objects[address] = append(objects[address], word)
			}
		}
	}
	var variables []binding
	for i, arg := range w.Args {
		value := term.Const(arg.Sort(), 0)
		if slices.Contains(w.Cells, arg) {
			value = w.Model.Value(arg)
		}
		variables = append(variables, binding{p.inputs[i], value})
	}
	text := spell(variables, func(address term.Term) []binding { return objects[address] }, "; ")
	if text == "" {
		text = "// no input"
	}
	return lang.Written(p, w, text)
}
