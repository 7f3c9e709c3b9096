// Package cache keeps what was worked out about a function for as long as it is true.
//
// An entry is a payload and a verifying trace: all that the runs behind it relied
// on (exec.Uses), in order, each with a hash of what it was. Get looks the same things up
// in today's program. If every hash agrees, the engine would see what it saw then.
//
//	func F() int { return g() + table[0] }
//
//	Entered     function 0, the root    its body, which makes g function 1
//	Entered     function 1              its body
//	ReadStatic  the object of table     its words
//
// A step names functions and types by the order in which the trace met them, so
// no name is ever resolved and the package knows no language. IDs and addresses are
// hashed as they are: a payload may hold them, and one that has moved is a miss.
// Positions count only by their order, so a payload must pass them through a Relocation.
//
// The runs behind a summary have a trace of their own, which its users name by
// its hash. So a chain of calls stores, and verifies, each link once.
//
// Nothing here fails. An entry that cannot be read is a miss, and one that cannot be written is lost.
package cache
