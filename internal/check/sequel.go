package check

import "cosym/internal/ir"

// Sequel is generated code that calls an entry point, and then the code that it has returned.
type Sequel struct {
	Function
	// Counts tells by its place in that code whether the failures of a call count.
	Counts func(call ir.Position) bool
	// Covers says that it allows for all the uses of whatever is ir.Returned.
	Covers bool
}
