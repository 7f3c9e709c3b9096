// Package ir is the instruction set that every front end lowers to.
//
// A function is a graph of blocks over numbered registers. A register holds one
// word, a scalar term, and may be assigned many times, so a stack machine's
// slots and SSA's values lower alike. A front end spreads its larger values over
// several words: a slice, an interface or a struct is nothing special here.
//
// Memory is addressed by a column and a row. An object has one column for each
// scalar field and one row for each array element, so a pointer into the middle
// of anything, Go's or CIL's, is a pair of words. Each word in memory belongs to a
// Region, and words of different Regions never alias.
//
// Nothing fails implicitly. A Check branches to a failure Site, as a Throw does
// always. Either unwinds to the Handler of the block, or to the caller's; a
// handler reads the exception from Body.Caught and may Rethrow it. Front ends
// build defer and recover, or try and finally, from that.
//
// The clauses of a contract are functions like any other: see Clause.
package ir
