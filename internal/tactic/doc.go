// Package tactic analyses one function, and gives the draft of its result.
//
//	worker := tactic.NewWorker(settings, library)
//	defer worker.Close()
//	analysis := worker.Open(tactic.Task{Function: f, Entry: entry})
//	draft := analysis.Run(ctx, tactic.Allowance{Effort: little})
//	if draft.OutOfEffort {
//		draft = analysis.Run(ctx, tactic.Allowance{Effort: more}) // goes on from there
//	}
//
// Start reading at strategy.go. Its two tables say which tactics there are, when each applies, and what share of the
// effort it gets. A tactic stops when its share is spent, and keeps what its next turn needs in a type of its own:
//
//	proof        cuts loops at invariants, and refutes each failure
//	search       unrolls loops to a depth that doubles, and solves for a failure
//	singlePaths  searches with no merging, where merged terms stall the solver
//	fuzzing      runs concrete inputs, and mutates those that get further
//	objects      assumes the invariants of classes, and starts the rounds again
//	histories    makes objects by calls, where no literal can be the input
//	callers      judges a function that only its unit calls by what they pass
//	sequels      calls the code that the function returns
//
// They share the state of sites (sites.go): the coverage, which is what the best run over all paths could not rule out,
// and the findings. The function is decided when every failure that the coverage leaves open has a finding.
// A model becomes a finding only by being run: the front end writes it as source, and the engine interprets that.
//
// Effort is counted, not timed, so the same function goes the same way on any machine. The package knows no language.
package tactic
