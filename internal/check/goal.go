package check

import "cosym/internal/ir"

// Goal is a line to be reached. The front end has put a Fatal site there.
type Goal struct {
	Position ir.Position
	// Roots are functions of which one is running whenever the line is reached.
	Roots []Function
	// Holder, if not nil, has the line and is no root. If no caller at all can make it get there, the roots do not matter.
	Holder *Function
	// Others are further entry points, which may call the roots in ways that only running them shows.
	Others []Function
	// AfterPanic says that a panic may lead to the line, so that a proof must not assume that callbacks raise none.
	AfterPanic bool
	// Obstacle, if not empty, says why proving the Roots is not enough.
	Obstacle string
}
