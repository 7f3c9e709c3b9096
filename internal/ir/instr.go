package ir

import "cosym/internal/term"

// Reg numbers a register.
type Reg int32

// Value is an operand: the constant if there is one, and otherwise the register.
type Value struct {
	Const term.Term
	Reg   Reg
}

// Constant is the operand for a constant term.
func Constant(t term.Term) Value { return Value{Const: t} }

// Int is the operand for a 64-bit constant.
func Int(v int64) Value { return Constant(term.Int(v)) }

// IsConst reports whether the operand is a constant.
func (v Value) IsConst() bool { return v.Const.Valid() }

// Kind says what an instruction does.
type Kind uint8

// The instructions, each with its printed form.
const (
	// Move copies all its operands at once: "a, b = move b, a".
	Move Kind = iota
	// Compute applies Op: "d = add a, b".
	Compute
	// Field selects a part of a column address: "d = field next p".
	Field
	// Alloc makes an object, all zeros, that differs from every other: "d = alloc".
	Alloc
	// Local is Alloc for an object that is dead once the function returns, and whose
	// address is never stored nor carried around a loop: "d = local".
	Local
	// Load reads a word: "d = load REGION column, row".
	Load
	// Store writes a word: "store REGION column, row, value".
	Store
	// Copy moves rows from Source to Region, overlapping or not:
	// "copy REGION SOURCE column, row, fromColumn, fromRow, count".
	Copy
	// Clear zeroes rows, or without the last two operands all of them: "clear REGION column, row, count".
	Clear
	// Mismatch finds the first of count rows at which two immutable runs differ, or gives count:
	// "d = mismatch REGION column, row, column, row, count".
	Mismatch
	// Key numbers values so that equal values, and only they, get equal numbers: a list of words,
	// "d = key a, b", or an immutable run, "d = key REGION column, row, count".
	Key
	// Is tests whether a tag is Type, or belongs to that class: "d = is TYPE tag".
	Is
	// Call runs Func: "d, e = call FUNC a, b".
	Call
	// CallValue runs the function with a given ID, which gets the first operand after it only if
	// it is a Closure. Func stands in for one that the caller of the entry point supplied:
	// "d = callvalue FUNC code, environment, a, b".
	CallValue
	// Invoke runs the method Text of a tag's type. Func stands in as for CallValue:
	// "d = invoke FUNC METHOD tag, a, b".
	Invoke
	// Dispatch is Invoke for an operation that the front end defines on all types, such as
	// equality. Func does it for any type that the program has not named.
	Dispatch
	// Context reads the operand that the caller passed beside the arguments, or nil: "d = context".
	Context
	// Check fails at Site unless its first operand is true: "check SITE condition, operands".
	Check
	// Assume ends the path, without failing, unless its operand is true: "assume condition".
	// If the user wrote it, Text is the clause.
	Assume
	// Choose gives any value that the register may hold; a concrete run takes the operand: "d = choose a".
	// Its Text may be ForInput.
	Choose
	// Concrete is true in a concrete run: "d = concrete". Its Text may be ForOrder.
	Concrete
	// Hole is a call of code that the caller of the entry point supplied, named by the first
	// operand. It returns anything and writes what it can reach: "d = hole METHOD callee, a, b".
	Hole
	// Clobber lets all that its operands can reach be overwritten, by code known not to fail: "clobber a, b".
	Clobber
	// Opaque is something that is not modelled, for the reason Text. It acts like a
	// Hole, and no function that can reach it is proved: "d = opaque REASON a, b".
	Opaque
	// Print writes an immutable run of bytes to a stream, in a concrete run:
	// "print REGION stream, column, row, count".
	Print
	// Claim offers the predicate Func as an invariant of the loop whose head it starts. It is true
	// only in a proof that has shown it to be one. Without a Site it is a guess: "d = claim FUNC SITE a, b".
	Claim
	// Suppose is Assume for what the predicate Func returns, and ignores its failures. Only a proof runs it: "suppose FUNC a, b".
	Suppose
	// All tells whether the predicate Func holds of each index from the first operand up to the second, with
	// the others as its further arguments. Only a proof runs it, see ForAll: "d = all FUNC from, to, a, b".
	All
	// Count is like All, but counts the indices of which it holds: "d = count FUNC from, to, a, b".
	Count
	// Object announces a Use of an object of the class Text, and does nothing: "object CLASS use, column, row".
	Object

	// Keep announces a condition without which Place may come to hold nil, and does nothing: "keep PLACE condition".
	Keep

	// Jump continues at the next block: "jump -> b1".
	Jump
	// Branch continues at the first next block if its operand is true: "branch c -> b1, b2".
	Branch
	// Return leaves the function: "return a, b".
	Return
	// Throw fails at Site with an exception: "throw SITE words".
	Throw
	// Rethrow resumes unwinding with what Body.Caught once held: "rethrow origin, words".
	Rethrow
	// Halt ends the program, or without an operand blocks it forever: "halt status".
	Halt
)

// ForOrder marks a Concrete whose answer picks one of several orders of iteration.
const ForOrder = "order"

// ForInput marks a Choose whose value is part of the input that makes a function fail.
const ForInput = "input"

var kindNames = [...]string{
	"move", "compute", "field", "alloc", "local", "load", "store", "copy", "clear", "mismatch", "key", "is",
	"call", "callvalue", "invoke", "dispatch", "context", "check", "assume", "choose", "concrete", "hole", "clobber",
	"opaque", "print", "claim", "suppose", "all", "count", "object", "keep", "jump", "branch", "return", "throw", "rethrow", "halt",
}

func (k Kind) String() string { return kindNames[k] }

// Calls reports whether the instruction runs a function.
func (k Kind) Calls() bool { return Call <= k && k <= Dispatch }

// Terminates reports whether the instruction ends a block.
func (k Kind) Terminates() bool { return k >= Jump }

// Instr is one instruction. Its Kind says which fields are used.
type Instr struct {
	Kind Kind
	Op   term.Op
	// WithContext says that the last operand of a call is no argument, but the callee's Context.
	WithContext bool
	// InSource says that a Branch is one of the source's, and was not added by the lowering. No verdict depends on it.
	InSource bool
	// Later, unless it is Kept, says that a Call stands for one of code that the function hands out. Only the facts stage gets to it.
	Later          Handing
	Dst            []Reg
	Args           []Value
	Region, Source *Region
	Field          *term.Field
	Func           *Func
	Type           *Type
	Site           *Site
	Place          *Place
	Text           string
	Position       *Position
	// Condition, if not nil, is what the source says for a Branch. No verdict depends on it.
	Condition *Condition
}

// Condition is an expression whose value a Branch has as its operand.
type Condition struct {
	Position Position
	Text     string
	// Negated says that it stands under an odd number of negations, for which a front end only swaps the next blocks.
	Negated bool
}
