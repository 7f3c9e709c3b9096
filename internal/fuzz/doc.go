// Package fuzz looks for deep failures with concrete runs on the engine.
//
// It keeps the inputs that take a branch in a new way, and makes more from them in two ways that take turns:
//
//   - Mutation edits bytes at random, with words from the program (mutate.go).
//   - A guided run follows one input with a symbol for each byte and number. The solver then negates, one
//     at a time, the conditions whose other side no input has taken, and all that guard a failure (flip.go).
//     Where the program compares a part of a text with a word, that word is put in (words.go).
//
// So mutation finds the shape of an input, and the solver its magic numbers, lengths and checksums.
// Nothing here is a proof, and nothing need be exact: every new input is judged by running it.
// Effort is counted and the random numbers are seeded, so a search repeats.
package fuzz
