package object

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// Class is a type, and all the code that can make or change its objects.
type Class struct {
	Name     string // as in the Object instructions
	Unit     string // as in an ir.Func
	Position ir.Position
	Words    []Word
	// Writers has every function that makes an object or writes one of the Words.
	Writers []*Writer
	// Parts do some of the work of a writer, as the constructor that it runs does, and so are never skipped.
	Parts []*ir.Func
	// Bulky, if not nil, tells the functions that are Hidden, but not worth running for an invariant.
	Bulky func(*ir.Func) bool
	// Zero says that an object may also be all zeros without any writer having made it.
	Zero bool
	// Literal, if not empty, names it as a type whose exported fields invite a literal, though its zero is not valid.
	Literal string
	// Recovers says that code may go on using an object after a writer has failed.
	Recovers bool
	// Streams are the methods of supplied objects that only move data.
	Streams []string
	// Sizes are the lengths of the arrays in an object.
	Sizes []int64
	// Unset tells the static objects whose contents an Early writer cannot rely on.
	Unset func(heap.ObjectID) bool
	// Found records how the function of one of the Writers is found.
	Found func(uses *exec.Uses, writer int)

	invariants [Obeyed + 1]struct {
		sync.Mutex
		*Invariant
	}
}

// Word is one that the invariant may speak of. No pointer leads to it but through its Field. The words of a field are adjacent.
type Word struct {
	Name   string // of the field
	Field  *term.Field
	Region *ir.Region
	Index  int // among the words of the object as a value
	Kind   Kind
	// Derive, if not nil, computes the word from the field's, which is in Stored, and from immutable memory. Its Index means nothing.
	Derive func(read ir.Reader, stored term.Term) term.Term
	Stored *ir.Region
	// Final says that it is set only by the function that makes the object.
	Final bool
	// The rest are hints: that it helps to compute an index or a size, that it is compared with what varies, and with which constants.
	Indexes, Compared bool
	Constants         []int64
}

// Kind says what is worth guessing of a word, beyond what its region shows.
type Kind uint8

// The kinds.
const (
	Other Kind = iota
	Signed
	Unsigned
	// Spare is the room after the length in the word before it.
	Spare
	// Self may point to the object itself, with the row in the next word. Nothing may copy the object.
	Self
	// Condition may always be true.
	Condition
)

// Writer is a function that makes or writes objects, or that calls one which is not External.
type Writer struct {
	Func   *ir.Func // nil if it cannot be run
	Values []Value
	// Demands are what a caller who is not to blame passes.
	Demands []Demand
	Makes   bool
	Writes  []*term.Field
	// External says that it has other callers than Callers.
	External bool
	Callers  []*Writer
	// Early says that it may run while the program is being initialised.
	Early bool
}

// Demand asks that a word of the arguments be no less than Least, nor more than MaxCount.
type Demand struct {
	Word  int
	Least int64
	Text  string
}

// MaxCount is the largest number that a caller means as a size or a position.
const MaxCount = 1<<32 - 1

// Demands words those of all the writers.
func (c *Class) Demands() (texts []string) {
	for _, w := range c.Writers {
		for _, d := range w.Demands {
			if !slices.Contains(texts, d.Text) {
				texts = append(texts, d.Text)
			}
		}
	}
	return texts
}

// Value is an object that is passed by value, from the word First of the arguments on.
type Value struct {
	Class string
	First int
}

// Root is the first function of the Writers, or nil.
func (c *Class) Root() *ir.Func {
	if i := slices.IndexFunc(c.Writers, func(w *Writer) bool { return w.Func != nil }); i >= 0 {
		return c.Writers[i].Func
	}
	return nil
}

// String spells all that the invariant depends on, but for the code.
func (c *Class) String() string {
	var text strings.Builder
	fmt.Fprintln(&text, c.Name, c.Zero, c.Literal, c.Recovers, c.Sizes)
	for _, w := range c.Words {
		fmt.Fprintln(&text, w.Name, *w.Field, w.Region.Name, w.Index, w.Kind, w.Final, w.Indexes, w.Compared, w.Constants)
	}
	for _, w := range c.Writers {
		if w.Func != nil {
			fmt.Fprint(&text, w.Func.Name)
		}
		for _, field := range w.Writes {
			fmt.Fprint(&text, " ", field.Name)
		}
		for _, caller := range w.Callers {
			fmt.Fprint(&text, " ", slices.Index(c.Writers, caller))
		}
		fmt.Fprintln(&text, "", w.Values, w.Demands, w.Makes, w.External, w.Early)
	}
	return text.String()
}

// instance gives the words of one object. It has no location if it is a value.
type instance struct {
	word        func(index int) term.Term
	column, row term.Term
}

func (c *Class) at(read ir.Reader, column, row term.Term) instance {
	words := make([]term.Term, len(c.Words))
	return instance{func(i int) term.Term {
		if w := c.Words[i]; !words[i].Valid() && w.Derive != nil {
			words[i] = w.Derive(read, read(w.Stored, term.FieldOf(column, w.Field), row))
		} else if !words[i].Valid() {
			words[i] = read(w.Region, term.FieldOf(column, w.Field), row)
		}
		return words[i]
	}, column, row}
}

func (c *Class) value(words []term.Term) instance {
	return instance{word: func(i int) term.Term { return words[c.Words[i].Index] }}
}

func (c *Class) zero() instance {
	return instance{word: func(i int) term.Term { return c.Words[i].Region.Zero() }}
}
