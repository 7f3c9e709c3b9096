// Package goal turns the question whether a line can be reached into one about a failure.
//
// Mark puts a fatal error, which nothing can recover, before the statement on the line:
//
//	if n > 3 {
//		{ var zcosymgoal func(); go zcosymgoal() }; return n
//	}
//
// The engine and the real runtime both see that program, so an input is found and
// confirmed as for any bug. Ways tells which functions must be safe from the error for a proof.
package goal
