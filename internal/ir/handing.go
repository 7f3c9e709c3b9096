package ir

// Handing is how a function that is made into a value may outlive the call that makes it.
type Handing uint8

// The ways, from the least to the most that a proof must allow for.
const (
	// Kept code runs only where a run of its maker, or of other checked code, sees it.
	Kept Handing = iota
	// Returned code leaves only as a result.
	Returned
	// Stored code leaves in memory, or goes to code that may keep it.
	Stored
)
