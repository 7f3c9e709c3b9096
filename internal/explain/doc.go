// Package explain makes the views of a function that no verdict needs, as plain data for a report to print.
//
//	Paths                   its feasible paths, one by one
//	Summary                 its effect on any caller
//	TreeOf                  its memoization tree
//	Invariants              what the best proof knows of its loops and objects
//	VerificationConditions  the obligations of that proof
//	Equations               all its executions, as recursive symbols
//	Illustrate              for the results of a check: walks of failing inputs, flow graphs, trees and invariants
//
// Each analyses the function anew, through a [tactic.View].
package explain
