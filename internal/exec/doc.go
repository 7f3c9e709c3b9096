// Package exec runs IR. There is one transfer function (step.go); on constants
// it is an interpreter, and on symbols it follows the forward rules: an
// assignment builds a term, a branch extends the path condition, and states that
// meet at a block merge into one whose values are guarded unions.
//
// A Policy says what happens where execution could go on for ever. A search
// unrolls loops and recursion to a depth and reports what it left out. A proof
// cuts each loop at its head: it forgets what the loop changes, assumes what a
// Prover shows to be invariant, and runs the body once.
//
// Branches consult only the cheap bounds of the path. So the failures and gaps of
// an Outcome are candidates, each with a path that the caller must still solve.
package exec
