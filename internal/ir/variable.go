package ir

import "cosym/internal/term"

// Variable is one of the source's, for showing a concrete run. No analysis looks at it.
type Variable struct {
	Name  string
	Words []Value
	// First and Last are the lines of its scope. Zeros stand for the whole function.
	First, Last int
	// Spell writes the value of the words as the language would.
	Spell func(words []term.Term, read Reader) string
}

// Reader gives a word of memory.
type Reader func(region *Region, column, row term.Term) term.Term

// MaxSpelled is how many elements of a sequence a Variable shows.
const MaxSpelled = 32
