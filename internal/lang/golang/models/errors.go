package models

// Bound says which bound of an index, slice or conversion is checked.
type Bound int

// The bounds. Each ...OfCapacity follows its ...OfLength.
const (
	Index Bound = iota
	HighOfLength
	HighOfCapacity
	LowOfHigh
	MaxOfLength
	MaxOfCapacity
	HighOfMax
	LowOfHighAndMax
	ArrayOfSlice
)

// The run-time errors keep their operands and make their text only on demand, which is rare.
type (
	runtimeError string // its text follows "runtime error: "
	plainError   string
	boundsError  struct {
		x, limit int
		bound    Bound
		unsigned bool
	}
	assertionError struct {
		tag  int
		from string
		to   int
	}
	comparisonError struct {
		tag     int
		hashing bool
	}
	receiverError struct{ receiver, method string }
)

func (runtimeError) RuntimeError()    {}
func (plainError) RuntimeError()      {}
func (boundsError) RuntimeError()     {}
func (assertionError) RuntimeError()  {}
func (comparisonError) RuntimeError() {}
func (receiverError) RuntimeError()   {}

func (e runtimeError) Error() string { return "runtime error: " + string(e) }
func (e plainError) Error() string   { return string(e) }

func (e boundsError) Error() string {
	x, limit := decimal(int64(e.x)), decimal(int64(e.limit))
	if e.unsigned {
		x = unsignedDecimal(uint64(e.x))
	}
	text, with := "slice bounds out of range ", " with length "+limit
	if e.bound == HighOfCapacity || e.bound == MaxOfCapacity {
		with = " with capacity " + limit
	}
	if e.x < 0 && !e.unsigned {
		limit, with = "", ""
	}
	switch e.bound {
	case Index:
		text = "index out of range [" + x + "]" + with
	case HighOfLength, HighOfCapacity:
		text += "[:" + x + "]" + with
	case LowOfHigh:
		text += "[" + x + ":" + limit + "]"
	case MaxOfLength, MaxOfCapacity:
		text += "[::" + x + "]" + with
	case HighOfMax:
		text += "[:" + x + ":" + limit + "]"
	case LowOfHighAndMax:
		text += "[" + x + ":" + limit + ":]"
	case ArrayOfSlice:
		text = "cannot convert slice with length " + limit + " to array or pointer to array with length " + x
	}
	return "runtime error: " + text
}

func (e assertionError) Error() string {
	const heading = "interface conversion: "
	to, toInterface := typeName(e.to), kindOf(variable{tag: e.to}) == interfaceKind
	switch {
	case e.tag == 0 && toInterface:
		return heading + "interface is nil, not " + to
	case e.tag == 0:
		return heading + e.from + " is nil, not " + to
	case toInterface:
		return heading + typeName(e.tag) + " is not " + to + ": missing method " + e.missingMethod()
	case typeName(e.tag) == to:
		return heading + e.from + " is " + to + ", not " + to + " (types from different scopes)"
	}
	return heading + e.from + " is " + typeName(e.tag) + ", not " + to
}

func (e assertionError) missingMethod() string {
	if !concrete() {
		return anyString()
	}
	return missingMethod(variable{tag: e.tag}, variable{tag: e.to})
}

func (e comparisonError) Error() string {
	if e.hashing {
		return "runtime error: hash of unhashable type " + typeName(e.tag)
	}
	return "runtime error: comparing uncomparable type " + typeName(e.tag)
}

func (e receiverError) Error() string {
	short := e.receiver[lastIndexByte(e.receiver, '.')+1:]
	return "value method " + e.receiver + "." + e.method + " called using nil *" + short + " pointer"
}

// word is any address.
type word chan struct{}

const nilDereference runtimeError = "invalid memory address or nil pointer dereference"

func nilAddress(word) any   { return nilDereference }
func nilCode(int) any       { return nilDereference }
func nilMap(word) any       { return plainError("assignment to entry in nil map") }
func dividedByZero(int) any { return runtimeError("integer divide by zero") }
func shiftedBack(int) any   { return runtimeError("negative shift amount") }

func nilReceiver(_ word, receiver, method string) any { return receiverError{receiver, method} }

func outOfBounds(x, limit int, bound Bound, unsigned bool) any {
	return boundsError{x, limit, bound, unsigned}
}

func badSize(_ int, isCapacity bool) any {
	if isCapacity {
		return runtimeError("makeslice: cap out of range")
	}
	return runtimeError("makeslice: len out of range")
}

func wrongType(tag int, from string, to int) any {
	return assertionError{tag, from, to}
}

func notComparable(tag int, hashing bool) any { return comparisonError{tag, hashing} }

// iteratorMisbehaves stands, in the facts stage, for a rangeError that only a dependency can cause.
func iteratorMisbehaves() { unmodelled("an iterator of a dependency") }

// rangeError takes go/ssa's state of a range over a function: -1 in the body, -2 after the loop, positive after a jump out.
func rangeError(state int, iteratorReturned bool) any {
	const continued = "range function continued iteration after "
	switch {
	case iteratorReturned:
		return runtimeError("range function recovered a loop body panic and did not resume panicking")
	case state == -1:
		return runtimeError(continued + "loop body panic")
	case state == -2:
		return runtimeError(continued + "whole loop exit")
	}
	return runtimeError(continued + "function for loop body returned false")
}

// reject panics as the library does for a demand that is not met. Its words are not the checked code's, and excuse nothing.
func reject(message string) { panic(message) }
