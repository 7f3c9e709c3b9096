// Package equations tests that reducing a program's equations, and running their
// translation on OCaml, both come to the same as running the program.
package equations
