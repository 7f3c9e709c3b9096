// Package models is Go that cosym analyses in place of code that has no Go body
// or is needlessly hard. It is lowered like any other package; it is compiled
// too, so that tests can compare each model with the real thing.
//
// Comments before a function say how it is used. Names are go/ssa's.
//
//	//cosym:model NAME...     calls of NAME run this function, which may still call NAME itself;
//	                          if NAME is a variable, reading it does
//	//cosym:concrete NAME...  the same, in concrete runs only; in others NAME is not modelled
//	//cosym:contract NAME...  the same, in proofs only; it must allow all that NAME does
//	//cosym:promise NAME...   proofs take NAME not to fail; see below
//	//cosym:outside NAME...   the same, for what asks the outside world
//	//cosym:link NAME         calls of this function run NAME, if its package is loaded
//	//cosym:unroll            its loops are short, and are not cut
//
// A bare name gives any results, and may write all that its arguments reach. The names may follow two further claims:
//
//	readonly  it writes nothing that a program can see
//	nonnil    no result is nil, unless an error is returned
//
// With a nil argument the real code is run, unless the name ends in "!". "pkg: A B" stands for "pkg.A pkg.B".
// If the comment is that of a function, the function has the terms: it gets as many of the arguments and
// then of the results as it takes, and may assume things. Its writes are all that there are. It may return false, to have the
// real code run, and after that bool some results to replace the first.
//
// Package test/promises tries each promise and contract against the real function.
//
// A model's parameters need only have the same words as the original's, and a
// struct with the same field names and types is the same memory. A file is left
// out of programs that do not already have all that it imports.
package models
