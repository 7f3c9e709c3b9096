package ir

// A type all of whose methods are the language's own library's has an ID from FirstLibraryType to MaxLength above it.
// A contract may give such a tag without saying which. A call on it is trusted not to fail.
const FirstLibraryType = 1 << 60

// Apart marks a Choose whose value, if it is an address, is none of the run's allocations.
const Apart = "apart"

// Unknowable marks a Choose that is a symbol in a concrete run too. Such a run ends where it branches on it.
const Unknowable = "unknowable"

// ByMethods marks a Clobber whose first operand is a tag. What writes is the methods of that type.
const ByMethods = "methods"

// Lost is the Text of an Opaque that stands for all the rest of its function.
const Lost = "the rest of a function"

// UnknownTarget is the gap at an indirect call whose callees cannot be listed.
const UnknownTarget = "a call whose target is not known"

// BrokenTarget is the gap where the target may be a method of a library's value that the checked code has made badly.
const BrokenTarget = "a call on a value of a library that may have been made with a nil"

// These mark a Concrete that answers another question.
const (
	// IfKnown is whether its operand is a constant.
	IfKnown = "known"
	// IfSupplied is whether its operand comes from the caller of the entry point, or is a tag of the library's.
	IfSupplied = "supplied"
	// IfHanded is the same, but false for one that is in a hidden field.
	IfHanded = "handed"
	// IfTrying is whether the run is concrete, and prints nothing: it only tries an input, for a native run to confirm.
	IfTrying = "trying"
	// IfTracking is whether the run checks the invariant of a class, and so must account for what follows an Opaque.
	IfTracking = "tracking"
	// IfFacts is whether the run is the facts stage, which no run of the engine is.
	IfFacts = "facts"
	// IfObserved is whether the run is one of many that look for an input, which is then replayed in full.
	IfObserved = "observed"
)
