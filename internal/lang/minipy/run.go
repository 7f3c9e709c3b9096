package minipy

import (
	"context"
	"fmt"
	"io"

	"cosym/internal/exec"
	"cosym/internal/lang"
	"cosym/internal/term"
)

const maxPrinted = 1 << 24

// Interpret calls a function, and prints its result. Arguments beyond its parameters are the values for havoc, in turn.
func (p *Program) Interpret(ctx context.Context, name string, args []string, stdout, stderr io.Writer) (status int, err error) {
	d, err := p.find(name)
	if err != nil {
		return 0, err
	}
	count := len(args)
	if p.havocs {
		count = min(count, len(d.params))
	}
	in, err := p.Input(callText(d, args[:count], args[count:]))
	if err != nil {
		return 0, err
	}
	outcome, err := lang.Interpret(ctx, in.Func())
	switch {
	case err != nil:
		return 0, err
	case len(outcome.Failures) > 0:
		return lang.ReportFailure(stderr, outcome.Failures[0])
	case len(outcome.Restrictions) > 0:
		in := outcome.Restrictions[0].Instr
		return 0, lang.Declined{Reason: fmt.Sprintf("the assumption %s at %s is false", in.Text, in.Position.Short())}
	case len(outcome.Returns) == 0:
		return 0, lang.Declined{Reason: "its recursion is too deep"}
	}
	final := outcome.Returns[0]
	if d.result == tuple && final.Words[1].Int() > maxPrinted {
		return 0, lang.Declined{Reason: "its result is too long to print"}
	}
	_, err = fmt.Fprintln(stdout, spellResult(final))
	return 0, err
}

func spellResult(final *exec.State) string {
	return spell(final.Words, func(row term.Term) term.Term { return final.Heap.Read(elements, final.Words[0], row) })
}
