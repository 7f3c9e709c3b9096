// Package lower turns CIL into the IR, one instance of a generic method at a time.
//
// The evaluation stack is run at lowering time: each item on it knows its static type
// and its words. An exception is an object, and the clause that the first pass
// chose for it (see filter.go). A generic parameter of an entry point is handled as a
// reference to an unknown object, and whatever could tell it from a value type is
// left open (see open.go), so that a proof holds for every type argument.
//
// What cannot be lowered, for any reason, becomes an Opaque that gives the reason.
package lower
