// Package prove finds invariants for loops, and pre- and postconditions for recursive functions.
//
// It guesses freely and checks exactly: of the candidates that hold on entry, it keeps
// the largest set that a pass preserves (Houdini). The checks are in the program's own
// arithmetic, wraparound included, so no guess can make a proof wrong.
//
// A candidate is a template: a term over the symbols for the loop's variables, for the
// contents of memory and for ghost sets, which is evaluated in the state at hand.
// Each Level adds dearer kinds of guess, and a function is proved again at the next
// only while some failure is still open. What a run has tested tells the next what it needs.
package prove
