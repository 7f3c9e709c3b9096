// Package cover chooses a few small inputs that take all the branches of a unit which any input can.
//
// A front end offers, for each function, scenarios: entry points that call it in some way. They are
// explored in rounds, first by concrete runs (runs.go), and then by solving for what is left (solve.go).
// An input is worth keeping for its features (feature.go): the sides of branches, the boundaries
// of comparisons, and the kinds of results. A greedy cover of the features picks the cases (choose.go),
// and each is run on the engine once more, which shows that it is safe to run natively (replay.go).
// Last, a proof tells the branches that are dead from those that were only not reached (dead.go).
//
// Effort is counted, and a round sees only what the rounds before it found, so a run repeats.
package cover
