package check

import (
	"context"
	"slices"

	"cosym/internal/cache"
	"cosym/internal/exec"
	"cosym/internal/facts"
	"cosym/internal/ir"
	"cosym/internal/object"
	"cosym/internal/summary"
	"cosym/internal/term"
)

// Unit is a package or an assembly, as a front end presents it.
type Unit interface {
	Program() ir.Program
	// Statics is a new view of the package variables, for symbolic or for concrete runs.
	Statics(concrete bool) Statics
	// Describe is the runtime's message for a failure of a concrete run.
	Describe(m *exec.Machine, f *exec.Failure) string
	// Confirm runs inputs natively, and gives an outcome for each.
	Confirm(ctx context.Context, trials []Trial) []Confirmation
}

// Answerer is a Unit whose findings can be cached. Where it writes or describes an input, it records
// as exec.Asked the functions that it has the engine run, and all else that the outcome depends on.
type Answerer interface {
	Answer(question string) cache.Answer
}

// Statics gives the objects that exist before a run, and the Assumptions that relying on them needs.
type Statics = summary.Statics

// Partial is a Statics that may lack objects, since the code that makes them could not be run.
type Partial interface {
	// Missed says which code that was, for the objects that have been asked for, or is empty.
	Missed() string
}

// Function is an entry point. Its details cost time to work out, so they are left to a worker.
type Function struct {
	Name     string // unique, as in the JSON output
	Short    string // as a reader of its unit would write it
	Position ir.Position
	Unit     Unit
	Prepare  func() (*Entry, error)
	// Harnessed says that its Entry is generated code that calls it, which findings leave out.
	Harnessed bool
	// Histories, if not nil, lists ways to make the objects in its arguments, the likeliest first.
	Histories func(Wanted, *exec.Uses) []History
	// HandsOut, if not nil, tells how code that may fail outlives a call, and names some. Sequels are the calls that may follow.
	HandsOut func() (worst ir.Handing, what string)
	Sequels  func(*exec.Uses) []Sequel
	// After, if not nil, lists what always runs before it. It is proved only if they are.
	After func() []Function
	// Callers is set if its unit alone can call it. Unless they are all known, it may get any arguments.
	Callers func(*exec.Uses) (callers []Function, known bool)
}

// Unsupported is an error of Prepare, for a function whose form cosym has no meaning for.
type Unsupported string

func (u Unsupported) Error() string { return string(u) }

// Entry is what is needed to analyse a function.
type Entry struct {
	Func   *ir.Func
	Params []Param // one for each word
	// Documents reports whether the function's name or doc comment announces failures of a kind.
	Documents func(ir.Failure) bool
	// Blames, if not nil, reports whether a convention of the language makes a failure the caller's fault.
	Blames func(m *exec.Machine, args []term.Term, f *exec.Failure) bool
	// Rejects says that it has a result with which to refuse bad input.
	Rejects bool
	// Throws says that its language speaks of exceptions and null, and not of panics and nil.
	Throws bool
	// Strict says that the language has no caller to blame.
	Strict bool
	// Concurrent says that its language has threads, which a proof takes to leave its data alone.
	Concurrent bool
	// Uncalled says that the runtime calls it, so that nobody could meet a precondition.
	Uncalled bool
	// Early says that it runs before its unit's variables have the values that other functions see.
	Early bool
	// Internal says that it may be called while the objects of its unit break their invariants.
	Internal bool
	// Values are the objects that it takes by value.
	Values []object.Value
	// Instance, if not empty, says that Func is only one instance of generic code, so that no proof is general.
	Instance string
	// Signature is the declared types, which the words of Func show only in part.
	Signature string
	// Write turns a model into source. The error says why no caller could make such an input.
	Write func(*Witness) (Input, error)
	// Seeded says that its Drivers start from inputs made for it, and so get the first turn.
	Seeded bool
	// Drivers, if not nil, gives the ways to call it for a search by concrete runs, and notes what they depend on.
	Drivers func(*exec.Uses) []Driver
}

// Param is one word of the arguments.
type Param struct {
	Name     string
	Receiver bool        // it is the receiver, and a pointer
	Hidden   bool        // callers cannot set it
	Output   bool        // it belongs to a buffer to be filled
	Unsigned bool        // it is a number with no sign
	Enum     []term.Term // the constants of its enumeration type
	// Offered says that callers can name all of those.
	Offered bool
	// The rest is for the earlier calls of a History.
	Earlier bool
	// Count says that it is a signed number, and that its call has no way to refuse it.
	Count bool
	// Demanded says that the doc of its call puts a condition on it, which the code does not test.
	Demanded bool
}

// Witness is a model in which a function fails.
type Witness struct {
	Model   *term.Model
	Args    []term.Term
	Machine *exec.Machine
	Outcome *exec.Outcome
	// Cells are the unknowns that the failure depends on.
	Cells []term.Term
	// AnyValue allows any value that compiles, even one that its type's constructors would never make.
	AnyValue bool
}

// Input is a call of an entry point, in the source language.
type Input interface {
	// String is the text to show, which a user can paste.
	String() string
	// Func makes the call, on the engine.
	Func() *ir.Func
}

// Recompilable is an Input whose Func an Answerer gives for a question, in any load of the same code.
type Recompilable interface{ Question() string }

// Trial is an input and the failure that the engine saw when it ran it.
type Trial struct {
	Input   Input
	Failure ir.Failure
	Stack   []exec.Frame
	Message string
}

// Confirmation is what the real runtime made of a Trial. With no flag set, it was not run.
type Confirmation struct {
	Confirmed, Contradicted bool
	// NoRuntime says that there is none to ask, so that the engine's own run counts.
	NoRuntime bool
	// Transient says that the run went wrong, and that another might not.
	Transient bool
	// Fault says, of a Transient one, that the tools or the machine are to blame.
	Fault bool
	// Text is the runtime's message, what it did instead, or why there was no run.
	Text string
}

// Configurable is a Unit that has variables which its importers are meant to set.
type Configurable interface {
	// WithAnySettings is a view for symbolic runs that knows none of their values.
	WithAnySettings() Statics
}

// Classifier is a Unit whose code announces the objects that it uses.
type Classifier interface {
	// Class gives the same Class for a name every time, or nil. It records a question whose answer is the class, with its Root.
	Class(name string, uses *exec.Uses) *object.Class
}

// OnEngine is what a Unit's Confirm returns if its runtime is not installed.
func OnEngine(trials []Trial) []Confirmation {
	return slices.Repeat([]Confirmation{{NoRuntime: true}}, len(trials))
}

// Surveyor is a Unit that can present all the checked code of its program to the facts stage. For any other,
// the stage knows only the entry points, and nothing of who writes what.
type Surveyor interface {
	Whole() facts.Whole
}
