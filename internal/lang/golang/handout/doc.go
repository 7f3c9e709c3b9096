// Package handout finds the code that outlives the call which makes it into a value, and the calls that may follow.
//
//	func Countdown() func() int { left := 3; return func() int { left--; return 6 / left } }
//
// No run of Countdown gets to the division, but whoever calls Countdown can. [Analysis.MadeBy] says that the closure is
// [ir.Returned], and [Sequels] gives the way to it: a call of the result, after any number of others.
package handout
