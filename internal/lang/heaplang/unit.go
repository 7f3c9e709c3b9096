package heaplang

import (
	"context"
	"fmt"

	"cosym/internal/cache"
	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
)

// unit implements check.Unit and check.Answerer.
type unit struct{ program *Program }

// nothing is a program with no function values, no dynamic types and no static objects.
type nothing struct{}

func (nothing) FuncByID(uint64) *ir.Func          { return nil }
func (nothing) TypeByID(uint64) *ir.Type          { return nil }
func (nothing) Object(heap.ObjectID) *heap.Object { return nil }
func (nothing) Assumed() []string                 { return nil }

func (unit) Program() ir.Program { return nothing{} }

func (unit) Statics(bool) check.Statics { return nothing{} }

func (unit) Describe(_ *exec.Machine, f *exec.Failure) string { return f.Site.Message }

// Confirm agrees, because the engine that has run the inputs is the language's runtime.
func (unit) Confirm(_ context.Context, trials []check.Trial) (outcomes []check.Confirmation) {
	for _, trial := range trials {
		outcomes = append(outcomes, check.Confirmation{Confirmed: true, Text: trial.Message})
	}
	return outcomes
}

// Answer compiles an input again.
func (u unit) Answer(text string) cache.Answer {
	in, err := u.program.Input(text)
	if err != nil {
		return cache.Answer{Text: fmt.Sprint(err)}
	}
	return cache.Answer{Func: in.Func()}
}
