package ir

import "cosym/internal/term"

// Place is a set of words in memory that the front end knows all about: one field of all the objects of a type,
// a variable, or the elements of all the lists of a type. A Load or Store that has a Place accesses one of its words.
// The engine ignores places; they let the facts stage reason about memory one function at a time.
type Place struct {
	Name string // for messages; that of a variable is unique
	// Field is the selector of its column, if it is a field or an element.
	Field *term.Field
	// Variable says that it is a variable, and no part of an object.
	Variable bool
	// Private says that no pointer leads to one of its words, other than by way of Field or with this Place.
	Private bool
	// Final says that a word never changes once other code can get at it.
	Final bool
	// Filled says that a word is stored before it is read, and that only a Store with this Place or a Keep
	// can put nil there. So it is never nil if none of those does.
	Filled bool
	// Stays says that a word of a Private place never becomes nil again once other code can get at it.
	Stays bool
	// Settable says that importers can put nil there too.
	Settable bool
	// Omitted says that they can leave it nil, by writing a literal in place of calling a constructor.
	Omitted bool
}

// Keep announces that a place holds no nil afterwards, if it held none before and the condition is true.
func (b *Builder) Keep(place *Place, cond Value) {
	if place != nil && place.Filled && cond.Const != term.True {
		b.Emit(Instr{Kind: Keep, Place: place, Args: []Value{cond}})
	}
}

// From gives a copy of a word that is known to have come out of a place.
func (b *Builder) From(place *Place, word Value) Value {
	if place == nil || !place.Filled || word.IsConst() {
		return word
	}
	return b.Emit(Instr{Kind: Move, Place: place, Args: []Value{word}}, b.Body.Regs[word.Reg].Region)[0]
}

// These mark the Calls with which a front end keeps a list of deferred calls, so that the facts stage need not follow the list.
const (
	// Defers adds to the list the closure that is its last two operands.
	Defers = "defers"
	// DefersElsewhere is the same for the list of another function.
	DefersElsewhere = "defers elsewhere"
	// RunsDeferred makes the calls of the function's own list, the last one first.
	RunsDeferred = "runs deferred"
	// Unwinds makes them in a handler. It returns only if one of them reads its Context.
	Unwinds = "unwinds"
)
