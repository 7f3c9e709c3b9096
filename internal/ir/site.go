package ir

// Failure is a way to fail. Its text is the "kind" of a finding.
type Failure string

// The ways to fail. The comments name the operands of the Check.
const (
	NilDereference Failure = "nil-dereference" // the word that is nil
	NilMap         Failure = "nil-map"         // the map
	IndexBounds    Failure = "index-bounds"    // the index, the length
	SliceBounds    Failure = "slice-bounds"    // the bound, its limit
	Conversion     Failure = "conversion"      // the length needed, the length
	DivideByZero   Failure = "divide-by-zero"  // the divisor
	NegativeShift  Failure = "negative-shift"  // the count
	NegativeSize   Failure = "make-size"       // the size
	Oversize       Failure = "make-oversize"   // the size
	TypeAssertion  Failure = "type-assertion"  // the tag
	Uncomparable   Failure = "uncomparable"    // the tag
	Explicit       Failure = "panic"
	Fail           Failure = "fail"  // a statement whose only use is to fail
	Fatal          Failure = "fatal" // no handler can catch it
	Unbound        Failure = "unbound-variable"
	Assertion      Failure = "assertion"
	Precondition   Failure = "precondition"
	Postcondition  Failure = "postcondition"
	Invariant      Failure = "invariant"
)

// Fatality tells apart the Fatal failures that are judged in ways of their own.
type Fatality uint8

// The fatalities. The comments name the operand of the Check.
const (
	Deadlock   Fatality = iota + 1 // the holders of the lock; those from before the run are other threads
	Runaway                        // a recursion that makes no progress
	Exhaustion                     // the size, which takes more than MaxAllocation
)

// An allocation of more than MaxAllocation bytes is a failure, if the input has no list that is longer than SmallInput.
const MaxAllocation, SmallInput = 4 << 30, 1 << 12

// Site is a place where a function can fail.
type Site struct {
	Failure  Failure
	Fatality Fatality
	Position Position
	// Message is the text of an Explicit failure, as far as that is constant.
	Message string
	// Output says that the bounds are those of a buffer that the function was given to fill.
	Output bool
	// Demand says that it is a library's refusal of the arguments of a call through one of its interfaces.
	Demand bool
	// Adapter names the hidden function that passes a call on to an embedded value, if the check is that this is not nil.
	Adapter string
	// Raise makes the exception of a failed Check from its operands.
	Raise *Func
}
