package heaplang

import (
	"fmt"
	"slices"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/term"
)

// input implements check.Input.
type input struct {
	text string
	fn   *ir.Func
}

func (in input) String() string { return in.text }

func (in input) Func() *ir.Func { return in.fn }

// Input compiles assignments to the input variables into a call of the program. One text gives one function.
func (p *Program) Input(text string) (check.Input, error) {
	known, ok := p.compiled.Load(text)
	if !ok {
		fn, err := p.caller(text, p.main)
		if err != nil {
			return nil, err
		}
		known, _ = p.compiled.LoadOrStore(text, input{text, fn})
	}
	return known.(input), nil
}

const inputFile = "input"

// caller runs assignments and then the callee. Their other variables are their own.
func (p *Program) caller(text string, callee *ir.Func) (_ *ir.Func, err error) {
	defer lang.Catch(&err)
	statements, types := parse(inputFile, text, true), typing{fields: scope{closed: true}}
	for _, name := range p.inputs {
		types.variables.declare(name, &class{sort: p.types.variables.sort(name)})
	}
	for name, region := range p.fields {
		types.fields.declare(name, &class{sort: region.Sort})
	}
	types.check(statements)
	f := &ir.Func{Name: inputFile, Unit: inputFile, Results: callee.Results}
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

// write compiles the very text that is shown, so that what the engine runs is what the user can.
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
	w.Machine.Uses.Note(exec.Use{Kind: exec.Asked, Name: text})
	return p.Input(text)
}
