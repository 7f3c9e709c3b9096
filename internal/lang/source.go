package lang

import (
	"fmt"
	"io"
	"os"

	"cosym/internal/ir"
)

// Error is a mistake in a program or in an input.
type Error struct {
	Position ir.Position // the column counts characters
	Cause    string
}

func (e *Error) Error() string { return e.Position.String() + ": " + e.Cause }

// Reject unwinds to the nearest Catch.
func Reject(at ir.Position, format string, args ...any) {
	panic(&Error{at, fmt.Sprintf(format, args...)})
}

// Catch, when deferred, turns a Reject into an error.
func Catch(err *error) {
	cause := recover()
	if mistake, ok := cause.(*Error); ok {
		*err = mistake
	} else if cause != nil {
		panic(cause)
	}
}

// Load compiles a file. It reads no more of it than shows that it is over a limit.
func Load[P Program](path string, limit int64, compile func(path, source string) (P, error)) (none P, err error) {
	file, err := os.Open(path)
	if err != nil {
		return none, err
	}
	defer file.Close()
	source, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return none, err
	}
	return compile(path, string(source))
}
