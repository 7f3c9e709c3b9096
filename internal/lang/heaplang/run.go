package heaplang

import (
	"context"
	"fmt"
	"io"
	"math"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/lang"
	"cosym/internal/smt"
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
	ctx, release := lang.WithMemoryLimit(ctx)
	defer release()
	space := heap.NewSpace(term.NewTable(), nil)
	machine := &exec.Machine{Program: nothing{}, Space: space, Budget: &smt.Budget{Left: math.MaxInt64, Clock: ctx}}
	outcome := machine.Run(caller, &exec.State{Heap: heap.New(space)}, exec.Policy{Mode: exec.Concrete})
	if outcome.Unfinished {
		return 0, lang.Stopped(ctx)
	} else if len(outcome.Failures) > 0 {
		site := outcome.Failures[0].Site
		_, err = fmt.Fprintf(stderr, "%s: %s\n", site.Position, site.Message)
		return lang.FailureStatus, err
	}
	final := outcome.Returns[0]
	variables := make([]binding, len(names))
	for i, name := range names {
		variables[i] = binding{name, final.Words[i]}
	}
	fieldsOf := func(address term.Term) (fields []binding) {
		for _, name := range p.types.fields.names {
			if word := final.Heap.Read(p.fields[name], address, term.Int(0)); word != p.fields[name].Zero() {
				fields = append(fields, binding{name, word})
			}
		}
		return fields
	}
	if len(variables) > 0 {
		_, err = fmt.Fprintln(stdout, spell(variables, fieldsOf, "\n"))
	}
	return 0, err
}
