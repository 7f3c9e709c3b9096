package cil

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"

	"cosym/internal/exec"
	"cosym/internal/lang"
	"cosym/internal/lang/cil/input"
	"cosym/internal/lang/cil/lower"
	md "cosym/internal/lang/cil/metadata"
)

// Interpret runs a method on arguments that are C# literals, the receiver first, and prints its result.
// With no name it runs Main, whose result is the status.
func (p *Program) Interpret(ctx context.Context, name string, args []string, stdout, stderr io.Writer) (status int, err error) {
	m, err := p.find(name)
	if err != nil {
		return 0, err
	}
	var c call
	if err := p.lowered.Exclusively(func() { c = p.parseCall(m, name == "", args) }); err != nil {
		return 0, err
	}
	defer lang.DeclineOnPanic(&err)
	statics := p.lowered.Statics(true)
	statics.Afresh = true // so that what static constructors print is seen
	interpreter := lang.NewInterpreter(ctx, p.lowered, statics)
	defer interpreter.Close()
	interpreter.Print = func(_ int, run []byte) { _, _ = io.WriteString(stdout, printed(run)) }
	switch outcome, err := interpreter.RunToEnd(c.fn); {
	case err != nil:
		return 0, err
	case len(outcome.Failures) > 0:
		return p.printFailure(stderr, interpreter.Machine, outcome.Failures[0])
	case len(outcome.Returns) == 0:
		return int(outcome.Status.Int()), nil
	case len(outcome.Returns[0].Words) == 0:
		return 0, nil
	case name == "":
		return int(outcome.Returns[0].Words[0].Int()), nil
	default:
		return 0, p.printResult(stdout, c, outcome.Returns[0])
	}
}

func (p *Program) parseCall(source method, isMain bool, args []string) call {
	c := &input.Call{Method: input.Instance(p.lowered, source.Generic())}
	if c.Method == nil {
		md.Fail("%s is generic, and no type arguments were found that meet its constraints", source.name)
	}
	params := input.Params(c.Method)
	if isMain && len(params) == 1 {
		args = []string{"{}"}
	}
	if len(args) != len(params) {
		names := source.ParamNames()
		md.Fail("%s takes %d arguments (%s), not %d", source.name, len(params), strings.Join(names[len(names)-len(params):], ", "), len(args))
	}
	for i, t := range params {
		c.Args = append(c.Args, input.Parse(p.lowered, t, args[i]))
	}
	return p.compile(c)
}

// printed decodes a run of characters as the engine hands it over: each low byte, and then the high one as a varint.
func printed(run []byte) string {
	var text []uint16
	for len(run) > 0 {
		high, size := binary.Uvarint(run[1:])
		text, run = append(text, uint16(high)<<8|uint16(run[0])), run[1+size:]
	}
	return string(utf16.Decode(text))
}

func (p *Program) printFailure(out io.Writer, m *exec.Machine, f *exec.Failure) (status int, err error) {
	text := "Unhandled exception. " + p.Describe(m, f) + "\n"
	for _, frame := range f.Stack {
		if frame.Func.Unit != "" {
			text += fmt.Sprintf("   at %s in %s\n", frame.Func.Name, frame.Position)
		}
	}
	_, err = io.WriteString(out, text)
	return lang.FailureStatus, err
}

func (p *Program) printResult(out io.Writer, c call, s *exec.State) error {
	var text string
	err := p.lowered.Exclusively(func() {
		text = (&input.Memory{World: p.lowered, Layouts: p.lowered.Layouts, Heap: s.Heap}).Value(input.Result(c.Method), s.Words).String()
	})
	if err != nil {
		return lang.Declined{Reason: "its result has " + err.Error()}
	} else if strings.Contains(text, fmt.Sprintf(`\u%04x`, lower.Unspecified)) {
		return lang.Declined{Reason: "its result has a text that only the runtime knows"}
	}
	_, err = fmt.Fprintln(out, text)
	return err
}
