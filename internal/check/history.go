package check

import "cosym/internal/ir"

// Wanted names the hidden fields that some failures depend on.
type Wanted struct {
	// Culprits are in the failing checks themselves; Others decide the way there.
	Culprits, Others []string
}

// History is a function that makes objects as callers can, calls some of their methods, and last calls the entry point.
type History struct {
	// Repeats says that it makes some call any number of times.
	Repeats bool
	// Misuse is what the calls have failed to do, if that makes the caller to blame for a kind of failure.
	Misuse func(ir.Failure) string
	// LastCall is the line of the call of the entry point.
	LastCall int
	// Prepare gives it as an entry point, whose parameters are the arguments of all the calls.
	Prepare func() (*Entry, error)
}
