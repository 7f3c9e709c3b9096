// Package load turns package patterns into type-checked Go packages and one
// ssa.Program.
//
// The go command is asked only for file lists and imports, so nothing is
// compiled and a cold build cache costs nothing. Packages are then parsed and
// checked from source, in parallel along the import graph. Only a program with
// cgo in it pays for a second, slower listing that runs the cgo tool.
//
// Standard packages that are never interpreted (the runtime, system calls,
// reflection) are stripped to the declarations that their exported names need.
// Their functions have no blocks and their variables no initialisers. Long tables
// of numbers are read from strings, except in a target, and a check leaves out the
// tables of a dependency that has little else.
//
// No function body is built here. A caller that needs one calls Build on the
// ssa.Package that declares it. Build and [Program.Snippet] change the
// ssa.Program, and the caller must not run them concurrently.
package load
