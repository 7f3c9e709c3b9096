package golang

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/lang/golang/load"
)

// Interpret runs a function on arguments that are Go expressions, the receiver first, and prints its
// results. It returns the status that the real program would exit with.
func (p *Program) Interpret(ctx context.Context, name string, args []string, stdout, stderr io.Writer) (status int, err error) {
	d, err := p.find(name)
	if err != nil {
		return 0, err
	}
	entry, err := d.caller(args)
	if err != nil {
		return 0, err
	}
	defer lang.DeclineOnPanic(&err)
	// The user's packages are initialised in the run itself, so that what they print and change is seen.
	statics := p.lowered.Statics(true)
	var steps []*ir.Func
	linked := d.pkg.InitOrder()
	for _, pkg := range p.source.Packages {
		if slices.Contains(linked, pkg) {
			statics.Uninitialised(pkg)
			steps = append(steps, p.lowered.Func(pkg.SSA.Func("init")))
		}
	}
	interpreter := lang.NewInterpreter(ctx, p.lowered, statics)
	defer interpreter.Close()
	interpreter.Print = func(stream int, text []byte) {
		out := stderr
		if stream == 1 {
			out = stdout
		}
		_, _ = out.Write(text) // as in Go, a failed print is not an error
	}
	for _, step := range append(steps, p.lowered.Func(entry)) {
		switch outcome, err := interpreter.RunToEnd(step); {
		case err != nil:
			return 0, err
		case len(outcome.Failures) > 0:
			d.printFailure(stderr, interpreter.Machine, outcome.Failures[0], entry)
			return lang.FailureStatus, nil
		case len(outcome.Returns) == 0:
			return int(outcome.Status.Int()), nil
		}
	}
	return 0, nil
}

func (d declaration) printFailure(out io.Writer, m *exec.Machine, f *exec.Failure, entry *ssa.Function) {
	heading := "panic"
	if f.Site.Failure == ir.Fatal || f.Site.Failure.IsBreach() {
		heading = "fatal error"
	}
	text := fmt.Sprintf("%s: %s\n\n", heading, d.Describe(m, f))
	for _, frame := range f.Stack {
		if frame.Func != d.program.lowered.Func(entry) || entry == d.fn {
			text += fmt.Sprintf("%s\n\t%s:%d\n", frame.Func.Name, frame.Position.File, frame.Position.Line)
		}
	}
	_, _ = io.WriteString(out, text)
}

// caller compiles a function that makes the call and prints the results.
func (d declaration) caller(args []string) (*ssa.Function, error) {
	sig := d.fn.Signature
	if len(args) == 0 && sig.Recv() == nil && sig.Params().Len() == 0 && sig.Results().Len() == 0 && sig.TypeParams().Len() == 0 {
		return d.fn, nil
	}
	callee, rest := d.fn.Name(), args
	if sig.Recv() != nil {
		if len(args) == 0 {
			return nil, errors.New("a method takes its receiver as the first argument")
		}
		callee, rest = "("+args[0]+")."+callee, args[1:]
	}
	call := callee + "(" + strings.Join(rest, ", ") + ")"
	// The arguments may use any package that the target's files import.
	available := map[string]string{}
	for _, pkg := range d.pkg.Imports {
		if d.pkg.Types.Scope().Lookup(pkg.Name) == nil {
			available[pkg.Path] = pkg.Name
		}
	}
	var snippet *load.Package
	var err error
	d.program.lowered.Exclusively(func() {
		if sig.Results().Len() == 0 {
			snippet, err = d.snippet(available, "func cosymRun() { "+call+" }")
		} else {
			snippet, err = d.snippet(available, "func cosymShow(...any)\nfunc cosymRun() { cosymShow("+call+") }")
		}
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", call, err)
	}
	return snippet.SSA.Func("cosymRun"), nil
}
