package driver

// Baseline is the flags for classic symbolic execution.
var Baseline = []string{"--calls", "inline", "--unroll", "always", "--merge", "never"}

// Trees is the flags for the same with memoization trees, steered by a heuristic.
func Trees(heuristic string) []string {
	return []string{"--calls", "tree", "--unroll", "always", "--heuristic", heuristic}
}
