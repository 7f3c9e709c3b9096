package models

import "unsafe"

// The lowering gives these functions their meaning. Those that tests need have a body that does what a concrete run does.

// concrete reports whether all values are known, so that the real code is affordable.
func concrete() bool { return true }

// trying reports whether a concrete run only tries an input, and prints nothing.
func trying() bool { return false }

// unknownBits is a value that not even a concrete run knows.
func unknownBits() uint64 { return 0 }

// observed reports whether it is one of many, whose input is replayed in full if it fails.
func observed() bool { return false }

// known reports whether the first word of a value is a constant. That of a pointer is if the run has made the object.
func known[T any](T) bool { return true }

// supplied reports whether a value comes from the entry point's caller, or is an interface that a promise gave.
func supplied[T any](T) bool { return false }

// handed is the same, but false for what is reached through an unexported field.
func handed[T any](T) bool { return false }

// mayBeZero reports whether code outside the standard library may make a library's struct itself, and not by its constructor.
func mayBeZero[Struct any](*Struct) bool { return false }

// declares reports whether a type outside the standard library has a method, its own or promoted, with one of the names, a constant list.
func declares(names string) bool { return false }

// assume ends the paths on which the condition is false.
func assume(condition bool) {}

func anyInt() int       { return 0 }
func anyLength() int    { return 0 }
func anyBool() bool     { return false }
func anyRune() rune     { return 0 }
func anyFloat() float64 { return 0 }
func anyError() error   { return nil }
func anyString() string { return "" }
func anyValue() any     { return nil }

// anyApart is a value that leads to nothing that the program has made, and anyShared one that may. Their interfaces hold the library's types.
func anyApart[T any]() (value T)  { return value }
func anyShared[T any]() (value T) { return value }

// libraryError is nil, or an error of the standard library's.
func libraryError() error { return nil }

// inner is the address of a field of a library's struct. The name is a constant.
func inner[Field, Struct any](of *Struct, name string) *Field { return new(Field) }

// forgetPrivate gives any values to the unexported numbers, buffers and errors of a struct.
func forgetPrivate[Struct any](*Struct) {}

func firstWord[T any](T) int { return 0 }

// clobber overwrites all that the value can reach.
func clobber(value any) {}

// unmodelled ends its caller, which returns anything and writes all that its arguments reach.
// The reason is a constant, and names what was met.
func unmodelled(reason string) {}

// recast is the value of another type that has the same words.
func recast[To, From any](From) (to To) { return to }

// firstPointerIn gives a model a place for its own state inside a struct of the library's.
func firstPointerIn[T any](*T) *unsafe.Pointer { return nil }

// onUnknownMachine is false in a concrete run, and unknown to an initialiser that is run for a proof.
var onUnknownMachine bool

func exit(status int) {}

// block waits for another goroutine, of which there is none.
func block() {}

// fatal fails in a way that cannot be recovered.
func fatal(message string) { panic(message) }

// try calls f, letting it recover for the frame, and returns the exception that escapes, if any.
func try(f func(), frame *deferFrame) (origin int, value any) { return 0, nil }

func rethrow(origin int, value any) { panic(value) }

// write prints on standard output (1) or standard error (2).
func write(stream int, text string) {}

// mismatch is the first index below n at which a and b differ, or n.
func mismatch(a, b string, n int) int {
	for i := range n {
		if a[i] != b[i] {
			return i
		}
	}
	return n
}

func isComparable(value any) bool { return true }

// tagOf identifies the dynamic type of a value; it is 0 for nil.
func tagOf(value any) int { return 0 }

func typeName(tag int) string { return "" }

// underlyingBasic converts a value to its underlying type if that is a basic one, and otherwise gives nil.
func underlyingBasic(value any) any { return value }

// withSpare pretends that the slice has that much capacity beyond its length.
func withSpare(s []rune, spare int) []rune { return s }

//cosym:model math.Float64bits internal/strconv.float64bits
func bitsOf64(f float64) uint64 { return *(*uint64)(unsafe.Pointer(&f)) }

//cosym:model math.Float32bits internal/strconv.float32bits
func bitsOf32(f float32) uint32 { return 0 }

//cosym:model math.Float64frombits internal/strconv.float64frombits
func floatOf64(b uint64) float64 { return *(*float64)(unsafe.Pointer(&b)) }

//cosym:model math.Float32frombits internal/strconv.float32frombits
func floatOf32(b uint32) float32 { return 0 }

//cosym:model math.Sqrt
func sqrt(x float64) float64 { return x }

//cosym:model math.Floor
func floor(x float64) float64 { return x }

//cosym:model math.Ceil
func ceil(x float64) float64 { return x }

//cosym:model math.Trunc
func trunc(x float64) float64 { return x }

//cosym:model math.FMA
func mulAdd(x, y, z float64) float64 { return x }
