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

// Site is a place where a function can fail.
type Site struct {
	Failure  Failure
	Position Position
	// Message is the text of an Explicit failure, as far as that is constant.
	Message string
	// Output says that the bounds are those of a buffer that the function was given to fill.
	Output bool
	// Adapter names the hidden function that passes a call on to an embedded value, if the check is that this is not nil.
	Adapter string
	// Raise makes the exception of a failed Check from its operands.
	Raise *Func
}
