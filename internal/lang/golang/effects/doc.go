// Package effects reads all the checked packages of a Go program, and their loaded importers, for what no one function shows:
//
//   - which packages have no callers but those in view (closed.go);
//   - which functions and types an indirect call may lead to (values.go);
//   - for each field, variable and kind of element, whether it is ever left zero, changed after it is filled,
//     or within the reach of other code (places.go);
//   - what func values are called with (arguments.go);
//   - which pools hold items of one type (pools.go).
//
// It fails closed. A place starts with all its claims, and a use that the scan does not know takes them away (scan.go),
// as does a way from its type to reflection or to unsafe code (reflection.go).
package effects
