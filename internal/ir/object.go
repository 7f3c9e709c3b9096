package ir

// Use is what the code is about to do with an object. A front end announces every use of the
// hidden fields of a class, so that its invariant can be assumed, and its writers checked.
type Use uint8

// The uses.
const (
	// Reads loads a hidden field.
	Reads Use = iota
	// Writes stores one, or zeroes them all.
	Writes
	// Makes follows the allocation of an object that starts as zeros.
	Makes
	// Copies loads the whole object, whose value may then go anywhere.
	Copies
	// CopiesAny does so for any number of objects. The location means nothing.
	CopiesAny
	// Receives starts a function whose own proof takes the objects that it can reach from the location to be valid.
	// It is about all classes.
	Receives
)

// Announce emits an Object instruction.
func (b *Builder) Announce(class string, use Use, column, row Value) {
	b.Emit(Instr{Kind: Object, Text: class, Args: []Value{Int(int64(use)), column, row}})
}
