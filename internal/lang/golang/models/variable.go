package models

import "unsafe"

// variable is the address of a value of any type, on which the models of reflection build.
// The lowering writes the functions that take one anew for each type; the bodies here mean nothing.
type variable struct {
	tag int
	at  unsafe.Pointer
}

// kind is reflect.Kind, for programs that do not import it.
type kind uint

const (
	boolKind       kind = 1
	intKind        kind = 2
	int64Kind      kind = 6
	uintKind       kind = 7
	uint8Kind      kind = 8
	uintptrKind    kind = 12
	float32Kind    kind = 13
	float64Kind    kind = 14
	complex64Kind  kind = 15
	complex128Kind kind = 16
	arrayKind      kind = 17
	chanKind       kind = 18
	funcKind       kind = 19
	interfaceKind  kind = 20
	mapKind        kind = 21
	pointerKind    kind = 22
	sliceKind      kind = 23
	stringKind     kind = 24
	structKind     kind = 25
	unsafeKind     kind = 26
)

func (k kind) nullable() bool { return chanKind <= k && k <= sliceKind || k == unsafeKind }

// hold copies a value, which is not nil, to a new variable.
func hold(value any) variable { return variable{} }

// isPlain reports whether fmt formats a value, which is not nil, without running code that might write.
func isPlain(value any) bool { return false }

// tryMethods calls runMethods on those parts of a value, which is not nil, whose methods may fail
// in a way that fmt does not catch. A value of unknown type is taken to have none.
func tryMethods(value any) {}

// encodesPlainly and decodesPlainly report whether package json finds none of the program's methods in a value, which is not nil.
func encodesPlainly(value any) bool { return false }
func decodesPlainly(value any) bool { return false }

// leadsToBytes reports whether decoding into a value may write the elements of a byte slice that is there already.
func leadsToBytes(value any) bool { return false }

// decodeInto gives any value to what a pointer points to, unless that leads to other memory.
func decodeInto(pointer any) bool { return false }

// valueOf reads a variable. One of an interface type gives what it holds.
func valueOf(v variable) any { return nil }

func kindOf(v variable) kind { return 0 }

func holdsNil(v variable) bool { return false }

// mayBeBoxedNil reports whether code outside the standard library may put a nil of the variable's type into an interface.
func mayBeBoxedNil(v variable) bool { return false }

// lengthOf is len, or the number of fields.
func lengthOf(v variable) int { return 0 }

// partOf is a field, an element or what a pointer points to. For a map or a channel it has only a type.
func partOf(v variable, i int) variable { return v }

// field describes a field of a struct. Only an unexported one has a path.
type field struct {
	name, path, tag string
	offset          uintptr
	embedded        bool
}

func fieldOf(v variable, i int) field { return field{} }

// methodsOf has a line for each method, which starts with its name and a space, after an empty line.
func methodsOf(v variable) string { return "" }

// bytesOf shares the memory of a slice or an array of bytes.
func bytesOf(v variable) []byte { return nil }

// listEntries calls addEntry with a copy of each key and value of a map.
func listEntries(v variable, list *[]entry) {}

// assign stores a value if a type assertion lets it, and reports whether it did.
func assign(v variable, value any) bool { return false }

// exchange swaps the values of two variables of one type.
func exchange(v, other variable) {}

// newLike makes a variable of the same type, which is zero.
func newLike(v variable) variable { return v }

// pointerTo makes a variable that points to this one.
func pointerTo(v variable) variable { return v }

// sliceOf, underlyingOf and keyOf give only a type.
func sliceOf(v variable) variable      { return v }
func underlyingOf(v variable) variable { return v }
func keyOf(v variable) variable        { return v }

// description is of a type. Only one that is declared has a name.
type description struct {
	name, path    string
	size, methods int
	comparable    bool
}

func describe(v variable) description { return description{} }

// copyFrom sets a variable from another whose underlying type is the same.
func copyFrom(v, from variable) {}

// These are for a variable that is a slice. grow appends zeros.
func makeSlice(v variable, length, capacity int) {}
func capacityOf(v variable) int                  { return 0 }
func reslice(v variable, low, high int)          {}
func grow(v variable, count int)                 {}

// These are for a variable that is a map. lookUp gives a copy.
func identityOf(v variable) word              { return nil }
func makeMap(v variable)                      {}
func lookUp(v, key variable) (variable, bool) { return v, false }
func putEntry(v, key, value variable)         {}
func dropEntry(v, key variable)               {}
