package check

// Policy is the choices that change how a function is analysed, but never which verdict is right.
type Policy struct {
	Calls     Calls
	Unroll    When
	Merge     When
	Heuristic Heuristic
	// Weaken makes a proof forget, after each assertion, all but that it holds.
	Weaken bool
}

// DefaultPolicy is the fastest on most code.
var DefaultPolicy = Policy{Calls: Auto, Unroll: Smart, Merge: Smart, Heuristic: TargetsFirst}

// Calls says what stands for a callee.
type Calls string

// The ways to treat calls.
const (
	Auto      Calls = "auto"    // its body, until calls multiply; from then on its summary
	Summaries Calls = "summary" // its effect summary
	Trees     Calls = "tree"    // its memoization tree, in a search that merges nothing
	Inline    Calls = "inline"  // its body
)

// When says how often loops are unrolled, or states merged.
type When string

// The frequencies.
const (
	Smart  When = "smart"
	Always When = "always"
	Never  When = "never"
)

// Heuristic says how trees are steered towards failures.
type Heuristic string

// The heuristics.
const (
	InOrder      Heuristic = "none"
	TargetsFirst Heuristic = "h1"
	TargetsOnly  Heuristic = "h2"
)

// PathByPath reports whether a search merges no states.
func (p Policy) PathByPath() bool { return p.Merge == Never || p.Calls == Trees }
