// Package native runs inputs on the real Go runtime and reports how they fail.
//
// The cases of a package become one program, which the go command builds through
// an overlay, so nothing is written in the user's tree and the package's tests
// are not linked. Each case then runs in a process of its own, in an empty
// directory, with a bare environment and caps on time and memory. The runtime's
// crash report is the result.
//
// This is no sandbox. The caller decides whether an input, and the initialisers
// of the packages that it links, may be run at all.
package native
