package lang

import (
	"context"
	"strings"
	"unicode"

	"cosym/internal/cover"
	"cosym/internal/verdict"
)

// Tester is a Program that can write tests for itself.
type Tester interface {
	// WriteTests emits the tests of each unit in turn.
	WriteTests(ctx context.Context, request TestRequest, emit func(Tests))
}

// TestRequest says what tests to write.
type TestRequest struct {
	cover.Options
	// Bugs gives the confirmed ones of an entry point, by its name.
	Bugs map[string][]verdict.Finding
	// Seeds asks for inputs of the fuzz targets, in place of tests.
	Seeds bool
	// Out, if not empty, is the directory for the tests of all units.
	Out string
}

// Tests are those of one unit.
type Tests struct {
	Unit string
	// Dir is where the files belong. Foreign says that it is not the user's to write in.
	Dir string
	// Below is their path, with slashes, in a directory for the tests of many units.
	Below   string
	Foreign bool
	Files   []TestFile
	Cases   int
	cover.Coverage
	// Problems say what has got no test, and why. Err says that the unit has none but for its bugs.
	Problems []string
	Err      error
}

// TestFile is a file to be written.
type TestFile struct {
	// Name is a path below the directory, with slashes.
	Name    string
	Content []byte
	// Comment starts a line comment. If it is empty the file has none, and is written only once.
	Comment string
	// Bug, if not nil, is what its test fails of.
	Bug *verdict.Finding
}

// MaxResult is the length of the longest that a reader is asked to look at.
const MaxResult = 2000

// NoTest is the problem of a function that has none.
func NoTest(function string) string {
	return "no test for " + function + ": no call of it was found that is safe to run, returns and repeats"
}

// Comment is a text as a line comment can hold it in any language: valid, on one line, and with nothing that cannot be seen.
func Comment(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
}
