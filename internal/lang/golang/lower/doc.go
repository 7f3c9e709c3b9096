// Package lower turns go/ssa into IR, one function at a time and only when the engine first calls it.
//
// Run-time failures follow the Go specification, and each becomes a Check. What
// is easier to say in Go than in IR, such as running deferred calls or decoding
// UTF-8, is a call of a function in package models. Goroutines, most unsafe casts
// and functions with no Go body become Opaque. So do the channel operations that
// can fail, in all but concrete runs, and reflection on a value of unknown type.
//
// Start at lowerFunction (function.go) and lowerInstruction (instruction.go). A Program
// also runs the packages' initialisers, for the objects that exist before any call (statics.go).
package lower
