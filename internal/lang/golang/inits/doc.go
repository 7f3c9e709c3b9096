// Package inits decides whether it is safe to link a package, start it and call into it, where there is no sandbox.
//
// Starting a program runs the initialisers of all its packages. Those of the
// standard library are trusted. For the rest, this package finds every function
// that they, and then the calls, may reach on any path, by rapid type analysis:
// a dynamic call reaches each
// function of its signature that reachable code has made into a value, and a
// method call each type that reachable code has put in an interface.
//
// The search stops at the standard library. A function there is either on a list
// of those that use no file, network or process, or it is unsafe. A
// listed function is taken to call whatever it is handed.
//
// This guards against accidents. It is no sandbox for hostile code, which can
// forge a call with package unsafe in more ways than the search knows.
package inits
