// Package lower turns go/ssa into IR, one function at a time and only when the engine first calls it.
//
// Run-time failures follow the Go specification, and each becomes a Check. What
// is easier to say in Go than in IR, such as running deferred calls or decoding
// UTF-8, is a call of a function in package models. Goroutines, unsafe casts
// and functions with no Go body become Opaque, as do channel operations and
// reflection in all but concrete runs.
package lower
