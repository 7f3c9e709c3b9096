package lang

import (
	"context"
	"fmt"
	"io"

	"cosym/internal/cache"
	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
)

// Compiler turns the text of an input into code.
type Compiler interface {
	Input(text string) (check.Input, error)
}

// Interpreted is the check.Unit and check.Answerer of a language whose runtime is the engine.
type Interpreted struct{ Compiler }

// nothing is a program with no function values, no dynamic types and no static objects.
type nothing struct{}

func (nothing) FuncByID(uint64) *ir.Func          { return nil }
func (nothing) TypeByID(uint64) *ir.Type          { return nil }
func (nothing) Object(heap.ObjectID) *heap.Object { return nil }
func (nothing) Assumed() []string                 { return nil }

func (Interpreted) Program() ir.Program { return nothing{} }

func (Interpreted) Statics(bool) check.Statics { return nothing{} }

func (Interpreted) Describe(_ *exec.Machine, f *exec.Failure) string { return f.Site.Message }

// Confirm agrees, because the engine that has run the inputs is the language's runtime.
func (Interpreted) Confirm(_ context.Context, trials []check.Trial) (outcomes []check.Confirmation) {
	for _, trial := range trials {
		outcomes = append(outcomes, check.Confirmation{Confirmed: true, Text: trial.Message})
	}
	return outcomes
}

// Answer compiles an input again.
func (u Interpreted) Answer(text string) cache.Answer {
	in, err := u.Input(text)
	if err != nil {
		return cache.Answer{Text: fmt.Sprint(err)}
	}
	return cache.Answer{Func: in.Func()}
}

// ReportFailure prints why a run of such a language has failed, and returns its status.
func ReportFailure(stderr io.Writer, f *exec.Failure) (status int, err error) {
	_, err = fmt.Fprintf(stderr, "%s: %s\n", f.Site.Position, f.Site.Message)
	return FailureStatus, err
}

// Interpret runs a function of such a language, which takes no arguments, to its end.
func Interpret(ctx context.Context, f *ir.Func) (*exec.Outcome, error) {
	interpreter := NewInterpreter(ctx, nothing{}, nil)
	defer interpreter.Close()
	return interpreter.Run(f)
}
