// Package check gives each function its verdict.
//
// For one function it alternates two steps with growing effort, each of which
// sees only the failure sites still open (strategy.go):
//
//  1. Prove: run once with loops cut at invariants, and refute every failure.
//  2. Search: unroll to a depth that doubles, and solve for a failure. A search
//     that leaves no path out is a proof too.
//
// A model becomes a finding only by being run: the front end writes it as source,
// the engine interprets that source, and then the real runtime runs it.
//
// The package knows no language. A front end implements Unit.
package check
