package lang

import (
	"sync"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
)

// InputFile stands for the file in the positions of an input.
const InputFile = "input"

// input implements check.Input.
type input struct {
	text string
	fn   *ir.Func
}

func (in input) String() string { return in.text }

func (in input) Func() *ir.Func { return in.fn }

// Question is for Interpreted.Answer.
func (in input) Question() string { return in.text }

// Inputs keeps those of one program, so that one text gives one function.
type Inputs struct{ byText sync.Map }

// Get compiles a text, unless that has been done.
func (all *Inputs) Get(text string, compile func(text string) (*ir.Func, error)) (check.Input, error) {
	known, ok := all.byText.Load(text)
	if !ok {
		fn, err := compile(text)
		if err != nil {
			return nil, err
		}
		known, _ = all.byText.LoadOrStore(text, input{text, fn})
	}
	return known.(input), nil
}

// Written compiles the very text that is shown for a witness, so that what the engine runs is what the user can.
func Written(c Compiler, w *check.Witness, text string) (check.Input, error) {
	w.Machine.Uses.Note(exec.Use{Kind: exec.Asked, Name: text}) // see Interpreted.Answer
	return c.Input(text)
}
