// Package globals finds the package variables that keep their initial value.
//
// It is a points-to analysis of one package at a time, which ignores the order
// of instructions and tells no two fields of an object apart. Static calls are
// followed, into other packages too, and each callee is described by a summary
// in terms of its parameters. Given
//
//	var rows = [][]int{{1}, {2}}
//	var first, second = rows[0], []int{3}
//
//	func Bump() { inc(first) }
//	func inc(s []int) { s[0]++ }
//
// it takes three steps:
//
//  1. The initialisers give the shape of the heap: first points to an array that
//     rows reaches too. What they write does not count; what they leak does.
//  2. Every function that can be called later says what it writes or leaks, as a
//     variable and a depth. inc writes what its parameter points to, so Bump
//     writes one step from first.
//  3. Those effects are laid over the shape. first and rows are Shallow, and
//     second is Frozen.
//
// An object escapes when code that is not followed can get at it: it is returned
// to an unknown caller, stored in a variable after initialisation, sent, captured,
// converted to unsafe.Pointer, or passed to a dynamic or body-less callee. An
// escaped object counts as written.
//
// Importers are assumed to leave exported variables, and what those reach, alone,
// unless one in the program assigns to such a variable or a part of it, or takes its address.
// What it points to also escapes if such an importer copies the pointer or calls a method. In the standard library that
// holds only of a slice, a map or an object with exported fields, and not where it is handed to its own package.
package globals
