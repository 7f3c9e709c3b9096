// Package native runs inputs on the real Go runtime and reports how they fail.
//
// The cases of a package become one program, which the go command builds through
// an overlay, so nothing is written in the user's tree and the package's tests
// are not linked. Each case then runs in a process of its own, in an empty
// directory, with a bare environment and caps on time and memory. The runtime's
// crash report is the result.
//
// The build takes the bytes that were analysed, whatever has been saved since, and only those of the user's GOFLAGS
// that select files. Each process is confined by package sandbox. Where the system cannot do that, nothing runs unless
// the caller has shown it to be harmless.
package native
