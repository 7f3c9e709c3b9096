// Package object infers the invariants of classes, and assumes them in the runs that use their objects.
//
// A class is a type with words that only known functions, its writers, can set. Given
//
//	func NewReader(s []byte) *Reader { return &Reader{s: s} }
//	func (r *Reader) Skip()          { if r.i < len(r.s) { r.i++ } }
//
// the strongest guesses, such as i <= 0, give way to weaker ones until every writer
// keeps what is left: 0 <= i and i <= len(s). The checks are exact, so no guess can make a proof wrong.
//
// An invariant holds of every object that outside code can see, whenever such code runs:
// between two calls, and during a callback. So each writer is run from a state in which
// all objects are valid, aliased or not, and must leave valid all that it has touched where
// it returns, calls out, or copies an object. Other functions cannot break anything.
//
// The package knows no language. A front end describes a Class, and announces each use of an object (see ir.Use).
package object
