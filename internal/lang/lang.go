// Package lang is what the commands need from a front end, and what the front ends share.
package lang

import (
	"context"
	"io"

	"cosym/internal/check"
)

// Program is what a front end has loaded.
type Program interface {
	// Problems are the messages for the parts that could not be loaded.
	Problems() []string
	// Functions lists the entry points, or with all every function, in source order.
	Functions(all bool) []check.Function
	// Find looks a function up. The name is empty if the user gave none.
	Find(name string) (check.Function, error)
	// Interpret runs a function, or with no name the program, on arguments in the language's
	// own syntax. It prints the results, and returns the status that a real run would exit with.
	Interpret(ctx context.Context, name string, args []string, stdout, stderr io.Writer) (status int, err error)
}

// Transformer is a Program that can print a function as its contracts and invariants transform it.
type Transformer interface {
	Contracts(name string) (string, error)
}

// Namer is a Program whose IR names all the variables of the source only if it is asked to, before any function is prepared.
type Namer interface {
	NameVariables()
}

// Stopper is a Program that does long work on demand for all its functions, such as running initialisers.
type Stopper interface {
	// StopWith ends that work when the context does, until release is called.
	StopWith(ctx context.Context) (release func())
}

// FailureStatus is what a run that fails exits with, as a Go program does after a panic.
const FailureStatus = 2

// Declined is the error for a run that the engine cannot finish.
type Declined struct{ Reason string }

func (d Declined) Error() string { return "cannot run: " + d.Reason }
