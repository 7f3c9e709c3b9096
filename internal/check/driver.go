package check

import "cosym/internal/fuzz"

// Driver is a way to call an entry point with texts and numbers.
type Driver struct {
	fuzz.Driver
	// Args tells for each word of its parameters which word of the entry point's it becomes, or has -1.
	Args []int
	// Constructs says that it calls a constructor, and Zeroes that it passes a zero value with hidden fields, or with a nil that is none of its parameters.
	Constructs, Zeroes bool
	// Filled is how many of the texts go into a receiver that is a literal, or -1 if it is none.
	Filled int
	// Repeats says that it makes the call twice, which finds little that the first call does not.
	Repeats bool
	Write   func(fuzz.Input) (Input, error)
}
