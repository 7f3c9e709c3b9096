// Package mutants shows that proofs are not vacuous. It makes small changes to the proved cases
// of a corpus and runs the results on random inputs: cosym must prove none that crashes.
package mutants
