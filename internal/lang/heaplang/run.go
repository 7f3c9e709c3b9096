package heaplang

import (
	"context"
	"fmt"
	"io"
	"strings"

	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/term"
)

// Interpret runs the program, and prints the final state in the form of an input. The arguments
// are assignments to the input variables; so is the name, unless it is the program's.
func (p *Program) Interpret(ctx context.Context, name string, args []string, stdout, stderr io.Writer) (status int, err error) {
	if !p.isNamed(name) {
		args = append([]string{name}, args...)
	}
	names := p.types.variables.names
	caller, err := p.caller(strings.Join(args, "\n"), p.function(names))
	if err != nil {
		return 0, err
	}
	outcome, err := lang.Interpret(ctx, caller)
	if err != nil {
		return 0, err
	} else if len(outcome.Failures) > 0 {
		return lang.ReportFailure(stderr, outcome.Failures[0])
	}
	final := outcome.Returns[0]
	variables := make([]binding, len(names))
	for i, name := range names {
		variables[i] = binding{name, final.Words[i]}
	}
	if len(variables) > 0 {
		_, err = fmt.Fprintln(stdout, spell(variables, p.fieldsIn(final.Heap.Read), "\n"))
	}
	return 0, err
}

// fieldsIn gives the fields of an object that are not zero.
func (p *Program) fieldsIn(read ir.Reader) func(address term.Term) []binding {
	return func(address term.Term) (fields []binding) {
		for _, name := range p.types.fields.names {
			if word := read(p.fields[name], address, term.Int(0)); word != p.fields[name].Zero() {
				fields = append(fields, binding{name, word})
			}
		}
		return fields
	}
}

func (p *Program) variable(name string, word ir.Value) ir.Variable {
	return ir.Variable{Name: name, Words: []ir.Value{word}, Spell: func(words []term.Term, read ir.Reader) string {
		return strings.TrimPrefix(spell([]binding{{name, words[0]}}, p.fieldsIn(read), "; "), name+" := ")
	}}
}
