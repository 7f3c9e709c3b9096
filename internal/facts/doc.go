// Package facts gives every function a contract, with no solver, and tells which sites the whole program leaves open.
//
// It is an abstract interpreter of the IR. Values are expressions over a function's inputs (value.go), and a state knows their
// ranges, some linear relations and a few memory cells (state.go). Paths are kept apart as far as callers gain from it
// (partition.go), and a loop is cut at the guesses that survive a pass (loop.go, guess.go).
//
// A [Contract] has the ways in which a function returns, and its hazards: conditions on the inputs, each with what can go wrong
// only if it holds. Each function is analysed once, callees first (program.go), and a call applies the contract (contract.go).
//
// [Solve] then goes down from the roots. A hazard that no caller can meet is excluded, and so is one that needs a nil in an
// [ir.Place] into which no store that is reached puts one. [Solution.AccountOf] lists what is left for one function, and
// [Solution.StandIn] turns a contract back into IR, for the solver to use in place of a body.
//
// Whatever the stage cannot follow is an open issue, and takes from all places and callees what they would have gained.
package facts
